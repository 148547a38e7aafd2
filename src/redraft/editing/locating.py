"""Which words of a draft translate a term of the source."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from redraft.decoding.protocols import Alignment, Floats
from redraft.segment import BLOCK_BREAK, PLACEHOLDER, Change, Span
from redraft.terminology.language import Unit
from redraft.terminology.words import fold

# A source word that nothing attends to is boosted at most this much; it may really be missing from the draft.
_MOST_BOOST = 12.0
_BALANCING_ROUNDS = 8
# A unit can be a term's translation only if this much of it belongs to the term.
_LEAST_SHARE = 0.25
_JOINING_COST = 0.25
_CUT_COST = 1.0
_CLEARLY_NEEDED = 0.6
_LONGEST_RENDERING = 8
_MOST_PLACES = 3
_NEAR_TIE = 0.35

_CAPITALISED_BEFORE = re.compile(r"\b(?:[A-Z]\w+ )+$")
_CAPITALISED_AFTER = re.compile(r"(?: [A-Z]\w+)+")


class Place(NamedTuple):
    """The higher the `evidence`, the more surely the span is the term's translation and nothing else."""

    span: Span
    evidence: float


class Attention:
    """How much each character of a draft attends to each unit of the source. It follows the draft's changes."""

    def __init__(self, alignment: Alignment, source_units: Sequence[Unit], draft: str) -> None:
        self._source_units = source_units
        shape = len(alignment.source_spans), len(source_units)
        within = np.array([piece.overlaps(unit.span) for piece in alignment.source_spans for unit in source_units])
        shares = within.reshape(shape) / np.maximum(within.reshape(shape).sum(axis=1, keepdims=True), 1)
        self._rows = np.zeros((len(draft), len(source_units)), dtype=np.float32)
        for span, row in zip(alignment.draft_spans, alignment.weights @ shares, strict=True):
            self._rows[span.start : span.end] = row

    def to(self, spans: Sequence[Span]) -> Floats:
        """For each character, its attention to these spans of the source."""
        weights: Floats = self._rows @ self._columns(spans)
        return weights

    def follow(self, change: Change) -> None:
        """New text attends as the text that it replaces did on average."""
        start, end = change.span
        mean = self._rows[start:end].sum(axis=0) / max(end - start, 1)
        self._rows = np.concatenate([self._rows[:start], np.tile(mean, (len(change.text), 1)), self._rows[end:]])

    def places(self, text: str, units: Sequence[Unit], term: Sequence[Span], taken: Sequence[Span]) -> list[Place]:
        """The runs of units that translate the term, and that the other source words can do without. Best first."""
        content = np.array([unit.is_content for unit in units], dtype=bool)
        if not content.any():
            return []
        in_term = self._columns(term)
        needs_translation = np.maximum([unit.is_content for unit in self._source_units], in_term)
        links = _balanced(
            np.stack([self._rows[slice(*unit.span)].mean(axis=0) for unit in units]), content, needs_translation
        )
        own = links @ in_term
        covered_elsewhere = np.minimum(links[content].sum(axis=0) - links * content[:, None], 1)
        needed = (links * (1 - covered_elsewhere / 2)) @ (needs_translation - in_term)
        gains = np.where(content, own - needed - _JOINING_COST, -_JOINING_COST / 2)
        blocked = [_is_barrier(unit.span.of(text)) or any(map(unit.span.overlaps, taken)) for unit in units]
        joined = [
            False,
            *(
                left.span.end == right.span.start and left.is_content and right.is_content
                for left, right in pairwise(units)
            ),
            False,
        ]
        # A word is cut only where its other part translates something else.
        cut_cost = _CUT_COST * np.maximum(1 - needed / _CLEARLY_NEEDED, 0) * np.logical_not(blocked)
        term_words = int(self._columns(term[:1]).sum())

        found = []
        for first in map(int, np.flatnonzero(content)):
            words = 0
            for last in range(first, min(first + _LONGEST_RENDERING, len(units))):
                if blocked[last] or (content[last] and needed[last] > 1 - _LEAST_SHARE):
                    break
                words += bool(content[last]) and (last == first or text[units[last].span.start - 1].isspace())
                if words > term_words and not content[first : last + 1].all():
                    break
                if content[last] and (own * content)[first : last + 1].max() > _LEAST_SHARE:
                    cost = _JOINING_COST * max(words - term_words, 0)
                    cost += cut_cost[first - 1] if joined[first] else 0
                    cost += cut_cost[last + 1] if joined[last + 1] else 0
                    span = Span(units[first].span.start, units[last].span.end)
                    found.append(Place(span, float(gains[first : last + 1].sum() - cost)))
        found.sort(key=lambda place: -place.evidence)
        return [place for place in found[:_MOST_PLACES] if place.evidence > found[0].evidence - _NEAR_TIE]

    def _columns(self, spans: Sequence[Span]) -> Floats:
        return np.array([any(map(unit.span.overlaps, spans)) for unit in self._source_units], dtype=np.float32)


def _balanced(attention: Floats, content: np.ndarray, needs_translation: Floats) -> Floats:
    """Shift attention towards source words that have too little of it, so that an odd translation is found too.

    This is Sinkhorn's scaling: each row stays a distribution, and each column is to get one draft unit's worth.
    """
    rest = np.maximum(1 - attention.sum(axis=1, keepdims=True), 1e-6)
    boost = np.ones(attention.shape[1], dtype=np.float32)
    links = attention
    for _ in range(_BALANCING_ROUNDS):
        boost = np.clip(boost / (links[content].sum(axis=0) + 1e-6), 0.5, _MOST_BOOST) ** needs_translation
        links = attention * boost / (attention @ boost[:, None] + rest)
    return links


def _is_barrier(unit: str) -> bool:
    return unit in (PLACEHOLDER, BLOCK_BREAK) or not (unit[0].isalnum() or unit in "-/&'’")


def copied_run(source: str, term: Span, draft: str, place: Span) -> Span | None:
    """If the draft has the source's own word for a term: that, with the capitalised neighbours that it copies too."""
    if fold(term.of(source)) != fold(place.of(draft)):
        return None
    before = _CAPITALISED_BEFORE.search(draft, 0, place.start)
    after = _CAPITALISED_AFTER.match(draft, place.end)
    left, right = before[0] if before else "", after[0] if after else ""
    while not source.endswith(left, 0, term.start):
        left = left.partition(" ")[2]
    while not source.startswith(right, term.end):
        right = right.rpartition(" ")[0]
    return Span(place.start - len(left), place.end + len(right))
