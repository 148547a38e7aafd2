"""Finding dictionary pairs in a sentence pair."""

import random
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from redraft.core.entries import Entry, PartOfSpeech
from redraft.core.spans import Span
from redraft.core.words import fold, rest_of_word, token_key, tokenize
from redraft.formats.bilingual.jsonl import Example
from redraft.formats.glossaries.fields import EntryFields
from redraft.learning.corpus.splitting import digest
from redraft.learning.corpus.stems import Stemming, Stems
from redraft.terms.index import Lookup, TermIndex
from redraft.terms.matching import Matcher

TermSet = Literal["train", "test", "all"]

_STOP_WORDS = frozenset("be have do can will may must not the and for one all other this that get make let".split())


class Pair(NamedTuple):
    """An entry that both sentences use exactly once, and the other translations that the dictionary has."""

    entry: Entry
    source: Span
    target: Span
    plural: bool = False
    synonyms: tuple[Entry, ...] = ()


class StemMiner:
    """Finds whole words by their stems, as Wan et al. 2020 do (section 5.2).

    The train terms and the test terms are two halves of the dictionary, parted by the stems of their sources.
    """

    def __init__(self, entries: Iterable[Entry], matcher: Matcher, terms: TermSet = "all", seed: int = 1) -> None:
        self.source, self.target = Stemming(matcher.source_language), Stemming(matcher.target_language)
        self._seed = seed
        self._entries: defaultdict[Stems, dict[Stems, Entry]] = defaultdict(dict)
        for entry in entries:
            key = self.source.of(entry.source)
            if terms in ("all", ("train", "test")[digest(seed, key) % 2]):
                self._entries[key].setdefault(self.target.of(entry.target), entry)

    def translations(self, source: str) -> list[str]:
        return [entry.target for entry in self._entries.get(self.source.of(source), {}).values()]

    def pairs(self, source: str, target: str) -> list[Pair]:
        """In source order, without overlaps. Longer terms are preferred."""
        in_source = self.source.single_phrases(source, self._entries)
        in_target = self.target.single_phrases(target, {stems for key in in_source for stems in self._entries[key]})
        found = [
            Pair(entry, span, in_target[stems])
            for key, span in in_source.items()
            for stems, entry in self._entries[key].items()
            if stems in in_target
        ]
        kept: list[Pair] = []
        for one in sorted(found, key=lambda one: -one.source.length - one.target.length):
            is_stop = self.source.is_stop_word(one.source.of(source)) or self.target.is_stop_word(one.target.of(target))
            if not is_stop and not any(one.source.overlaps(to.source) or one.target.overlaps(to.target) for to in kept):
                kept.append(one)
        return sorted(kept, key=lambda one: one.source)

    def marked(self, examples: Iterable[Example], keep: float, as_written: bool = True) -> Iterator[Example]:
        """Each example with the share `keep` of its terms: as the sentences have them, or in dictionary form."""
        rng = random.Random(self._seed)
        for example in examples:
            terms = [
                EntryFields(source=source.of(example.source), target=target.of(example.reference))
                if as_written
                else EntryFields(source=entry.source, target=entry.target, pos=entry.pos)
                for entry, source, target, *_ in self.pairs(example.source, example.reference)
                if rng.random() < keep
            ]
            yield example.model_copy(update={"glossary": terms or None})


class FormMiner:
    """Finds terms as editing does, in any form and inside compounds, so that the grammar can replace them."""

    def __init__(self, entries: Iterable[Entry], matcher: Matcher) -> None:
        kept = (entry for entry in dict.fromkeys(entries) if entry.source not in _STOP_WORDS)
        self._lookup = Lookup(kept, matcher.source_language)
        self._matcher = matcher

    def pairs(self, source: str, target: str) -> list[Pair]:
        """Pairs in source order that overlap on neither side. Longer ones are preferred."""
        folded = fold(target)
        found = []
        # Most translations of a word are absent, which their last letters show without any morphology.
        likely = {
            entry
            for _, _, entry, _ in self._lookup.hits(token_key(source))
            if fold(entry.target)[-7:-2] in folded or fold(entry.target)[:5] in folded
        }
        for term in self._matcher.match(source, [TermIndex(sorted(likely, key=repr))]):
            places = [
                (span, entry) for entry in term.entries for span in self._matcher.target_language.find(entry, target)
            ]
            if term.skip_reason or len(term.occurrences) > 1 or not places:
                continue
            span, entry = max(places, key=lambda place: place[0].length)
            if all(span.overlaps(other) for other, _ in places):
                occurrence = term.occurrences[0]
                found.append(Pair(entry, occurrence.span, span, bool(occurrence.plural), self._synonyms(entry)))
        return [pair for pair in found if sum(pair.target.overlaps(other.target) for other in found) == 1]

    def _synonyms(self, entry: Entry) -> tuple[Entry, ...]:
        return tuple(
            other
            for other in self._lookup.entries_for(token_key(entry.source))
            if other.pos is entry.pos and other != entry
        )


def with_compounds(pairs: list[Pair], source: str, target: str) -> list[Pair]:
    """Join neighbours such as "print" and "range" where the target has them as one word."""
    result: list[Pair] = []
    for pair in pairs:
        last = result[-1] if result else None
        if (
            last
            and last.entry.pos is pair.entry.pos is PartOfSpeech.NOUN
            and source[last.source.end : pair.source.start] == " "
            and last.target.end == pair.target.start
            and not rest_of_word(target, last.target)[0]
        ):
            entry = Entry(
                f"{last.source.of(source).lower()} {pair.entry.source}",
                last.target.of(target) + pair.entry.target.lower(),
                PartOfSpeech.NOUN,
            )
            result[-1] = Pair(
                entry, Span(last.source.start, pair.source.end), Span(last.target.start, pair.target.end), pair.plural
            )
        else:
            result.append(pair)
    return result


def copied_words(source: str, target: str) -> list[tuple[Span, Span]]:
    """Names and numbers that stand once on each side."""

    def once(text: str) -> dict[str, Span]:
        words = tokenize(text)
        texts = [word.text for word in words]
        return {word.text: word.span for word in words if len(word.text) > 2 and texts.count(word.text) == 1}

    in_target = once(target)
    return [(span, in_target[text]) for text, span in once(source).items() if text in in_target and not text.islower()]
