"""The encoder as an `Aligner` and as a `Ranker`."""

from collections.abc import Callable, Sequence
from functools import lru_cache

import numpy as np

from redraft.core.arrays import Floats, dot_products
from redraft.core.ports import Hint
from redraft.core.spans import Span
from redraft.models.encoder.model import Encoder, unit_length

# Nats for a whole unit of likeness. A dropped word costs a sentence about 0.05, and a wrong ending almost nothing.
_NATS = 20.0


class EncoderAligner:
    def __init__(self, encoder: Encoder) -> None:
        self._encoder = encoder
        # Terms and the words that they replace recur throughout a file.
        self._meaning = lru_cache(maxsize=10_000)(encoder.meaning)
        self._rough_meaning = lru_cache(maxsize=20_000)(encoder.rough_meaning)

    def affinities(self, source: str, source_spans: Sequence[Span], draft: str, draft_spans: Sequence[Span]) -> Floats:
        in_source = unit_length(self._encoder.encode(source).vectors(source_spans))
        return dot_products(unit_length(self._encoder.encode(draft).vectors(draft_spans)), in_source)

    def rough_affinities(self, source_words: Sequence[str], draft_words: Sequence[str]) -> Floats:
        in_source, in_draft = (np.array(list(map(self._rough_meaning, side))) for side in (source_words, draft_words))
        return dot_products(in_draft, in_source)

    def likeness(self, one: str, other: str) -> float:
        return float(self._meaning(one) @ self._meaning(other))

    def scorer(self, source: str, hints: Sequence[Hint]) -> Callable[[Sequence[str]], Floats]:
        return lambda texts: np.array([_NATS * self.likeness(source, text) for text in texts], np.float32)
