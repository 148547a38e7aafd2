"""The dictionary that scripts/build_romance_words.py builds: which words exist, and where they leave the rules.

A line is a label and its words. A word whose forms are not the rules' first choice has them after slashes.
"""

import gzip
from collections.abc import Iterable, Iterator
from importlib.resources import files
from typing import Self

FILES = ("words.txt.gz", "attested.txt.gz")
# The labels. A verb's may go on with the name of its stem change.
MASCULINE, FEMININE, EITHER, UNSPECIFIED = "m", "f", "mf", "noun"
NOUNS = (MASCULINE, FEMININE, EITHER, UNSPECIFIED)
ADJECTIVE, VERB, OTHER, ENDINGS = "adjective", "verb", "other", "endings"
# In the place of a plural: no word list has one, or the word is a plural itself and has no singular.
UNCONFIRMED, PLURAL_ONLY = "?", "!"


class Lexicon:
    def __init__(self, lines: Iterable[str]) -> None:
        self.nouns: dict[str, tuple[str, str]] = {}
        self.adjectives: dict[str, str] = {}
        self.stem_changes: dict[str, str] = {}
        self.others: set[str] = set()
        self._lemma_endings: dict[str, list[str]] = {}
        for line in lines:
            label, _, items = line.partition(": ")
            self._add(label, (item.partition("/")[::2] for item in items.split()))

    @classmethod
    def of(cls, package: str) -> Self:
        texts = (gzip.decompress(files(package).joinpath(name).read_bytes()).decode() for name in FILES)
        return cls(line for text in texts for line in text.splitlines())

    def _add(self, label: str, items: Iterable[tuple[str, str]]) -> None:
        if label in NOUNS:
            regular = (label, "")
            self.nouns.update((word, (label, plural) if plural else regular) for word, plural in items)
        elif label == ADJECTIVE:
            self.adjectives.update(items)
        elif label == OTHER:
            self.others.update(word for word, _ in items)
        elif label == ENDINGS:
            for ending, of_lemma in items:
                self._lemma_endings.setdefault(ending, []).append(of_lemma)
        else:
            stem_change = label.removeprefix(VERB).strip()
            self.stem_changes.update((word, stem_change) for word, _ in items)

    def possible_lemmas(self, word: str) -> Iterator[str]:
        """All of which the word could be a form, by its ending alone. Most do not exist."""
        yield word
        for cut in range(len(word) + 1):
            for ending in self._lemma_endings.get(word[cut:], ()):
                yield word[:cut] + ending
