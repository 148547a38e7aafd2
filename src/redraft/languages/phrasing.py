"""The phrases of a text that may be terms, and their dictionary forms. Each language says how it builds them."""

import re
from abc import ABC, abstractmethod
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

from redraft.core.entries import Gender, PartOfSpeech
from redraft.core.ports import Analyser
from redraft.core.spans import Span
from redraft.core.trees import POS, Token
from redraft.core.words import fold, has_inner_capital

# Each word has a letter for its class, so that the shape of a phrase is a regular expression.
NOUN, ADJECTIVE, VERB, PREPOSITION, ARTICLE, OTHER = "NAVpd-"
GENDERS = {"Masc": Gender.MASCULINE, "Fem": Gender.FEMININE, "Neut": Gender.NEUTER}

_MAIN_TAGS = {NOUN: "NOUN", ADJECTIVE: "ADJ", VERB: "VERB"}
_CLASSES = {tag: kind for kind, tag in _MAIN_TAGS.items()} | {"PROPN": NOUN, "X": NOUN}
_CLOSED_CLASSES = {"ADP": PREPOSITION, "DET": ARTICLE}
# What is left of the parser's belief in a class that the dictionary does not give the word.
_AGAINST_DICTIONARY = 0.02
_REMEMBERED = 50_000


class Word(NamedTuple):
    """A word as it is written, with its class and what the parser says of its form."""

    text: str
    kind: str
    is_plural: bool = False
    case: str | None = None


class Headword(NamedTuple):
    """A phrase in dictionary form. `parts` has the lower-case lemmas of its content words or of a compound's parts."""

    text: str
    parts: tuple[str, ...]
    pos: PartOfSpeech = PartOfSpeech.NOUN
    gender: Gender | None = None

    @property
    def key(self) -> str:
        """The same for all forms, and for "run time", "run-time" and "runtime"."""
        return "".join(self.parts)


@dataclass(frozen=True, slots=True)
class Tagged:
    """A text's words, with the span of each and the parser's token for it."""

    text: str
    words: list[Word]
    spans: list[Span]
    tokens: Sequence[Token]

    def span_of(self, first: int, last: int) -> Span:
        return Span(self.spans[first].start, self.spans[last].end)

    def indices_at(self, span: Span) -> tuple[int, int]:
        """Of the first and the last word that overlap the span."""
        first = bisect_right(self.spans, span.start, key=lambda one: one.end)
        return min(first, len(self.spans) - 1), bisect_left(self.spans, span.end, key=lambda one: one.start) - 1

    def is_unbroken(self, first: int, last: int) -> bool:
        """Several spaces part the columns of a table."""
        return all(self.spans[index + 1].start - self.spans[index].end < 2 for index in range(first, last))

    def particle_of(self, verb: int) -> Token | None:
        """The "ab" of "schalten Sie es ab", and the "in" of "log in"."""
        own = (token for token in self.tokens[verb + 1 :] if token.head == self.tokens[verb].index)
        return next((token for token in own if token.relation == "compound:prt"), None)


class Phrasing(ABC):
    """A term has the shape of `noun_shape`, whose group is the head. A translation may have `rendering_shape`."""

    noun_shape = re.compile("[AN]*(N)")
    # If so, a word that may be an adjective is one after a noun: "vue hebdomadaire".
    has_trailing_adjectives = False

    def __init__(self, code: str) -> None:
        self.code = code
        self.noun = lru_cache(maxsize=_REMEMBERED)(self._noun_if_shaped)
        self.usual_case = lru_cache(maxsize=_REMEMBERED)(self._usual_case)
        self.kinds = lru_cache(maxsize=_REMEMBERED)(self._kinds)

    @cached_property
    def rendering_shape(self) -> re.Pattern[str]:
        return self.noun_shape

    def tagged(self, text: str, analyser: Analyser) -> Tagged:
        tokens = analyser.parse(text, self.code).tokens
        return Tagged(text, list(map(self._word, tokens)), [token.span for token in tokens], tokens)

    @abstractmethod
    def verb(self, tagged: Tagged, first: int, last: int) -> Headword | None:
        """The infinitive of these words, if they can be a verb."""

    def part_of_compound(self, part: str) -> Headword | None:
        """The noun that a part of a longer word stands for."""
        return self.noun((Word(part, NOUN),))

    def is_proper(self, word: str) -> bool:
        """Whether the dictionary has the word only as the name of a place, a person or the like."""
        return False

    def _usual_case(self, word: str) -> str:
        """In lower case, unless the word is a name or an acronym."""
        pieces = word.replace("’", "'").split("-")
        if self.is_proper(word):
            return word
        return "-".join(one if has_inner_capital(one) or not self.kinds(fold(one)) else fold(one) for one in pieces)

    @abstractmethod
    def _kinds(self, word: str) -> str:
        """The classes that the dictionary gives a lower-case word. None if it lacks the word."""

    @abstractmethod
    def _noun(self, words: Sequence[Word], head: int, plural: bool) -> Headword | None:
        """The nominative of a phrase that has the right shape."""

    def _noun_if_shaped(self, words: tuple[Word, ...], plural: bool = False) -> Headword | None:
        shaped = self.rendering_shape.fullmatch("".join(word.kind for word in words))
        return self._noun(words, shaped.start(1), plural) if shaped else None

    def _word(self, token: Token) -> Word:
        text = token.text
        if not (text[0].isalnum() and any(map(str.isalpha, text))):
            return Word(text, OTHER)
        if (pos := token.pos) not in _CLASSES or len(text) == 1:
            return Word(text, _CLOSED_CLASSES.get(pos, OTHER))
        kind, listed = _CLASSES[pos], self.kinds(token.lower)
        if listed and kind not in listed:
            others = {one: token.chance(POS, tag) for one, tag in _MAIN_TAGS.items() if one in listed}
            # The parser takes a label with its capital for a name: "elija Guardar".
            least = _AGAINST_DICTIONARY * token.chance(POS, pos) if pos in _MAIN_TAGS.values() else 0
            if max(others.values(), default=0) > least:
                kind = max(others, key=others.__getitem__)
        if kind == VERB and self._is_attribute(token):
            kind = ADJECTIVE
        return Word(text, kind, token.feature("Number") == "Plur", token.feature("Case"))

    def _is_attribute(self, verb: Token) -> bool:
        """Whether it is a participle that describes a noun, as in "working tree"."""
        return verb.relation in ("amod", "compound")


def is_foreign(word: str) -> bool:
    """Whether it is spelled like an acronym or a product, and so keeps its form."""
    return has_inner_capital(word) or any(map(str.isdigit, word))
