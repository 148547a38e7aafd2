"""Turning parallel text into examples that teach a model to follow terms and to keep its grammar."""

import random
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from redraft.core.entries import Entry, PartOfSpeech
from redraft.core.ports import Repair, Site
from redraft.core.spans import Change, apply_changes, right_to_left
from redraft.core.words import capitalise
from redraft.editing.loading import encoder_models
from redraft.formats.bilingual.jsonl import Example
from redraft.formats.glossaries.fields import EntryFields
from redraft.learning.corpus.mining import FormMiner, Pair, copied_words, with_compounds
from redraft.terms.matching import Matcher

_LONGEST_SOURCE = 40
_SHORT_SOURCE = 5
# How often each thing happens to a sentence pair.
_KEEP_SHORT, _MARK_TERMS, _SWAP_TERM = 0.3, 0.75, 0.55
_USE_REAL_DRAFT, _INVENT_DRAFT = 0.5, 0.15


class ExampleMaker:
    def __init__(self, dictionary: Sequence[Entry], matcher: Matcher, seed: int) -> None:
        self._miner = FormMiner(dictionary, matcher)
        self._language = matcher.target_language
        self._grammar = self._language.grammar(encoder_models().analyser)
        self._random = random.Random(seed)
        self._single_words = {
            pos: [
                entry.target
                for entry in dictionary
                if entry.pos is pos and entry.target.isalpha() and len(entry.target) < 17
            ]
            for pos in PartOfSpeech
        }

    def examples(self, pairs: Iterable[Example]) -> Iterator[Example]:
        """At most one example for each pair, in random order."""
        shuffled = list(pairs)
        self._random.shuffle(shuffled)
        for pair in shuffled:
            length = len(pair.source.split())
            if length > _LONGEST_SOURCE or not 0.6 < len(pair.reference) / max(len(pair.source), 1) < 2:
                continue
            if length >= _SHORT_SOURCE or self._chance(_KEEP_SHORT):
                yield self._example(pair)

    def _chance(self, share: float) -> bool:
        return self._random.random() < share

    def _example(self, given: Example) -> Example:
        source, reference = given.source, given.reference
        pairs = self._miner.pairs(source, reference)
        links = [*((pair.source, pair.target) for pair in pairs), *copied_words(source, reference)]
        pairs = with_compounds(pairs, source, reference)
        count = min(self._random.choice((1, 1, 2, 3)), len(pairs)) * self._chance(_MARK_TERMS)
        marked = self._random.sample(pairs, count)
        glossary = [pair.entry for pair in marked]
        draft = given.draft if self._chance(_USE_REAL_DRAFT) else None

        if draft is None and self._chance(_INVENT_DRAFT):
            draft = self._flawed(reference, marked[0]) if marked else reference
        elif draft is None and marked and self._chance(_SWAP_TERM):
            # The odd term goes into the reference, so that only the hint can predict it and its agreement.
            entry = self._other_entry(marked[0])
            if changes := self._certain_repair(entry, reference, marked[0]):
                glossary[0], reference = entry, apply_changes(reference, changes)
                for change in changes:
                    links = [(in_source, change.follow(in_target)) for in_source, in_target in links]
        fields = [EntryFields(source=entry.source, target=entry.target, pos=entry.pos) for entry in glossary]
        return Example(
            source=source,
            reference=reference,
            draft=draft,
            glossary=fields or None,
            links=[(*in_source, *in_target) for in_source, in_target in links if in_target.length],
        )

    def _other_entry(self, pair: Pair) -> Entry:
        """A synonym, a random word of the same class, the source word as a loan, or a noun with an adjective."""
        entry, kind = pair.entry, self._random.random()
        if pair.synonyms and kind < 0.45:
            return self._random.choice(pair.synonyms)
        is_noun = entry.pos is PartOfSpeech.NOUN
        if is_noun and kind > 0.92:
            return replace(entry, target=" ".join(map(capitalise, entry.source.split())))
        target = self._random.choice(self._single_words[entry.pos or PartOfSpeech.OTHER] or [entry.target])
        if is_noun and kind > 0.84 and (adjectives := self._single_words[PartOfSpeech.ADJECTIVE]):
            target = f"{self._random.choice(adjectives).removesuffix('e')}e {target}"
        return replace(entry, target=target)

    def _repairs(self, entry: Entry, text: str, pair: Pair) -> list[Repair]:
        repairs = self._grammar.repairs(entry, text, Site(pair.target, pair.plural)) if self._grammar else []
        least = min((repair.penalty for repair in repairs), default=0.0)
        return [repair for repair in repairs if repair.penalty == least]

    def _certain_repair(self, entry: Entry, text: str, pair: Pair) -> list[Change]:
        """The changes that put the entry in, if the grammar alone leaves no choice."""
        repairs = self._repairs(entry, text, pair)
        if len({repair.changes for repair in repairs}) != 1 or any(repair.choices for repair in repairs):
            return []
        return right_to_left(repairs[0].changes)

    def _flawed(self, reference: str, pair: Pair) -> str:
        """A draft that has another word for the term, or the term with another word's agreement."""
        repairs = self._repairs(self._other_entry(pair), reference, pair)
        changes = self._random.choice(repairs).changes if repairs else ()
        if self._chance(0.6):
            changes = tuple(change for change in changes if not change.span.overlaps(pair.target))
        return apply_changes(reference, right_to_left(changes))
