"""Cutting a text into words: of all the ways to cover it with pieces, the cheapest wins."""

import math
import re
from collections.abc import Callable, Iterable, Sequence
from enum import Enum, auto
from typing import NamedTuple

from redraft.core.spans import Span
from redraft.core.stand_ins import BLOCK_BREAK
from redraft.languages.unspaced.scripts import IDEOGRAPHS, KANA

# A menu's access key comes after its label, in brackets.
_ACCESS_KEY = r"[(（][_&~]?[A-Z0-9][)）]"
_FOREIGN = re.compile(rf"{_ACCESS_KEY}|(?P<word>[^\W{IDEOGRAPHS}{KANA}]+)|(?P<space>[^\S{BLOCK_BREAK}]+|[-‐‑])|\W")
# A reading of the text that costs this much more than the best, in nats, is still believable.
_MARGIN = 2.0


class Kind(Enum):
    WORD = auto()
    # These two include their endings.
    VERB = auto()
    ADJECTIVE = auto()
    FUNCTION = auto()
    SIGN = auto()
    SPACE = auto()


class Piece(NamedTuple):
    span: Span
    kind: Kind
    cost: float = 0.0

    @property
    def is_content(self) -> bool:
        return self.kind in (Kind.WORD, Kind.VERB, Kind.ADJECTIVE)


# The pieces that may begin at an offset of a text. There is at least one.
PieceFinder = Callable[[str, int], Iterable[Piece]]
# Whether a longer word is still a use of a term. It gets what comes before the term, the term, and what comes after.
ClearnessTest = Callable[[str, str, str], bool]


class Lattice:
    def __init__(self, text: str, pieces_at: PieceFinder) -> None:
        self.text = text
        self._before = [0.0] + [math.inf] * len(text)
        self._pieces: list[Piece] = []
        arriving: dict[int, Piece] = {}
        for start in range(len(text)):
            if self._before[start] == math.inf:
                continue
            for piece in _foreign_piece(text, start) or pieces_at(text, start):
                self._pieces.append(piece)
                if (cost := self._before[start] + piece.cost) < self._before[piece.span.end]:
                    self._before[piece.span.end], arriving[piece.span.end] = cost, piece
        self.cost = self._before[-1]
        self.path: list[Piece] = []
        end = len(text)
        while end:
            self.path.append(arriving[end])
            end = arriving[end].span.start
        self.path.reverse()

    def has_word(self, span: Span, cost: float, is_clear_in: ClearnessTest | None = None) -> bool:
        """Whether the span is a word that has this cost, or a clear part of one, rather than a piece by chance."""
        touched = [piece.span for piece in self.path if piece.span.overlaps(span)]
        before, after = self.text[touched[0].start : span.start], self.text[span.end : touched[-1].end]
        if not (before or after) or (is_clear_in and is_clear_in(before, span.of(self.text), after)):
            return True
        return len(touched) > 1 and self._before[span.start] + cost + self._after(span.end) <= self.cost + _MARGIN

    def _after(self, offset: int) -> float:
        costs = [math.inf] * len(self.text) + [0.0]
        for piece in reversed(self._pieces):
            costs[piece.span.start] = min(costs[piece.span.start], piece.cost + costs[piece.span.end])
        return costs[offset]


def _foreign_piece(text: str, start: int) -> list[Piece]:
    if not (match := _FOREIGN.match(text, start)):
        return []
    kinds = {"word": Kind.WORD, "space": Kind.SPACE, None: Kind.SIGN}
    return [Piece(Span(*match.span()), kinds[match.lastgroup])]


def joined(pieces: Iterable[Piece], belongs: Callable[[Piece, Piece], bool]) -> list[Piece]:
    """With each piece that belongs to the one before it joined to that."""
    words: list[Piece] = []
    for piece in pieces:
        if words and belongs(words[-1], piece):
            words[-1] = piece._replace(span=Span(words[-1].span.start, piece.span.end))
        else:
            words.append(piece)
    return words


def compound_ends(text: str, words: Sequence[Piece], ending: str) -> list[Span]:
    """Where a compound of whole words ends in this one character: it may be one of them, or the last of a long one."""
    found = []
    for previous, word in zip([None, *words], words, strict=False):
        is_last_word = word.span.length == 1 and previous is not None and previous.kind is Kind.WORD
        if word.kind is Kind.WORD and word.span.of(text).endswith(ending) and (is_last_word or word.span.length > 2):
            found.append(Span(word.span.end - 1, word.span.end))
    return found
