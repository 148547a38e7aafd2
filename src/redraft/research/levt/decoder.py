"""The decoder of a Levenshtein Transformer, and the heads on it."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from redraft.core.arrays import Floats
from redraft.models.seq2seq.calls import Decoded, DecoderRequest
from redraft.models.seq2seq.onnx_model import OnnxModel
from redraft.models.seq2seq.prompts import Prompt
from redraft.models.seq2seq.protocols import Pieces

_NORM_EPSILON = 1e-5
# So that a head can overrule even a sure expectation.
LEAST_DOUBT = 0.01
# Tuned on wmt-pbmt dev.
_LEAST_EXPECTED, _LENGTH_BONUS = 1e-4, 0.2


class _Reading(NamedTuple):
    """`expected` is the probability of each piece and of the end, by the state before it, if that is asked for."""

    states: Floats
    expected: Floats


class LevenshteinDecoder:
    """Rows of scores for one input. None is a placeholder, which the network reads as the unknown piece.

    With `left_to_right`, an edit at a piece is the less likely, the more the state before it expects that piece.
    """

    def __init__(self, model: OnnxModel, prompt: Prompt, left_to_right: bool = False) -> None:
        self._left_to_right = left_to_right
        self._engine, self._tokenizer, self._memory = model.engine, model.tokenizer, model.engine.encode(prompt)
        # Where nothing is deleted, the same pass says what to insert.
        self._readings: dict[tuple[int | None, ...], _Reading] = {}

    def deletions(self, pieces: tuple[int | None, ...]) -> Floats:
        """For each piece: to keep it, and to delete it."""
        return self._head("decoder_deletion", pieces)[:-1]

    def insertions(self, pieces: tuple[int | None, ...]) -> Floats:
        """For each gap, the outer two included: for every number of placeholders."""
        return self._head("decoder_insertion", pieces)

    def fillings(self, pieces: tuple[int | None, ...]) -> Floats:
        """For each placeholder: for every piece."""
        before_placeholders = [index for index, piece in enumerate(pieces) if piece is None]
        rows = np.stack(list(self._engine.logits(self._decoded(pieces, before_placeholders))))
        rows[:, [self._tokenizer.start, self._tokenizer.end, self._tokenizer.unknown]] = -np.inf
        return rows

    def likelihood(self, pieces: tuple[int | None, ...]) -> float:
        """The log probability of all pieces, with a bonus for each, or else dropping words would pay."""
        return float((np.log(self._read(pieces).expected + _LEAST_EXPECTED) + _LENGTH_BONUS).sum())

    def alignment(self, pieces: Pieces) -> Floats:
        """Each piece's attention to the prompt."""
        layer, head = self._engine.shape.alignment_layer, self._engine.shape.alignment_head
        return self._engine.attention(self._decoded(pieces, ()), self._memory, layer, head)[1:-1]

    def _head(self, name: str, pieces: tuple[int | None, ...]) -> Floats:
        """Its logits for each two neighbours."""
        states, weights = self._read(pieces).states, self._engine.weights
        pairs = np.hstack([states[:-1], states[1:]])
        normed = (pairs - pairs.mean(1, keepdims=True)) / np.sqrt(pairs.var(1, keepdims=True) + _NORM_EPSILON)
        normed = normed * weights["decoder_pair_norm.weight"] + weights["decoder_pair_norm.bias"]
        logits: Floats = normed @ weights[f"{name}.weight"].T + weights[f"{name}.bias"]
        if self._left_to_right:
            logits[:, 0] -= np.log(1 - self._read(pieces).expected + LEAST_DOUBT)
        return logits

    def _read(self, pieces: tuple[int | None, ...]) -> _Reading:
        if pieces not in self._readings:
            following = (*pieces, self._tokenizer.end) if self._left_to_right else ()
            decoded = self._decoded(pieces, range(len(following)))
            rows = (np.exp(row - row.max()) for row in self._engine.logits(decoded))
            expected = [row[piece] / row.sum() for row, piece in zip(rows, following, strict=True)]
            self._readings[pieces] = _Reading(decoded.states, np.array(expected))
        return self._readings[pieces]

    def _decoded(self, pieces: tuple[int | None, ...], scored: Sequence[int]) -> Decoded:
        tokenizer, engine = self._tokenizer, self._engine
        framed = [tokenizer.start, *(tokenizer.unknown if piece is None else piece for piece in pieces), tokenizer.end]
        positions = np.arange(len(framed))
        states = engine.embeddings.states(framed, positions)
        bias = engine.embeddings.bias("decoder", positions, positions)
        return engine.decode(DecoderRequest(states, bias, self._memory, wanted=scored))
