"""Dropping the triplets that would teach a model nothing, or the wrong thing."""

import sqlite3
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, field

from rapidfuzz.distance import Levenshtein

from redraft.core.words import token_key
from redraft.formats.bilingual.jsonl import Example
from redraft.learning.corpus.splitting import HeldOut, digest
from redraft.terms.matching import Matcher

# Ratios say little about a few words.
_SHORT = 4
_LEAST_LETTERS = 0.4


@dataclass(slots=True)
class NoiseFilter:
    """`dropped` counts the examples by the first reason that applies. `max_ratio` is one of characters."""

    matcher: Matcher
    held_out: HeldOut
    max_words: int
    max_ratio: float
    max_edit_rate: float
    dropped: Counter[str] = field(default_factory=Counter)

    def kept(self, examples: Iterable[Example]) -> Iterator[Example]:
        # A nameless database lies on disk, so millions of hashes take no memory.
        with closing(sqlite3.connect("")) as seen:
            seen.execute("create table seen (digest integer primary key)")
            for example in examples:
                key = digest(example.source, example.draft, example.reference)
                is_new = seen.execute("insert or ignore into seen values (?)", [key]).rowcount
                if reason := self._fault(example) if is_new else "repeated":
                    self.dropped[reason] += 1
                else:
                    yield example

    def _fault(self, example: Example) -> str | None:
        texts = [text for text in (example.source, example.reference, example.draft) if text is not None]
        source, reference, *drafts = words = list(map(token_key, texts))
        if not all(words):
            return "empty"
        if example in self.held_out:
            return "held out"
        if max(map(len, words)) > self.max_words:
            return "too long"
        if any("\ufffd" in text or sum(map(str.isalpha, text)) < _LEAST_LETTERS * len(text) for text in texts):
            return "not text"
        if max(map(len, words)) <= _SHORT:
            return None
        if max(map(len, texts)) > self.max_ratio * min(map(len, texts)):
            return "unequal lengths"
        if source in (reference, *drafts):
            return "untranslated"
        if self._leaning(source) < 0 or any(self._leaning(target) > 0 for target in (reference, *drafts)):
            return "wrong language"
        if any(Levenshtein.normalized_distance(draft, reference) > self.max_edit_rate for draft in drafts):
            return "draft unrelated to the reference"
        return None

    def _leaning(self, words: tuple[str, ...]) -> int:
        """1 if clearly more of the words are the source language's, -1 if they are the target's, or else 0."""
        source, target = self.matcher.source_language.morphology, self.matcher.target_language.morphology
        if not (source.has_dictionary and target.has_dictionary):
            return 0
        lead = sum(source.knows(word) - target.knows(word) for word in words if word.isalpha())
        return (lead > len(words) / 3) - (lead < -len(words) / 3)
