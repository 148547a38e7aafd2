"""What redraft needs to know about a language, with defaults that rest on a Snowball stemmer."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

import Stemmer

from redraft.segment import Change, Entry, PartOfSpeech, Span
from redraft.terminology.words import Word, fold, token_key, tokenize


class Inflection(Enum):
    """How a source word differs from its dictionary form."""

    NONE = auto()
    PLURAL = auto()  # or a verb form that looks like one
    VERBAL = auto()
    DEGREE = auto()
    UNKNOWN = auto()


class Unit(NamedTuple):
    """The smallest stretch of a draft that a term can replace: a word, or a part of a compound."""

    span: Span
    is_content: bool


class Site(NamedTuple):
    """Where the draft renders a term, and what the source says about that use of it.

    If the draft copies the term from the source, `untranslated` is the run of capitalised words copied with it.
    """

    span: Span
    plural: bool = False
    used_as: PartOfSpeech | None = None
    untranslated: Span | None = None


@dataclass(frozen=True, slots=True)
class Repair:
    """One grammatical way to put a term in. All offsets refer to the unrepaired draft.

    `penalty` is the grammar's doubt, in nats. Each of the `choices` concerns a distant word, such as a pronoun, that
    may have to follow the term; exactly one alternative of each is to be taken.
    """

    changes: tuple[Change, ...]
    penalty: float = 0.0
    choices: tuple[tuple["Repair", ...], ...] = ()


class Language:
    """Finds terms by their stems and proposes no repairs. A language's own module knows better."""

    def __init__(self, code: str) -> None:
        self.code = code
        try:
            self._stemmer = Stemmer.Stemmer(code)
        except KeyError:
            self._stemmer = None

    def stem(self, word: str) -> str:
        return str(self._stemmer.stemWord(word)) if self._stemmer else word

    # As the source language

    def dictionary_forms(self, word: str) -> dict[str, Inflection]:
        """The headwords that a lower-case word may be a form of, itself included."""
        return {self.stem(word): Inflection.UNKNOWN, word: Inflection.NONE}

    def used_as(self, words: Sequence[Word], first: int, last: int) -> PartOfSpeech | None:
        """The part of speech of `words[first : last + 1]`, if their context leaves no doubt."""
        return None

    # As the target language

    def part_of_speech(self, entry: Entry) -> PartOfSpeech | None:
        return entry.pos

    def is_name(self, entry: Entry) -> bool:
        """Whether the entry is a name, which keeps its spelling and does not inflect."""
        return entry.source == entry.target and not entry.target.islower()

    def find(self, entry: Entry, text: str) -> list[Span]:
        """Every place where the text has a form of the entry's target."""
        wanted = [self.stem(token) for token in token_key(entry.target)]
        words = tokenize(fold(text))
        stems = [self.stem(word.text) for word in words]
        return [
            Span(words[index].span.start, words[index + len(wanted) - 1].span.end)
            for index in range(len(words))
            if wanted and stems[index : index + len(wanted)] == wanted
        ]

    def hint(self, entry: Entry) -> str:
        """The target as a model is shown it."""
        return entry.target

    def recase(self, text: str) -> str:
        """The text with its words in capitals as they are normally written. Every character keeps its offset."""
        return re.sub(r"\w+", lambda match: fold(match[0]) if match[0].isupper() else match[0], text)

    def units(self, text: str) -> list[Unit]:
        return [Unit(word.span, word.text.isalnum()) for word in tokenize(text)]

    def part_of_speech_at(self, text: str, span: Span) -> PartOfSpeech | None:
        return None

    def repairs(self, entry: Entry, text: str, site: Site) -> list[Repair]:
        """The grammatical ways to put the entry's target in the place of the site."""
        return []
