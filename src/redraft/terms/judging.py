"""Judging each occurrence of a term by the words of the draft that are aligned to it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from redraft.core.entries import Entry
from redraft.core.spans import Span
from redraft.terms.excerpts import Excerpt, Use, excerpt_of, passages_with_uses
from redraft.terms.links import Links
from redraft.terms.locating import Place, Settled, places
from redraft.terms.matching import Matcher, Term
from redraft.terms.reading import Reader
from redraft.terms.rivals import Crossing, Pair, crossing, is_plain

# A forbidden word that means less of the term than this is there for another word of the source.
_FORBIDDEN_SHARE = 0.1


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
    # The chance that the occurrence lacks its term. It is below 1 if the draft has a form that seems to be another's.
    lacks_term: float = 1.0
    # Whether another occurrence of the term has it.
    is_right_elsewhere: bool = False

    @property
    def is_fault(self) -> bool:
        return self.standing is not Standing.RIGHT


class _Match(NamedTuple):
    """A form of one of the term's entries in the draft, and one of its occurrences that it might render."""

    use: Use
    span: Span
    entry: Entry

    @property
    def pair(self) -> Pair:
        return Pair(self.use.span, self.span)

    @property
    def finding(self) -> Finding:
        return Finding(self.use, Standing.FORBIDDEN if self.entry.forbidden else Standing.RIGHT, self.span, self.entry)


class _Deal(NamedTuple):
    """The forms that answer an occurrence, and those that turned out to stand for another word."""

    answers: list[Finding]
    crossed: dict[_Match, Crossing]


class Judge:
    """Without a reader, the forms in the draft are dealt out to a term's occurrences in order."""

    def __init__(self, matcher: Matcher, reader: Reader | None) -> None:
        self.matcher, self.reader = matcher, reader
        # Editing asks again for the draft before a repair, and for the one after it.
        self._deal = lru_cache(maxsize=256)(self._deal_anew)
        self._unanswered = lru_cache(maxsize=1024)(self._unanswered_anew)

    def excerpts(self, source: str, draft: str, terms: Sequence[Term], own: Span) -> Iterator[tuple[int, Excerpt]]:
        """Each with its start in the draft. Counting needs no passages."""
        if not self.reader:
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

    def of_excerpt(self, excerpt: Excerpt) -> list[Finding]:
        answers = self._deal(excerpt).answers
        answered = {finding.use for finding in answers}
        return [*answers, *(self._unanswered(excerpt, use) for use in excerpt.uses if use not in answered)]

    def fault(self, excerpt: Excerpt, use: Use) -> Finding | None:
        """The first with one occurrence. It spares locating the others."""
        own = [finding for finding in self._deal(excerpt).answers if finding.use == use]
        return next((finding for finding in own or [self._unanswered(excerpt, use)] if finding.is_fault), None)

    def fault_counts(self, excerpt: Excerpt) -> Counter[Use]:
        """It spares locating any."""
        answers = self._deal(excerpt).answers
        answered = {finding.use for finding in answers}
        lacking = [use for use in excerpt.uses if use.needs_term and use not in answered]
        return Counter([*lacking, *(finding.use for finding in answers if finding.is_fault)])

    def _deal_anew(self, excerpt: Excerpt) -> _Deal:
        """A stretch of the draft serves one occurrence. The longest form claims it, and then the best aligned."""
        matches, reader = self._matches(excerpt), self.reader
        in_order = _in_order(matches)
        if in_order is not None and all(self._is_plain(excerpt, match, in_order) for match in in_order):
            return _Deal([match.finding for match in in_order], {})
        links = reader.links(excerpt.source, excerpt.draft) if reader else None
        spans = {match.span for match in matches}
        inner = {span for span in spans if any(other.contains(span) and other != span for other in spans)}
        dealt: list[_Match] = []
        crossed: dict[_Match, Crossing] = {}
        for match in sorted(matches, key=lambda one: (one.span in inner, one.entry.forbidden, -_link(links, one))):
            if any(other.span.overlaps(match.span) for other in dealt):
                continue
            if match.entry.forbidden:
                # An admitted form does not excuse a forbidden one beside it.
                if not links or _share_meant(links, match) >= _FORBIDDEN_SHARE:
                    dealt.append(match)
            elif all(other.use != match.use for other in dealt):
                if found := self._crossing(excerpt, match, matches):
                    crossed[match] = found
                else:
                    dealt.append(match)
        crossed |= _partners(crossed, dealt)
        return _Deal([match.finding for match in dealt if match not in crossed], crossed)

    def _matches(self, excerpt: Excerpt) -> list[_Match]:
        entries = {entry for use in excerpt.uses for entry in use.term.entries}
        forms = {entry: self.matcher.target_language.find(entry, excerpt.draft) for entry in entries}
        return [
            _Match(use, span, entry)
            for use in excerpt.uses
            for entry in use.term.entries
            for span in forms[entry]
            if excerpt.own.overlaps(span)
            and (entry.forbidden or not _is_forbidden_spelling(use.term, span.of(excerpt.draft)))
        ]

    def _is_plain(self, excerpt: Excerpt, match: _Match, matches: Sequence[_Match]) -> bool:
        others = (other.pair for other in matches if other.use.term != match.use.term)
        return not self.reader or is_plain(self.reader, excerpt, match.pair, others)

    def _crossing(self, excerpt: Excerpt, match: _Match, matches: Sequence[_Match]) -> Crossing | None:
        if not self.reader or self._is_plain(excerpt, match, matches):
            return None
        forms = [other.span for other in matches if other.use == match.use]
        found = crossing(self.reader, excerpt, match.pair, forms)
        return found if found and found.chance > 0.5 else None

    def _unanswered_anew(self, excerpt: Excerpt, use: Use) -> Finding:
        if not use.needs_term:
            return Finding(use, Standing.RIGHT)
        if not self.reader:
            return Finding(use, Standing.UNALIGNED)
        answers, crossed = self._deal(excerpt)
        # Words that are accounted for leave the competition.
        pairs = [Pair(finding.use.span, finding.span) for finding in answers if finding.span]
        own = {match: found for match, found in crossed.items() if match.use == use}
        pairs += [Pair(found.rival.source, match.span) for match, found in own.items()]
        settled = Settled([pair.source for pair in pairs], [pair.draft for pair in pairs])
        found = places(self.reader, excerpt, use, settled)
        lacks_term = min((one.chance for one in own.values()), default=1.0)
        if not found:
            return Finding(use, Standing.NO_WORD, lacks_term=lacks_term)
        is_right_here = any(one.use.term == use.term and not one.is_fault for one in answers)
        is_right_elsewhere = is_right_here or use.term.is_right_elsewhere
        return Finding(use, Standing.OTHER_WORD, found[0].span, None, tuple(found), lacks_term, is_right_elsewhere)


