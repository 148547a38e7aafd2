"""Mining terms as Wan et al. 2020 do (section 5.2): dictionary pairs whose stems both sentences have."""

import random
from collections import defaultdict
from collections.abc import Container, Iterable, Iterator
from functools import lru_cache
from typing import Literal, NamedTuple

from redraft.core.entries import Entry
from redraft.core.spans import Span
from redraft.core.words import folded_tokens, token_key
from redraft.formats.bilingual.jsonl import Example
from redraft.formats.glossaries.fields import EntryFields
from redraft.languages.language import Language
from redraft.learning.corpus.splitting import digest
from redraft.learning.corpus.stop_words import STOP_WORDS
from redraft.terms.matching import Matcher

Stems = tuple[str, ...]
TermSet = Literal["train", "test", "all"]

_LONGEST_TERM = 3


class Stemming:
    """One language's phrases as their Snowball stems."""

    def __init__(self, language: Language) -> None:
        self._stem = lru_cache(maxsize=200_000)(language.morphology.stem)
        self._stop_words = STOP_WORDS.get(language.code, frozenset())

    def of(self, phrase: str) -> Stems:
        return tuple(map(self._stem, token_key(phrase)))

    def is_stop_word(self, phrase: str) -> bool:
        return self._stop_words.issuperset(token_key(phrase))

    def single_phrases(self, text: str, wanted: Container[Stems] | None = None) -> dict[Stems, Span]:
        """The phrases of whole words that the text has just once, or the `wanted` among them."""
        words, spans = folded_tokens(text)
        stems = tuple(map(self._stem, words))
        places: defaultdict[Stems, list[Span]] = defaultdict(list)
        for first in range(len(words)):
            for stop in range(first + 1, min(first + _LONGEST_TERM, len(words)) + 1):
                if wanted is None or stems[first:stop] in wanted:
                    places[stems[first:stop]].append(Span(spans[first][0], spans[stop - 1][1]))
        return {key: span for key, (span, *others) in places.items() if not others and _stands_alone(text, span)}


def _stands_alone(text: str, span: Span) -> bool:
    return not {"-", "'", "’"} & {text[span.start - 1 : span.start], text[span.end : span.end + 1]}


class Found(NamedTuple):
    entry: Entry
    source: Span
    target: Span


class StemMiner:
    """The train terms and the test terms are two halves of the dictionary, parted by the stems of their sources."""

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

    def find(self, source: str, target: str) -> list[Found]:
        """In source order, without overlaps. Longer terms are preferred."""
        in_source = self.source.single_phrases(source, self._entries)
        in_target = self.target.single_phrases(target, {stems for key in in_source for stems in self._entries[key]})
        found = [
            Found(entry, span, in_target[stems])
            for key, span in in_source.items()
            for stems, entry in self._entries[key].items()
            if stems in in_target
        ]
        kept: list[Found] = []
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
                for entry, source, target in self.find(example.source, example.reference)
                if rng.random() < keep
            ]
            yield example.model_copy(update={"glossary": terms or None})
