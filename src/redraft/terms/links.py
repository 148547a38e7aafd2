"""How the words of a draft are linked to those of its source."""

from collections.abc import Sequence

import numpy as np

from redraft.core.arrays import Flags, Floats, softmax
from redraft.core.ports import Aligner
from redraft.core.spans import Span
from redraft.languages.language import WordPart

_SHARPNESS = 30.0
# Between words that are alike, the one at the same place in the sentence wins.
_COST_OF_DISTANCE = 0.08


class Links:
    """Each array is [draft parts, source parts].

    A row of `meant` shares out what a part of the draft means. A column of `rendered` shares out where a part of the
    source went. Where both are high, the two are each other's translation.
    """

    def __init__(
        self, aligner: Aligner, source: str, source_parts: Sequence[WordPart], draft: str, parts: Sequence[WordPart]
    ) -> None:
        self.source_parts, self.parts = source_parts, parts
        source_spans, spans = ([part.span for part in side] for side in (source_parts, parts))
        self.affinities = aligner.affinities(source, source_spans, draft, spans)
        distances = np.abs(_positions(spans, draft)[:, None] - _positions(source_spans, source))
        scores = _SHARPNESS * (self.affinities - _COST_OF_DISTANCE * distances)
        self.meant, self.rendered = softmax(scores, axis=1), softmax(scores, axis=0)
        self.mutual = self.meant * self.rendered
        self.is_content = np.array([part.is_content for part in parts], dtype=bool)
        self.is_source_content = np.array([part.is_content for part in source_parts], dtype=bool)

    def rows(self, span: Span) -> Flags:
        """The parts of the draft in a span, without its function words unless it has no others."""
        return _overlapping(self.parts, self.is_content, span)

    def columns(self, span: Span) -> Flags:
        """The same of the source."""
        return _overlapping(self.source_parts, self.is_source_content, span)


def _overlapping(parts: Sequence[WordPart], is_content: Flags, span: Span) -> Flags:
    inside = np.array([part.span.overlaps(span) for part in parts], dtype=bool)
    return inside & is_content if (inside & is_content).any() else inside


def _positions(spans: Sequence[Span], text: str) -> Floats:
    return np.array([(span.start + span.end) / 2 / len(text) for span in spans], np.float32)
