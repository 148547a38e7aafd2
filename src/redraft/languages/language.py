"""What redraft needs to know about a language, with defaults that rest on lemmas and stems."""

import re
from collections.abc import Callable, Iterable, Sequence
from enum import IntEnum, auto
from functools import lru_cache
from typing import NamedTuple

from redraft.core.entries import Entry, PartOfSpeech
from redraft.core.ports import Analyser, Grammar
from redraft.core.spans import Span
from redraft.core.words import fold, folded_tokens, token_key, tokenize
from redraft.languages.lemmas import Morphology

# Languages that write a compound as one word.
_COMPOUNDING = frozenset("af da et fi hu is lb nb nl nn no sv".split())
_SHORTEST_IN_COMPOUND = 4


class Inflection(IntEnum):
    """How a source word differs from its dictionary form."""

    NONE = auto()
    PLURAL = auto()  # or a verb form that looks like one
    VERBAL = auto()
    DEGREE = auto()
    UNKNOWN = auto()


# From a lower-case word to the headwords that it may be a form of, itself included.
FormFinder = Callable[[str], dict[str, Inflection]]


class WordPart(NamedTuple):
    """The smallest stretch of a draft that a term can replace: a word, or a part of a compound."""

    span: Span
    is_content: bool


# A draft is searched once for each of its terms.
_tokens = lru_cache(maxsize=16)(folded_tokens)


class Language:
    """Finds terms by their lemmas and stems, and proposes no repairs. A language's own module knows better."""

    def __init__(self, code: str) -> None:
        self.code = code
        self.morphology = Morphology(code)

    # As the source language

    def form_finder(self, headwords: Iterable[str]) -> FormFinder:
        """The headwords are the words of a glossary, which within a term may be inflected themselves."""
        by_root: dict[str, list[str]] = {}
        for headword in headwords:
            for root in self.morphology.roots(headword):
                by_root.setdefault(root, []).append(headword)

        @lru_cache(maxsize=50_000)
        def forms(word: str) -> dict[str, Inflection]:
            related = sorted({other for root in self.morphology.roots(word) for other in by_root.get(root, ())})
            same = (other for other in related if not self.morphology.are_distinct(word, other))
            return dict.fromkeys(same, Inflection.UNKNOWN) | {word: Inflection.NONE}

        return forms

    def used_as(self, words: Sequence[str], first: int, last: int) -> PartOfSpeech | None:
        """The part of speech of the lower-case `words[first : last + 1]`, if their context leaves no doubt."""
        return None

    def is_plural(self, inflections: Iterable[Inflection]) -> bool | None:
        """Whether a word that has these inflections is a plural. None leaves that to the analyser."""
        return None

    # As the target language

    def part_of_speech(self, entry: Entry) -> PartOfSpeech | None:
        return entry.pos

    def is_name(self, entry: Entry) -> bool:
        """Whether the entry is a name, which keeps its spelling and does not inflect."""
        return entry.source == entry.target and not entry.target.islower()

    def find(self, entry: Entry, text: str) -> list[Span]:
        """Every place where the text has a form of the entry's target."""
        wanted = token_key(entry.target)
        words, spans = _tokens(text)
        found = [
            Span(spans[index][0], spans[index + len(wanted) - 1][1])
            for index in range(len(words) - len(wanted) + 1 if wanted else 0)
            if self._is_form(words[index], wanted[0])
            and all(map(self._is_form, words[index + 1 : index + len(wanted)], wanted[1:]))
        ]
        if not self.is_name(entry):
            return found
        # A name keeps its capitals, though it may take an ending.
        start = entry.target.split()[0][: max(len(entry.target) - 2, 1)]
        return [span for span in found if span.of(text).isupper() or start in span.of(text)]

    def _is_form(self, word: str, headword: str) -> bool:
        if not self.morphology.roots(word).isdisjoint(self.morphology.roots(headword)):
            return True
        if self.code not in _COMPOUNDING or len(headword) < _SHORTEST_IN_COMPOUND:
            return False
        return word.startswith(headword) or word.endswith(headword) or self.morphology.lemma(word).endswith(headword)

    def hint(self, entry: Entry) -> str:
        """The target as a model is shown it."""
        return entry.target

    def recase(self, text: str) -> str:
        """The text with its words in capitals as they are normally written. Every character keeps its offset."""
        return re.sub(r"\w+", lambda match: fold(match[0]) if match[0].isupper() else match[0], text)

    def units(self, text: str, analyser: Analyser) -> list[WordPart]:
        """What alignment links, on either side. Only a language without spaces should need the analyser."""
        return [WordPart(word.span, word.text.isalnum()) for word in tokenize(text)]

    def grammar(self, analyser: Analyser) -> Grammar | None:
        """Without one, the word in a term's place is reported and stays."""
        return None
