"""What a Transformer's graphs take in: its pieces as vectors, and their positions as a bias on attention."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from redraft.core.arrays import Floats
from redraft.models.folder import Weights
from redraft.models.seq2seq.shape import TransformerConfig

Positions = NDArray[np.int64]


class Embeddings:
    def __init__(self, shape: TransformerConfig, weights: Weights) -> None:
        self._shape, self._weights = shape, weights
        self._columns, self._scales = weights["embedding.int8"], weights["embedding.scale"] * shape.embedding_scale
        # The matrix is stored for the output layer, so a piece is spread over all its rows. Each is fetched once.
        self._rows = np.empty(self._columns.shape[::-1], np.int8)
        self._fetched: set[int] = set()
        self._biases = {
            stack: np.ascontiguousarray(table[shape.buckets(stack != "decoder" or shape.most_insertions > 0)].T)
            for stack in ("encoder", "encoder_draft", "decoder")
            if (table := weights.get(f"{stack}_positions.table.weight")) is not None
        }

    def states(self, pieces: Sequence[int], positions: Positions, factors: Sequence[int] = ()) -> Floats:
        if new := list(set(pieces) - self._fetched):
            self._rows[new] = self._columns[:, new].T
            self._fetched.update(new)
        numbers = np.array(pieces, np.int64)
        states: Floats = np.multiply(self._rows[numbers], self._scales[numbers, None])
        if factors and self._shape.factor_width:
            states = np.hstack([states, self._weights["encoder_factors.weight"][list(factors)]])
            states = states @ self._weights["encoder_input.weight"].T
        if self._shape.layout == "vaswani":
            width = self._shape.width
            angles = positions[:, None] * 10_000 ** (-np.arange(0, width, 2) / width)
            states += np.hstack([np.sin(angles), np.cos(angles)])
        return states

    def bias(self, stack: str, queries: Positions, keys: Positions) -> Floats:
        """By head, query and key, behind an axis of length 1."""
        if stack not in self._biases:
            return np.zeros((1, self._shape.heads, len(queries), len(keys)), np.float32)
        offsets = keys - queries[:, None] + self._shape.max_distance
        bias: Floats = self._biases[stack].take(offsets, axis=1, mode="clip")[None]
        return bias
