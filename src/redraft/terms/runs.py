"""The runs of a draft's words that could translate a term, and what speaks for each."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from redraft.core.arrays import Flags
from redraft.core.entries import PartOfSpeech
from redraft.core.spans import Span
from redraft.core.stand_ins import BLOCK_BREAK, PLACEHOLDER
from redraft.core.words import fold
from redraft.terms.excerpts import Excerpt, Use
from redraft.terms.links import Links
from redraft.terms.reading import Reader
from redraft.terms.surroundings import SurroundingEvidence, is_joined, surrounding_evidence, surroundings
from redraft.terms.syntax import classes_of, head_of, other_class, tops

_LONGEST_RENDERING = 8
# A run needs a part that has this share of the term. It may have one that does not, unless another word needs that.
_LEAST_SHARE = 0.03
_NEEDED_ELSEWHERE = 0.9
_SHORT_PART = 3
_ALWAYS_MISSED = 0.2


class LinkEvidence(NamedTuple):
    """How a run's words are linked to the source."""

    # The share of the term that went into the run, and how much of the run or the term, whichever is less, is paired.
    coverage: float
    paired: float
    # Of the run as a whole to the term as a whole.
    affinity: float
    # Of the run's parts: the most and the least that one means the term, and the least affinity to it.
    most_meant: float
    least_meant: float
    least_affinity: float
    # How much of other source words went into the run, and its best affinity to one.
    needed_elsewhere: float
    rival_affinity: float
    distance: float
    is_copy: float
    is_function_word: float


class ShapeEvidence(NamedTuple):
    """How a run compares with the term, and how it sits in the draft's tree."""

    other_class: float
    # In logarithms, after allowing for the lengths of the two texts.
    shorter: float
    longer: float
    extra_words: float
    missing_words: float
    extra_parts: float
    function_words: float
    loose_words: float
    extra_adjective_before: float
    extra_adjective_after: float


class EdgeEvidence(NamedTuple):
    """What a run leaves beside it that no other source word accounts for."""

    # The start or the end of a word that it cuts, and whether the cut leaves a very short piece.
    stray_start: float
    stray_end: float
    short_cut: float
    # The noun that it depends on, and a word after it that depends on it.
    stray_head: float
    stray_dependant: float
    # The next word on either side, as far as it means the term.
    stray_neighbour: float


class Run(NamedTuple):
    span: Span
    evidence: tuple[LinkEvidence, ShapeEvidence, EdgeEvidence, SurroundingEvidence]


