"""The ways to put a term in the place of a draft's words, and the best of them."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple

import numpy as np

from redraft.core.arrays import Floats, softmax
from redraft.core.entries import Entry, PartOfSpeech
from redraft.core.ports import Analyser, Grammar, Hint, Ranker, Repair, Site
from redraft.core.spans import Change, Span, apply_changes, right_to_left
from redraft.core.words import rest_of_word
from redraft.terms.excerpts import Excerpt, Use
from redraft.terms.judging import Finding
from redraft.terms.locating import copied_run
from redraft.terms.matching import Matcher

_MOST_OPTIONS = 10
# Against the grammar's penalty, the place counts this many times.
_PLACE_WEIGHT = 3.0


class Option(NamedTuple):
    """`chance` is that of all the places whose repair gives this text."""

    entry: Entry
    span: Span
    repair: Repair
    chance: float

    @property
    def prior(self) -> float:
        """In nats."""
        return _PLACE_WEIGHT * math.log(self.chance) - self.repair.penalty


class Proposer:
    def __init__(self, matcher: Matcher, analyser: Analyser, grammar: Grammar, ranker: Ranker) -> None:
        self._source_language, self._language = matcher.source_language, matcher.target_language
        self._analyser, self.grammar, self._ranker = analyser, grammar, ranker

    def options(self, excerpt: Excerpt, finding: Finding) -> list[Option]:
        """The ways to repair the likeliest place. A ranker, which favours dropping words, has no say in the place."""
        # A source word may have a noun and a verb for its targets. The draft decides between their first entries.
        firsts: dict[PartOfSpeech | None, Entry] = {}
        for entry in finding.use.term.admitted:
            firsts.setdefault(self._language.part_of_speech(entry), entry)
        return next(filter(None, (self._options_for(entry, excerpt, finding) for entry in firsts.values())), [])

    def best(self, excerpt: Excerpt, use: Use, options: Sequence[Option]) -> tuple[Option, float]:
        """With its choices made, and its probability among the options."""
        scorer = cache(lambda: self._ranker.scorer(excerpt.source, self._hints(excerpt, use, options[0].entry)))

        def chances(alternatives: Sequence[Iterable[Change]], priors: Sequence[float]) -> Floats:
            if len(alternatives) == 1:
                return np.ones(1, np.float32)
            texts = [apply_changes(excerpt.draft, right_to_left(changes)) for changes in alternatives]
            return softmax(scorer()(texts) + np.array(priors, np.float32), axis=0)

        shares = chances([option.repair.changes for option in options], [-option.repair.penalty for option in options])
        best, share = options[int(shares.argmax())], float(shares.max())
        changes = best.repair.changes
        for choice in best.repair.choices:
            if not any(new.span.overlaps(old.span) for one in choice for new in one.changes for old in changes):
                shares = chances([(*changes, *one.changes) for one in choice], [-one.penalty for one in choice])
                changes, share = (*changes, *choice[int(shares.argmax())].changes), share * float(shares.max())
        # The share has the differences between the penalties. What all options have in common is left.
        penalty = min(option.repair.penalty for option in options)
        return best._replace(repair=replace(best.repair, changes=changes, penalty=penalty, choices=())), share

    def other_part_of_speech(self, excerpt: Excerpt, finding: Finding) -> str | None:
        """Why the term's entries do not concern the draft's word, if they are for another part of speech."""
        wanted = {self._language.part_of_speech(entry) for entry in finding.use.term.admitted}
        if not (finding.places and wanted) or None in wanted:
            return None
        span = finding.places[0].span
        if (actual := self.grammar.part_of_speech_at(excerpt.draft, span)) is None or actual in wanted:
            return None
        if self.options(excerpt, finding):
            return None
        entry = self._language.part_of_speech(finding.use.term.preferred)
        return f"the entry is for the {entry}, and the draft has the {actual} '{span.of(excerpt.draft)}'"

    def _options_for(self, entry: Entry, excerpt: Excerpt, finding: Finding) -> list[Option]:
        chances = {place.span: place.chance for place in finding.places}
        if finding.span and not chances:
            chances = {finding.span: 1.0}
        by_span = {span: self._by_text(entry, excerpt, finding.use, span) for span in chances}
        # Places that differ only in a word that the grammar keeps anyway give the same text, and share their chances.
        options = [
            Option(entry, span, repair, sum(chances[other] for other in chances if text in by_span[other]))
            for span, repairs in by_span.items()
            for text, repair in repairs.items()
        ]
        options.sort(key=lambda option: -option.prior)
        return [option for option in options if option.span == options[0].span][:_MOST_OPTIONS]

    def _by_text(self, entry: Entry, excerpt: Excerpt, use: Use, span: Span) -> dict[str, Repair]:
        """For each other text that the grammar can make of the draft, the repair with the least penalty."""
        repairs = self.grammar.repairs(entry, excerpt.draft, self._site(excerpt, use, span))
        by_text: dict[str, Repair] = {}
        for repair in sorted(repairs, key=lambda repair: repair.penalty):
            by_text.setdefault(apply_changes(excerpt.draft, right_to_left(repair.changes)), repair)
        by_text.pop(excerpt.draft, None)
        return by_text

    def _site(self, excerpt: Excerpt, use: Use, span: Span) -> Site:
        untranslated = copied_run(excerpt.source, use.span, excerpt.draft, span)
        plural, code = use.occurrence.plural, self._source_language.code
        tokens = self._analyser.parse(excerpt.source, code).within(use.span) if code in self._analyser.languages else []
        if plural is None:
            numbers = {token.feature("Number") for token in tokens}
            plural = numbers == {"Plur"} if numbers in ({"Sing"}, {"Plur"}) else None
        modifies = any(token.relation == "compound" for token in tokens[-1:])
        return Site(
            span, plural, use.occurrence.used_as, untranslated, rest_of_word(excerpt.source, use.span), modifies
        )

    def _hints(self, excerpt: Excerpt, current: Use, entry: Entry) -> list[Hint]:
        bound = (use for use in excerpt.uses if use.term.admitted)
        entries = {use.span: entry if use.term == current.term else use.term.preferred for use in bound}
        return [Hint(span, entry.target, self._language.hint(entry)) for span, entry in entries.items()]
