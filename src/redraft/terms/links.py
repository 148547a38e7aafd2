"""How the words of a draft are linked to those of its source."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from redraft.core.arrays import Flags, Floats, softmax
from redraft.core.ports import Aligner
from redraft.core.spans import Span
from redraft.languages.language import WordPart

_SHARPNESS = 30.0
# Between words that are alike, the one at the same place in the sentence wins.
_COST_OF_DISTANCE = 0.08
# Two content words would rather be paired than both go without if their affinity is above this.
_INDIFFERENCE = 0.1
_PAIRING_SHARPNESS = 20.0
_BALANCING_ROUNDS = 20


class Shares(NamedTuple):
    """A row of `meant` shares out what a part of the draft means, and a column of `rendered` where a part of the
    source went. `paired` gives each content word at most one partner, so that two that are left over find each other.
    """

    meant: Floats
    rendered: Floats
    paired: Floats


class Links:
    """Each array is [draft parts, source parts]. Where `mutual` is high, the two are each other's translation."""

    def __init__(
        self, aligner: Aligner, source: str, source_parts: Sequence[WordPart], draft: str, parts: Sequence[WordPart]
    ) -> None:
        self.source_parts, self.parts = source_parts, parts
        source_spans, spans = ([part.span for part in side] for side in (source_parts, parts))
        self.affinities = aligner.affinities(source, source_spans, draft, spans)
        self.distances = np.abs(_positions(spans, draft)[:, None] - _positions(source_spans, source))
        self.scores = self.affinities - np.float32(_COST_OF_DISTANCE) * self.distances
        self.meant = softmax(_SHARPNESS * self.scores, axis=1)
        self.mutual = self.meant * softmax(_SHARPNESS * self.scores, axis=0)
        self.is_content = np.array([part.is_content for part in parts], dtype=bool)
        self.is_source_content = np.array([part.is_content for part in source_parts], dtype=bool)

    def rows(self, span: Span) -> Flags:
        """The parts of the draft in a span, without its function words unless it has no others."""
        return _overlapping(self.parts, self.is_content, span)

    def columns(self, span: Span) -> Flags:
        """The same of the source."""
        return _overlapping(self.source_parts, self.is_source_content, span)

    def shares(self, rows: Flags, columns: Flags, term: Flags) -> Shares:
        """When only these rows and columns compete. The term's columns count as content."""
        scores: Floats = np.where(rows[:, None] & columns, self.scores, np.float32(-1))
        is_content = self.is_content[:, None] & (self.is_source_content | term)
        odds = is_content * np.exp(_PAIRING_SHARPNESS * (scores - _INDIFFERENCE))
        return Shares(softmax(_SHARPNESS * scores, axis=1), softmax(_SHARPNESS * scores, axis=0), _balanced(odds))


def _balanced(odds: Floats) -> Floats:
    """Sinkhorn's scaling, in which a row or column may also stay alone, with odds of 1."""
    by_column = 1 / np.sqrt(1 + odds.sum(axis=0))
    for _ in range(_BALANCING_ROUNDS):
        by_row = 1 / (1 + odds @ by_column)
        by_column = 1 / (1 + by_row @ odds)
    balanced: Floats = by_row[:, None] * odds * by_column
    return balanced


def _overlapping(parts: Sequence[WordPart], is_content: Flags, span: Span) -> Flags:
    inside = np.array([start < span.end and span.start < end for (start, end), _ in parts], dtype=bool)
    return inside & is_content if (inside & is_content).any() else inside


def _positions(spans: Sequence[Span], text: str) -> Floats:
    return np.array([(span.start + span.end) / 2 / len(text) for span in spans], np.float32)
