"""The runs of a draft's words that could translate a term, and what speaks for each."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from redraft.core.arrays import Flags
from redraft.core.entries import PartOfSpeech
from redraft.core.ports import Aligner
from redraft.core.spans import Span
from redraft.core.stand_ins import BLOCK_BREAK, PLACEHOLDER
from redraft.core.trees import RELATION
from redraft.core.words import fold, token_key
from redraft.terms.excerpts import Excerpt, Use
from redraft.terms.links import Links
from redraft.terms.reading import Reader
from redraft.terms.run_evidence import EdgeEvidence, LinkEvidence, RoughEvidence, ShapeEvidence
from redraft.terms.surroundings import SurroundingEvidence, is_joined, surrounding_evidence, surroundings
from redraft.terms.syntax import classes_of, head_of, other_class, tops

_LONGEST_RENDERING = 8
# A run needs a part that has this share of the term. It may have one that does not, unless another word needs that.
_LEAST_SHARE = 0.03
_NEEDED_ELSEWHERE = 0.9
_SHORT_PART = 3
_MODIFIERS = ("compound", "amod", "nmod", "nmod:poss", "flat")


class Run(NamedTuple):
    span: Span
    evidence: tuple[LinkEvidence, ShapeEvidence, EdgeEvidence, SurroundingEvidence, RoughEvidence]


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
        head = head_of(source_tree, use.span)
        self._source_classes = classes_of(head)
        # The first part of a compound has no head of its own.
        self._term_modifies = head.chance(RELATION, *_MODIFIERS) if head and self._in_source.head else 1.0
        words, texts = (
            [self._source_words, use.term.preferred.target],
            [part.span.of(self._draft) for part in self._parts],
        )
        self._related = reader.aligner.rough_affinities(words, texts).mean(axis=1).tolist()

    def __iter__(self) -> Iterator[Run]:
        if not (bounds := list(self._bounds())):
            return
        spans = [Span(self._parts[first].span.start, self._parts[last].span.end) for first, last in bounds]
        affinities = self._reader.aligner.affinities(self._excerpt.source, [self._use.span], self._draft, spans)
        texts = [span.of(self._draft) for span in spans]
        rough = _rough_evidence(self._reader.aligner, self._source_words, self._use.term.preferred.target, texts)
        for (first, last), span, (affinity,), words in zip(bounds, spans, affinities.tolist(), rough, strict=True):
            content = [index for index in range(first, last + 1) if self._parts[index].is_content] or [first]
            around = surrounding_evidence(self._links, self._in_source, surroundings(self._tree, self._parts, span))
            links, shape = self._link_evidence(content, affinity), self._shape_evidence(content, span)
            yield Run(span, (links, shape, self._edge_evidence(first, last), around, words))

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

    def _link_evidence(self, content: list[int], affinity: float) -> LinkEvidence:
        return LinkEvidence(
            coverage=sum(self._coverage[content[0] : content[-1] + 1]),
            paired=sum(self._paired[index] for index in content) / min(self._term_words, len(content)),
            affinity=affinity,
            most_meant=max(self._meant[index] for index in content),
            least_affinity=min(self._affinity[index] for index in content),
            needed_elsewhere=sum(self._needed[index] for index in content),
            rival_affinity=max(self._rival_affinity[index] for index in content),
            distance=min(self._distance[index] for index in content),
        )

    @property
    def _source_words(self) -> str:
        return self._use.span.of(self._excerpt.source)

    def _shape_evidence(self, content: list[int], span: Span) -> ShapeEvidence:
        words = 1 + sum(not self._is_joined(index - 1) for index in content[1:])
        head = head_of(self._tree, span)
        extra_words, missing = max(words - self._term_words, 0), max(self._term_words - len(content), 0)
        letters = span.of(self._draft)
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
            extra_words=extra_words,
            # In a script without capitals one word often renders several.
            missing_words=missing * (letters.swapcase() != letters),
            missing_beside=missing * max(map(self._stray, self._neighbours(content[0], content[-1])), default=0),
            loose_words=max(len(tops(self._tree, span)) - 1, 0) if words > 1 else 0,
            extra_adjectives=min(sum(token.pos == "ADJ" for token in self._tree.within(span)), extra_words),
            extra_words_despite_compounds=extra_words * bool(self._reader.target_language.compounding),
        )

    def _edge_evidence(self, first: int, last: int) -> EdgeEvidence:
        cuts_start, cuts_end = self._is_joined(first - 1), self._is_joined(last)
        stray = {index: self._stray(index) for index in self._neighbours(first, last)}
        return EdgeEvidence(
            stray_start=cuts_start * self._stray(first - 1),
            opens_like_term=cuts_end * self._term_modifies,
            opens_unlike_term=cuts_end * (1 - self._term_modifies),
            short_cut=(cuts_start and self._is_short_cut(first - 1)) + (cuts_end and self._is_short_cut(last)),
            stray_neighbour=sum(stray.values()),
            related_neighbour=sum(share * self._related[index] for index, share in stray.items()),
        )

    def _neighbours(self, first: int, last: int) -> list[int]:
        return [index for index in (self._next_content(first, -1), self._next_content(last, 1)) if index is not None]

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


def _rough_evidence(aligner: Aligner, term: str, target: str, runs: list[str]) -> Iterator[RoughEvidence]:
    for run, (to_term, to_target) in zip(runs, aligner.rough_affinities([term, target], runs).tolist(), strict=True):
        yield RoughEvidence(to_term, to_target, all(word in fold(target) for word in token_key(run)))


def _is_barrier(part: str) -> bool:
    return part in (PLACEHOLDER, BLOCK_BREAK) or not (part[0].isalnum() or part in "-/&'’")