class Runs:
    """For one occurrence. Only the open `rows` and `columns` of the links compete."""

    def __init__(self, reader: Reader, excerpt: Excerpt, use: Use, links: Links, rows: Flags, columns: Flags) -> None:
        self._reader, self._excerpt, self._use, self._links = reader, excerpt, use, links
        self._draft, self._parts = excerpt.draft, links.parts
        term = links.columns(use.span)
        others = links.is_source_content & columns & ~term
        meant, rendered, paired = links.shares(rows, columns | term, term)
        self._term_words = int(term.sum())
        self._meant = meant[:, term].sum(axis=1).tolist()
        self._coverage = rendered[:, term].mean(axis=1).tolist()
        self._paired = paired[:, term].sum(axis=1).tolist()
        self._needed = paired[:, others].sum(axis=1).tolist()
        self._affinity = links.affinities[:, term].max(axis=1).tolist()
        self._rival_affinity = links.affinities[:, others].max(axis=1, initial=0).tolist()
        self._distance = links.distances[:, term].min(axis=1).tolist()
        self._is_open = [
            is_open and excerpt.own.contains(part.span) and not _is_barrier(part.span.of(excerpt.draft))
            for is_open, part in zip(rows.tolist(), links.parts, strict=True)
        ]
        self._tree, source_tree = reader.draft_tree(excerpt.draft), reader.source_tree(excerpt.source)
        self._in_source = surroundings(source_tree, links.source_parts, use.span)
        self._source_classes = classes_of(head_of(source_tree, use.span))
        self._is_term_content = bool(links.is_source_content[term].any())

    def __iter__(self) -> Iterator[Run]:
        if not (bounds := list(self._bounds())):
            return
        spans = [Span(self._parts[first].span.start, self._parts[last].span.end) for first, last in bounds]
        affinities = self._reader.aligner.affinities(self._excerpt.source, [self._use.span], self._draft, spans)
        for (first, last), span, (affinity,) in zip(bounds, spans, affinities.tolist(), strict=True):
            content = [index for index in range(first, last + 1) if self._parts[index].is_content] or [first]
            around = surrounding_evidence(self._links, self._in_source, surroundings(self._tree, self._parts, span))
            links = self._link_evidence(content, span, affinity)
            yield Run(
                span, (links, self._shape_evidence(content, span), self._edge_evidence(first, last, span), around)
            )

    def _bounds(self) -> Iterator[tuple[int, int]]:
        """The first and last part of each run. Both are content, unless the run is one function word."""
        parts = self._parts
        shares = np.max([self._meant, self._coverage, self._paired], axis=0).tolist()
        for first, part in enumerate(parts):
            if not part.is_content:
                # A language may take for a function word what here has a meaning, or the term is one itself.
                if self._is_open[first] and part.span.of(self._draft).isalpha() and self._coverage[first] > 0.5:
                    yield first, first
                continue
            weak, has_share = 0, False
            for last in range(first, min(first + _LONGEST_RENDERING, len(parts))):
                if not self._is_open[last]:
                    break
                if not parts[last].is_content:
                    continue
                is_weak = shares[last] <= _LEAST_SHARE
                weak, has_share = weak + is_weak, has_share or not is_weak
                if weak > 1 or (is_weak and self._needed[last] > _NEEDED_ELSEWHERE):
                    break
                if has_share:
                    yield first, last

    def _link_evidence(self, content: list[int], span: Span, affinity: float) -> LinkEvidence:
        return LinkEvidence(
            coverage=sum(self._coverage[content[0] : content[-1] + 1]),
            paired=sum(self._paired[index] for index in content) / min(self._term_words, len(content)),
            affinity=affinity,
            most_meant=max(self._meant[index] for index in content),
            least_meant=min(self._meant[index] for index in content),
            least_affinity=min(self._affinity[index] for index in content),
            needed_elsewhere=sum(self._needed[index] for index in content),
            rival_affinity=max(self._rival_affinity[index] for index in content),
            distance=min(self._distance[index] for index in content),
            is_copy=fold(span.of(self._draft)).removesuffix("s") == fold(self._source_words).removesuffix("s"),
            is_function_word=self._is_term_content and not self._parts[content[0]].is_content,
        )

    @property
    def _source_words(self) -> str:
        return self._use.span.of(self._excerpt.source)

    def _shape_evidence(self, content: list[int], span: Span) -> ShapeEvidence:
        words = 1 + sum(not self._is_joined(index - 1) for index in content[1:])
        head = head_of(self._tree, span)
        others = [token for token in self._tree.within(span) if token is not head and words > self._term_words]
        sides = [token.index < head.index for token in others if head and token.pos == "ADJ"]
        is_modifier = self._is_joined(content[-1]) and bool(head)
        # Short labels differ in length by chance.
        expected = len(self._source_words) * (len(self._draft) + 10) / (len(self._excerpt.source) + 10)
        length = math.log(span.length / expected)
        return ShapeEvidence(
            other_class=other_class(
                {PartOfSpeech.NOUN: 1.0} if is_modifier else classes_of(head), self._source_classes
            ),
            shorter=max(-length, 0.0),
            longer=max(length, 0.0),
            extra_words=max(words - self._term_words, 0),
            missing_words=self._missing_words(content, span),
            extra_parts=max(len(content) - max(words, self._term_words), 0),
            function_words=content[-1] + 1 - content[0] - len(content),
            loose_words=max(len(tops(self._tree, span)) - 1, 0) if words > 1 else 0,
            extra_adjective_before=sides.count(True),
            extra_adjective_after=sides.count(False),
        )

    def _edge_evidence(self, first: int, last: int, span: Span) -> EdgeEvidence:
        cuts_start, cuts_end = self._is_joined(first - 1), self._is_joined(last)
        stray_start, stray_end = cuts_start * self._stray(first - 1), cuts_end * self._stray(last + 1)
        before = None if cuts_start else self._next_content(first, -1)
        after = None if cuts_end else self._next_content(last, 1)
        neighbours = {
            index: head_of(self._tree, self._parts[index].span) for index in (before, after) if index is not None
        }
        head = head_of(self._tree, span)
        stray_head = stray_dependant = 0.0
        for index, token in neighbours.items():
            if head and token and head.head == token.index and token.pos in ("NOUN", "PROPN"):
                stray_head = self._stray(index)
            elif head and token and token.head == head.index and index == after and head.pos != "VERB":
                stray_dependant = self._stray(index)
        return EdgeEvidence(
            stray_start=stray_start,
            stray_end=stray_end,
            short_cut=(cuts_start and self._is_short_cut(first - 1)) + (cuts_end and self._is_short_cut(last)),
            stray_head=stray_head,
            stray_dependant=stray_dependant,
            stray_neighbour=sum(self._stray(index) * self._meant[index] for index in neighbours),
        )

    def _missing_words(self, content: list[int], span: Span) -> float:
        missing, letters = max(self._term_words - len(content), 0), span.of(self._draft)
        if not missing or letters.swapcase() != letters:
            return missing
        # In a script without capitals one word often renders several, so they are missed only if a neighbour has them.
        neighbours = (self._next_content(content[0], -1), self._next_content(content[-1], 1))
        return missing * max([_ALWAYS_MISSED, *(self._stray(at) for at in neighbours if at is not None)])

    def _is_joined(self, index: int) -> bool:
        return is_joined(self._draft, self._parts, index)

    def _is_short_cut(self, index: int) -> bool:
        """Whether the cut after a part leaves a few letters that render nothing. Dictionaries find such by chance."""
        if self._parts[index].span.end != self._parts[index + 1].span.start:
            return False
        for at in (index, index + 1):
            letters = self._parts[at].span.of(self._draft)
            # A script without capitals has short words.
            is_short = len(letters) <= _SHORT_PART and letters.swapcase() != letters
            if is_short and max(self._affinity[at], self._rival_affinity[at]) < 0.45:
                return True
        return False

    def _next_content(self, index: int, step: int) -> int | None:
        """Beyond at most two function words."""
        for at in range(index + step, index + 4 * step, step):
            if not (0 <= at < len(self._parts) and self._is_open[at]):
                return None
            if self._parts[at].is_content:
                return at
        return None

    def _stray(self, index: int) -> float:
        return 1 - self._needed[index] if 0 <= index < len(self._parts) and self._is_open[index] else 0.0


def _is_barrier(part: str) -> bool:
    return part in (PLACEHOLDER, BLOCK_BREAK) or not (part[0].isalnum() or part in "-/&'’")
