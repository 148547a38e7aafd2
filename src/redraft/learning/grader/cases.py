"""Drafts with a glossary entry, for which the right edit is known."""

import random
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace
from enum import StrEnum
from itertools import chain, islice
from typing import NamedTuple
from zlib import crc32

from redraft.core.entries import Entry, PartOfSpeech
from redraft.core.ports import Grammar, Site
from redraft.core.spans import Change, Span, apply_changes, right_to_left
from redraft.core.words import cased_like
from redraft.learning.grader import sightings
from redraft.learning.grader.senses import SenseTable
from redraft.learning.grader.sightings import Pairs, Sighting
from redraft.terms.ambiguity import sense_count
from redraft.terms.matching import Matcher
from redraft.terms.reading import Reader
from redraft.terms.syntax import head_of

_HELD_OUT_ONE_IN = 5
_PER_SENSE = 2
# An assumption: the odds that a file has a term in another sense than its entry grow by this much with each sense.
_ODDS_PER_SENSE, _MOST_SENSES = 0.07, 12
# How often a glossary states a part of speech, and how often a definition.
_WITH_POS, _WITH_DEFINITION = 0.3, 0.2
# How often a sentence also gives a case of these kinds.
_OMITTED, _EXTRA_MODIFIER, _SWAPPED_IN, _LOANS = 0.08, 0.9, 0.5, 0.12
_SHARED_WORD = 0.5


class Kind(StrEnum):
    # A reviser accepts the edit.
    SYNONYM = "synonym"
    SWAPPED_IN = "swapped in"
    LOAN = "loan"
    EXTRA_MODIFIER = "extra modifier"
    # A reviser rejects it.
    OTHER_SENSE = "other sense"
    OMITTED = "omitted"
    NAME = "name"
    EXPRESSION = "expression"
    # Only the place is known.
    PHRASE = "phrase"


class Case(NamedTuple):
    """`span` has the draft's words for the entry's source. `reference` is the edited draft, where that is known."""

    kind: Kind
    language: str
    source: str
    draft: str
    entry: Entry
    span: Span | None
    reference: str | None = None
    weight: float = 1.0

    @property
    def is_accepted(self) -> bool:
        return self.kind in (Kind.SYNONYM, Kind.SWAPPED_IN, Kind.LOAN, Kind.EXTRA_MODIFIER)

    def is_at(self, span: Span | None) -> bool:
        """A run may lack the ending or the linking letter of a form, but not a character that is a word of its own."""
        if not (span and self.span and span.start == self.span.start):
            return False
        difference = Span(*sorted((span.end, self.span.end))).of(self.draft)
        return not difference or (len(difference) <= 2 and difference.islower())

    @property
    def is_held_out(self) -> bool:
        """By the English term, so that the held-out cases have other words in every language."""
        return crc32(self.entry.source.encode()) % _HELD_OUT_ONE_IN == 0


def weight_of_other_sense(entry: Entry) -> float:
    """Each sentence gives one entry of the right sense and one of another, which is far more than a file has."""
    return _ODDS_PER_SENSE * min(sense_count(entry.source, entry.pos or PartOfSpeech.NOUN, "en"), _MOST_SENSES)


