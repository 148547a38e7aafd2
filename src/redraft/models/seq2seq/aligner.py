"""A translation model's attention as a `WordAligner`."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from redraft.core.arrays import Floats
from redraft.core.spans import Span
from redraft.models.seq2seq.protocols import Model

# Attention is spread, so a piece that gives this much of it to a stretch belongs to it wholly.
_WHOLE_SHARE = 0.55


class AttentionAligner:
    """It knows the words of its one pair better than the encoder does, and takes several times as long."""

    def __init__(self, model: Model) -> None:
        self._align = lru_cache(maxsize=64)(model.align)

    def affinities(self, source: str, source_spans: Sequence[Span], draft: str, draft_spans: Sequence[Span]) -> Floats:
        """High where a stretch of the draft attends only to one of the source, and no other stretch does."""
        alignment = self._align(source, draft)
        in_source, in_draft = _inside(source_spans, alignment.source_spans), _inside(draft_spans, alignment.draft_spans)
        by_piece = np.minimum(alignment.weights @ in_source.T / _WHOLE_SHARE, 1)
        shared = in_draft @ by_piece
        dice: Floats = 2 * shared / np.maximum(in_draft.sum(axis=1, keepdims=True) + by_piece.sum(axis=0), 1)
        return dice


def _inside(spans: Sequence[Span], pieces: Sequence[Span]) -> Floats:
    """1 where a span overlaps a piece: [spans, pieces]."""
    return np.array([[span.overlaps(piece) for piece in pieces] for span in spans], np.float32)
