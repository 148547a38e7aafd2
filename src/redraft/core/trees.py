"""A parsed text, in the terms of Universal Dependencies (https://universaldependencies.org)."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from redraft.core.spans import Span
from redraft.core.stand_ins import BLOCK_BREAK
from redraft.core.words import Word, fold, tokenize

# Beside the features of Universal Dependencies, an analyser tells these.
POS, RELATION, CONTINUES = "Pos", "Relation", "Continues"
ABSENT = "_"

_IDEOGRAPHS_AND_KANA = "\u3005\u3040-\u30ff\u3400-\u9fff\uf900-\ufaff\uff66-\uff9f\U00020000-\U000323af"
_LETTERS = rf"[^\W{_IDEOGRAPHS_AND_KANA}]+"
_ELIDED = r"(?i:[cdjlmnstv]|\w*(?:qu|ll|un)|quest|senz|anch|cos|com|dov)['’](?![sS]\b)"
_WORD = re.compile(rf"{_ELIDED}|{_LETTERS}(?:(?:[-‐‑'’]|(?<=\d)[.,](?=\d)){_LETTERS})*|{BLOCK_BREAK}|\S")


def split_words(text: str) -> list[Word]:
    """The words as they are written: "del", "guardá-lo" and "foto's" are one each, and "l'eau" is two.

    In Japanese and Chinese each character is one, and the feature `Continues` joins it to the one before.
    """
    return tokenize(text, _WORD)


@dataclass(frozen=True, slots=True)
class Token:
    """A word in its sentence. `head` and `agrees_with` are the indices of other tokens.

    A determiner, adjective, participle or relative pronoun agrees with its noun, and a verb with its subject.
    `chances` has, for each feature, the probability of each value. The value "_" says that the word lacks the feature.
    """

    index: int
    text: str
    span: Span
    chances: Mapping[str, Mapping[str, float]]
    head: int | None
    agrees_with: int | None
    agreement_chances: Sequence[float]

    @property
    def lower(self) -> str:
        return fold(self.text)

    @property
    def pos(self) -> str:
        return self.feature(POS) or "X"

    @property
    def relation(self) -> str:
        return self.feature(RELATION) or "dep"

    def feature(self, name: str) -> str | None:
        """Its likeliest value."""
        chances = self.chances.get(name, {ABSENT: 1.0})
        value = max(chances, key=chances.__getitem__)
        return None if value == ABSENT else value

    def chance(self, name: str, *values: str) -> float:
        """The probability that the feature has one of these values."""
        chances = self.chances.get(name, {})
        return sum(chances.get(value, 0.0) for value in values)


@dataclass(frozen=True, slots=True)
class Tree:
    """Each token's head is chosen by itself, so there may be several roots, or a cycle."""

    text: str
    tokens: Sequence[Token]

    def __iter__(self) -> Iterator[Token]:
        return iter(self.tokens)

    def at(self, index: int | None) -> Token | None:
        return self.tokens[index] if index is not None and 0 <= index < len(self.tokens) else None

    def lower(self, index: int) -> str:
        """An index outside the text gives an empty string, so that scans need no bounds checks."""
        return token.lower if (token := self.at(index)) else ""

    def within(self, span: Span) -> Sequence[Token]:
        """The tokens that overlap the span."""
        first = bisect_right(self.tokens, span.start, key=lambda token: token.span.end)
        stop = bisect_right(self.tokens, span.end - 1, key=lambda token: token.span.start)
        return self.tokens[first:stop]

    def children(self, token: Token) -> list[Token]:
        return [other for other in self.tokens if other.head == token.index]