class CaseMaker:
    """For one target language."""

    def __init__(self, matcher: Matcher, reader: Reader, grammar: Grammar | None, table: SenseTable) -> None:
        self._matcher, self._reader, self._grammar, self._table = matcher, reader, grammar, table
        self._code = matcher.target_language.code
        self._chance = random.Random(self._code)

    def from_senses(self, pairs: Pairs) -> Iterator[Case]:
        for sighting in sightings.of_senses(pairs, self._table, self._matcher, _PER_SENSE):
            yield from self._of_sense(sighting)
        for source, reference, _, span, entry in sightings.copied_names(pairs, self._table, self._code):
            yield Case(Kind.NAME, self._code, source, reference, entry, span)
        yield from self._in_expressions(pairs)

    def from_headings(self, pairs: Pairs, other_language: Mapping[str, str], most: int) -> Iterator[Case]:
        """A heading has no known synonym, so its translation into another language stands in for the entry's target."""
        phrases = {one: other for one, other in sightings.headings(pairs, self._code).items() if one in other_language}
        # Where a rendering begins and ends is hardest if its words are not as many as the term's.
        uneven = {one: other for one, other in phrases.items() if one.count(" ") != other.count(" ")}
        even = {one: other for one, other in phrases.items() if one not in uneven}
        groups = (islice(sightings.of_headings(pairs, group, self._matcher), most // 2) for group in (uneven, even))
        for sighting in chain.from_iterable(groups):
            self._chance.seed(sighting.source)
            target, words = other_language[sighting.entry.source], sighting.entry.target.split()
            # Two renderings of a phrase often have a word in common.
            if self._chance.random() < (_SHARED_WORD if len(words) > 1 else _SHARED_WORD / 8):
                target = f"{target.split()[0]} {self._chance.choice([words[0], words[-1]])}"
            entry = Entry(sighting.entry.source, target)
            case = Case(Kind.PHRASE, self._code, sighting.source, sighting.reference, entry, sighting.span)
            yield case
            yield from self._variants(case, sighting)

    def _of_sense(self, sighting: Sighting) -> Iterator[Case]:
        source, reference, _, span, found = sighting
        self._chance.seed(source + found.target)
        entries = self._table.entries(found.source, self._code)
        own = [entry.target for entry in entries if entry.definition == found.definition]
        lacking = [entry for entry in entries if not self._matcher.target_language.find(entry, reference)]
        synonyms = [entry for entry in lacking if entry.definition == found.definition]
        if others := [entry for entry in lacking if entry.target not in own]:
            other = self._chance.choice(others)
            weight = weight_of_other_sense(other)
            yield Case(Kind.OTHER_SENSE, self._code, source, reference, self._as_given(other), span, weight=weight)
        if synonyms:
            case = Case(
                Kind.SYNONYM, self._code, source, reference, self._as_given(self._chance.choice(synonyms)), span
            )
            yield case
            yield from self._variants(case, sighting)
            if self._chance.random() < _SWAPPED_IN:
                yield from self._swapped_in(case, self._as_given(found))
        yield from self._loans(sighting)

    def _loans(self, sighting: Sighting) -> Iterator[Case]:
        """The English word as the entry's target, or in the draft. Drafts most often keep it if it is a label."""
        source, reference, source_span, span, found = sighting
        is_label, luck = source_span.start > 0 and source_span.of(source).istitle(), self._chance.random()
        if found.pos is not PartOfSpeech.NOUN:
            return
        if luck < _LOANS / 2:
            loan = Entry(found.source, cased_like(found.target, found.source))
            yield Case(Kind.LOAN, self._code, source, reference, loan, span)
        elif luck < _LOANS or (is_label and luck < 0.5):
            word = (
                source_span.of(source) if is_label else cased_like(span.of(reference), source_span.of(source).lower())
            )
            draft, new = apply_changes(reference, [Change(span, word)]), Span(span.start, span.start + len(word))
            yield Case(Kind.LOAN, self._code, source, draft, self._as_given(found), new)

    def _as_given(self, entry: Entry) -> Entry:
        """Most glossaries have only the two words."""
        pos = entry.pos if self._chance.random() < _WITH_POS else None
        return replace(
            entry, pos=pos, definition=entry.definition if self._chance.random() < _WITH_DEFINITION else None
        )

    def _swapped_in(self, case: Case, original: Entry) -> Iterator[Case]:
        """The grammar puts the case's entry into its draft, and an entry for the original word has to undo that."""
        if not (
            self._grammar and case.span and (repairs := self._grammar.repairs(case.entry, case.draft, Site(case.span)))
        ):
            return
        draft = apply_changes(case.draft, right_to_left(min(repairs, key=lambda repair: repair.penalty).changes))
        find = self._matcher.target_language.find
        if len(spans := find(case.entry, draft)) == 1 and not find(original, draft):
            yield Case(Kind.SWAPPED_IN, self._code, case.source, draft, original, spans[0], case.draft)

    def _variants(self, case: Case, sighting: Sighting) -> Iterator[Case]:
        """The draft without the term's word, and the source without the word before the term."""
        source, draft, source_span, span, _ = sighting
        if self._chance.random() < _OMITTED:
            before, after = draft[: span.start], draft[span.end :].removeprefix("-")
            if after[:1].isalpha():
                after = cased_like(span.of(draft), after)
            elif not before[-1:].isalpha():
                before = re.sub(r"(?:\b\w{1,3}[ '’])?$", "", before, count=1)
            shorter = " ".join((before.removesuffix("-") + after).split())
            yield case._replace(kind=Kind.OMITTED, draft=shorter, span=None)
        if self._chance.random() < _EXTRA_MODIFIER:
            tree = self._reader.source_tree(source)
            head, word = head_of(tree, source_span), next(reversed(tree.within(Span(0, source_span.start))), None)
            if head and word and word.head == head.index and word.relation in ("amod", "compound"):
                shorter = source[: word.span.start] + source[source_span.start :]
                yield case._replace(kind=Kind.EXTRA_MODIFIER if case.is_accepted else case.kind, source=shorter)

    def _in_expressions(self, pairs: Pairs) -> Iterator[Case]:
        seen: Counter[str] = Counter()
        pattern = re.compile(rf"\b(?:{'|'.join(self._table.expressions)})\b")
        for source, reference in sightings.shuffled(pairs):
            if not (match := pattern.search(source)) or seen[match[0]] >= _PER_SENSE:
                continue
            words = [word for word in match[0].split() if word in self._table.by_word and source.count(word) == 1]
            if entries := [entry for word in words for entry in self._table.entries(word, self._code)]:
                seen[match[0]] += 1
                entry = replace(self._chance.choice(entries), pos=None, definition=None)
                yield Case(Kind.EXPRESSION, self._code, source, reference, entry, None)
