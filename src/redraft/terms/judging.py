"""Judging each occurrence of a term by the words of the draft that are aligned to it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cache, lru_cache
from typing import NamedTuple

from redraft.core.entries import Entry
from redraft.core.ports import Aligner, Analyser, Ranker
from redraft.core.spans import Span
from redraft.terms.excerpts import Excerpt, Use, excerpt_of, passages_with_uses
from redraft.terms.links import Links
from redraft.terms.locating import Place, places
from redraft.terms.matching import Matcher, Term

# Two words whose link is this strong are each other's translation.
_CLEAR_LINK = 0.5
# A forbidden word that means less of the term than this is there for another word of the source.
_FORBIDDEN_SHARE = 0.1
# Unless its places have this chance together, the draft has no word for an occurrence.
_LEAST_CHANCE = 0.15


class Standing(Enum):
    RIGHT = auto()
    OTHER_WORD = auto()
    FORBIDDEN = auto()
    NO_WORD = auto()
    # The draft lacks the term, and nothing says what stands in its place.
    UNALIGNED = auto()


@dataclass(frozen=True, slots=True)
class Finding:
    """How a draft renders one occurrence. `span` has those words, and `entry` the one that they are a form of.

    Where they are another word, `places` has each run of words that they may be, the likeliest first.
    """

    use: Use
    standing: Standing
    span: Span | None = None
    entry: Entry | None = None
    places: tuple[Place, ...] = ()

    @property
    def is_fault(self) -> bool:
        return self.standing is not Standing.RIGHT


class Models(NamedTuple):
    aligner: Aligner
    analyser: Analyser
    ranker: Ranker


class _Match(NamedTuple):
    """A form of one of the term's entries in the draft, and one of its occurrences that it might render."""

    use: Use
    span: Span
    entry: Entry


class Judge:
    """Without models, the forms in the draft are dealt out to a term's occurrences in order."""

    def __init__(self, matcher: Matcher, models: Models | None) -> None:
        self.matcher, self.models = matcher, models
        # Editing asks again for the draft before a repair, and for the one after it.
        self.of_excerpt = lru_cache(maxsize=256)(self._of_excerpt)

    def excerpts(self, source: str, draft: str, terms: Sequence[Term], own: Span) -> Iterator[tuple[int, Excerpt]]:
        """Each with its start in the draft. Counting needs no passages."""
        if not self.models:
            uses = tuple(Use(term, one, one.span) for term in terms for one in term.occurrences)
            yield 0, Excerpt(source, draft, uses, own)
            return
        for (in_source, in_draft, _), uses in passages_with_uses(source, draft, terms):
            start = in_draft.start
            yield start, excerpt_of(in_source.of(source), in_draft.of(draft), uses, own.shifted(-start), self.matcher)

    def findings(self, source: str, draft: str, terms: Sequence[Term], own: Span) -> list[Finding]:
        """At least one for each occurrence, with its `span` in the whole draft."""
        return [
            replace(finding, span=finding.span and finding.span.shifted(start))
            for start, excerpt in self.excerpts(source, draft, terms, own)
            for finding in self.of_excerpt(excerpt)
        ]

    def links(self, excerpt: Excerpt) -> Links | None:
        if not self.models:
            return None
        source_parts = self.matcher.source_language.units(excerpt.source, self.models.analyser)
        parts = self.matcher.target_language.units(excerpt.draft, self.models.analyser)
        if not (source_parts and parts):
            return None
        return Links(self.models.aligner, excerpt.source, source_parts, excerpt.draft, parts)

    def _of_excerpt(self, excerpt: Excerpt) -> list[Finding]:
        matches = list(self._matches(excerpt))
        is_bound = bool(matches) or any(use.term.admitted for use in excerpt.uses)
        links = self.links(excerpt) if is_bound else None
        findings = _dealt_out(matches, links)
        taken, judged = [finding.span for finding in findings if finding.span], {finding.use for finding in findings}
        for use in excerpt.uses:
            if use not in judged:
                findings.append(self._unanswered(excerpt, use, links, taken))
        return findings

    def _matches(self, excerpt: Excerpt) -> Iterator[_Match]:
        find = cache(lambda entry: self.matcher.target_language.find(entry, excerpt.draft))
        for use in excerpt.uses:
            for entry in use.term.entries:
                yield from (_Match(use, span, entry) for span in find(entry) if excerpt.own.overlaps(span))

    def _unanswered(self, excerpt: Excerpt, use: Use, links: Links | None, taken: Sequence[Span]) -> Finding:
        if not use.term.admitted or use.occurrence.only_forbids:
            return Finding(use, Standing.RIGHT)
        if not (links and self.models):
            return Finding(use, Standing.UNALIGNED)
        found = places(excerpt, use, links, taken, self.models.aligner)
        if sum(place.chance for place in found) < _LEAST_CHANCE:
            return Finding(use, Standing.NO_WORD)
        return Finding(use, Standing.OTHER_WORD, found[0].span, places=tuple(found))


def _dealt_out(matches: Sequence[_Match], links: Links | None) -> list[Finding]:
    """A stretch of the draft serves one occurrence. The longest form claims it, and then the best aligned."""

    def order(match: _Match) -> tuple[int, bool, float]:
        is_inside_another = any(other.span.contains(match.span) and other.span != match.span for other in matches)
        return is_inside_another, match.entry.forbidden, -_link(links, match) if links else 0.0

    findings: list[Finding] = []
    answered: set[Use] = set()
    for match in sorted(matches, key=order):
        use, span, entry = match
        if any(finding.span and finding.span.overlaps(span) for finding in findings):
            continue
        if links and _renders_another_word(links, match):
            continue
        # An admitted form does not excuse a forbidden one beside it.
        if entry.forbidden or use not in answered:
            findings.append(Finding(use, Standing.FORBIDDEN if entry.forbidden else Standing.RIGHT, span, entry))
            answered.add(use)
    return findings


def _link(links: Links, match: _Match) -> float:
    return float(links.mutual[links.rows(match.span)][:, links.columns(match.use.span)].max(initial=0))


def _renders_another_word(links: Links, match: _Match) -> bool:
    """An admitted form has the benefit of the doubt: both it and the occurrence must clearly belong elsewhere."""
    rows, columns = links.rows(match.span), links.columns(match.use.span)
    if match.entry.forbidden:
        return bool(links.meant[rows][:, columns].sum(axis=1).max(initial=0) < _FORBIDDEN_SHARE)
    to_other_word = links.mutual[rows][:, links.is_source_content & ~columns].max(initial=0)
    to_other_place = links.mutual[links.is_content & ~rows][:, columns].max(initial=0)
    return bool(min(to_other_word, to_other_place) > _CLEAR_LINK and _link(links, match) < 1 - _CLEAR_LINK)
