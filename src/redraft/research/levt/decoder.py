"""The decoder of a Levenshtein Transformer, and the heads on it."""

from functools import lru_cache

import numpy as np

from redraft.core.arrays import Floats
from redraft.models.seq2seq.calls import Decoded, DecoderRequest
from redraft.models.seq2seq.onnx_model import OnnxModel
from redraft.models.seq2seq.prompts import Prompt
from redraft.models.seq2seq.protocols import Pieces

_NORM_EPSILON = 1e-5


class LevenshteinDecoder:
    """Rows of scores for one input. None is a placeholder, which the network reads as the unknown piece."""

    def __init__(self, model: OnnxModel, prompt: Prompt) -> None:
        self._engine, self._tokenizer, self._memory = model.engine, model.tokenizer, model.engine.encode(prompt)
        # Where nothing is deleted, the same pass says what to insert.
        self._read = lru_cache(maxsize=1)(self._read_anew)

    def deletions(self, pieces: tuple[int | None, ...]) -> Floats:
        """For each piece: to keep it, and to delete it."""
        return self._head("decoder_deletion", pieces)[:-1]

    def insertions(self, pieces: tuple[int | None, ...]) -> Floats:
        """For each gap, the outer two included: for every number of placeholders."""
        return self._head("decoder_insertion", pieces)

    def fillings(self, pieces: tuple[int | None, ...]) -> Floats:
        """For each placeholder: for every piece."""
        # The logits are made in place, so this pass must not be remembered.
        rows = np.stack(list(self._engine.logits(self._read_anew(pieces))))
        rows[:, [self._tokenizer.start, self._tokenizer.end, self._tokenizer.unknown]] = -np.inf
        return rows

    def alignment(self, pieces: Pieces) -> Floats:
        """Each piece's attention to the prompt."""
        layer, head = self._engine.shape.alignment_layer, self._engine.shape.alignment_head
        return self._engine.attention(self._read(pieces), self._memory, layer, head)[1:-1]

    def _head(self, name: str, pieces: tuple[int | None, ...]) -> Floats:
        """Its logits for each two neighbours."""
        states, weights = self._read(pieces).states, self._engine.weights
        pairs = np.hstack([states[:-1], states[1:]])
        normed = (pairs - pairs.mean(1, keepdims=True)) / np.sqrt(pairs.var(1, keepdims=True) + _NORM_EPSILON)
        normed = normed * weights["decoder_pair_norm.weight"] + weights["decoder_pair_norm.bias"]
        logits: Floats = normed @ weights[f"{name}.weight"].T + weights[f"{name}.bias"]
        return logits

    def _read_anew(self, pieces: tuple[int | None, ...]) -> Decoded:
        tokenizer, engine = self._tokenizer, self._engine
        framed = [tokenizer.start, *(tokenizer.unknown if piece is None else piece for piece in pieces), tokenizer.end]
        positions = np.arange(len(framed))
        states = engine.embeddings.states(framed, positions)
        bias = engine.embeddings.bias("decoder", positions, positions)
        before_gaps = [index for index, piece in enumerate(pieces) if piece is None]
        return engine.decode(DecoderRequest(states, bias, self._memory, wanted=before_gaps))
