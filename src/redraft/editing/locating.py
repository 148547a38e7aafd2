"""Which words of a draft translate a term of the source."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from redraft.core.arrays import Floats
from redraft.core.spans import Change, Span
from redraft.core.stand_ins import BLOCK_BREAK, PLACEHOLDER
from redraft.core.words import fold
from redraft.languages.language import WordPart
from redraft.models.seq2seq.protocols import Alignment

# A source word that nothing attends to is boosted at most this much; it may really be missing from the draft.
_MOST_BOOST = 12.0
_BALANCING_ROUNDS = 8
# A unit can be a term's translation only if this much of it belongs to the term.
_LEAST_SHARE = 0.25
_JOINING_COST = 0.25
_CLEARLY_NEEDED = 0.7
_LONGEST_RENDERING = 8
_MOST_PLACES = 3
_NEAR_TIE = 0.35
_LEAST_EVIDENCE = -0.35

_CAPITALISED_BEFORE = re.compile(r"\b(?:[A-Z](?:\w{3,}|[A-Z]+) )+$")
_CAPITALISED_AFTER = re.compile(r"(?: [A-Z](?:\w{3,}|[A-Z]+\b))+")


class Place(NamedTuple):
    """The higher the `evidence`, the more surely the span is the term's translation and nothing else."""

    span: Span
    evidence: float


class _Share(NamedTuple):
    """How much of a draft unit translates the term, and how much other source words need it."""

    span: Span
    is_content: bool
    own: float
    needed: float
    is_blocked: bool


class Attention:
    """How much each character of a draft attends to each unit of the source. It follows the draft's changes."""

    def __init__(self, alignment: Alignment, source_units: Sequence[WordPart], draft: str) -> None:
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

    def places(
        self, text: str, units: Sequence[WordPart], term: Sequence[Span], taken: Sequence[Span], unbroken: bool
    ) -> list[Place]:
        """The runs of units that translate the term, and that the other source words can do without. Best first.

        An `unbroken` run has no function words inside.
        """
        content = np.array([unit.is_content for unit in units], dtype=bool)
        if not content.any():
            return []
        in_term = self._columns(term)
        needs_translation = np.maximum([unit.is_content for unit in self._source_units], in_term)
        by_unit = np.stack([self._rows[slice(*unit.span)].mean(axis=0) for unit in units])
        links = _balanced(by_unit, content, needs_translation)
        covered_elsewhere = np.minimum(links[content].sum(axis=0) - links * content[:, None], 1)
        needed = (links * (1 - covered_elsewhere / 2)) @ (needs_translation - in_term)
        shares = [
            _Share(*unit, own, other, _is_barrier(unit.span.of(text)) or any(map(unit.span.overlaps, taken)))
            for unit, own, other in zip(units, (links @ in_term).tolist(), needed.tolist(), strict=True)
        ]
        found = sorted(
            _runs(text, shares, int(self._columns(term[:1]).sum()), unbroken), key=lambda place: -place.evidence
        )
        best = found[:_MOST_PLACES]
        return [place for place in best if place.evidence > max(best[0].evidence - _NEAR_TIE, _LEAST_EVIDENCE)]

    def _columns(self, spans: Sequence[Span]) -> Floats:
        return np.array([any(map(unit.span.overlaps, spans)) for unit in self._source_units], dtype=np.float32)


def _balanced(attention: Floats, content: NDArray[np.bool_], needs_translation: Floats) -> Floats:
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


def _runs(text: str, shares: Sequence[_Share], term_words: int, unbroken: bool) -> Iterator[Place]:
    """Each run of units that could be a term of so many words. It begins and ends with content."""
    for first in (index for index, share in enumerate(shares) if share.is_content):
        words, evidence = 0, 0.0
        for last, share in enumerate(shares[first : first + _LONGEST_RENDERING], start=first):
            if share.is_blocked or (share.is_content and share.needed > 1 - _LEAST_SHARE):
                break
            if not share.is_content:
                evidence -= _JOINING_COST / 2
                continue
            run = shares[first : last + 1]
            words += last == first or text[share.span.start - 1].isspace()
            evidence += share.own - share.needed - _JOINING_COST
            if (unbroken or words > term_words) and not all(unit.is_content for unit in run):
                break
            if any(unit.is_content and unit.own > _LEAST_SHARE for unit in run):
                span = Span(run[0].span.start, share.span.end)
                neighbours = [*shares[max(first - 1, 0) : first], *shares[last + 1 : last + 2]]
                cost = sum(_cut_cost(span, other) for other in neighbours) + _JOINING_COST * max(words - term_words, 0)
                yield Place(span, evidence - cost)


def _cut_cost(span: Span, neighbour: _Share) -> float:
    """A word is cut only where its other part translates something else."""
    is_same_word = neighbour.is_content and (neighbour.span.end == span.start or neighbour.span.start == span.end)
    return max(1 - neighbour.needed / _CLEARLY_NEEDED, 0) if is_same_word and not neighbour.is_blocked else 0.0


def _is_barrier(unit: str) -> bool:
    return unit in (PLACEHOLDER, BLOCK_BREAK) or not (unit[0].isalnum() or unit in "-/&'’")


def copied_run(source: str, term: Span, draft: str, place: Span) -> Span | None:
    """If the draft has the source's own word for a term: that, with the capitalised neighbours that it copies too."""
    if fold(term.of(source)) != fold(place.of(draft)):
        return None
    before = _CAPITALISED_BEFORE.search(draft, 0, place.start)
    after = _CAPITALISED_AFTER.match(draft, place.end)
    left, right = before[0] if before else "", after[0] if after else ""
    while not fold(source).endswith(fold(left), 0, term.start):
        left = left.partition(" ")[2]
    while not fold(source).startswith(fold(right), term.end):
        right = right.rpartition(" ")[0]
    return Span(place.start - len(left), place.end + len(right))