def _in_order(matches: Sequence[_Match]) -> list[_Match] | None:
    """Each term's forms dealt out in order, if they are all admitted, apart, and as many as its occurrences."""
    by_term: dict[Term, list[_Match]] = {}
    for match in matches:
        by_term.setdefault(match.use.term, []).append(match)
    dealt: list[_Match] = []
    for own in by_term.values():
        uses, spans = sorted({match.use.span for match in own}), sorted({match.span for match in own})
        if len(uses) != len(spans) or any(match.entry.forbidden for match in own):
            return None
        dealt += [next(match for match in own if match.pair == pair) for pair in zip(uses, spans, strict=True)]
    spans = sorted(match.span for match in dealt)
    return None if any(map(Span.overlaps, spans, spans[1:])) else dealt


def _partners(crossed: dict[_Match, Crossing], dealt: Sequence[_Match]) -> dict[_Match, Crossing]:
    """If a term stands in the place of another, which stands in its own, that one is out of place too."""
    return {
        other: Crossing(match.pair, chance)
        for match, (rival, chance) in crossed.items()
        for other in dealt
        if not other.entry.forbidden and all(map(Span.overlaps, rival, other.pair))
    }


def _is_forbidden_spelling(term: Term, words: str) -> bool:
    """A glossary may forbid one spelling of its own target, though both count as forms of each other."""
    spelled = [entry for entry in term.entries if entry.target == words]
    return bool(spelled) and all(entry.forbidden for entry in spelled)


def _link(links: Links | None, match: _Match) -> float:
    return float(links.scores[links.rows(match.span)][:, links.columns(match.use.span)].max(initial=-1)) if links else 0


def _share_meant(links: Links, match: _Match) -> float:
    return float(links.meant[links.rows(match.span)][:, links.columns(match.use.span)].sum(axis=1).max(initial=0))
