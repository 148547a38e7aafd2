"""The words of a Chinese text."""

from collections.abc import Iterator
from functools import lru_cache

from redraft.core.ports import Analyser
from redraft.core.spans import Span
from redraft.core.trees import CONTINUES
from redraft.languages.unspaced.lattice import Kind, Lattice, Piece, joined
from redraft.languages.unspaced.scripts import is_ideographic
from redraft.languages.zh.lexicon import LISTS, UNKNOWN, WORDS, simplified

_LONGEST_WORD = 4
_FUNCTION_WORDS = frozenset(LISTS["function"])
_MEASURES = frozenset([*LISTS["measure"], "行", "列", "页", "层"])
_MOST_FOR_FUNCTION_WORD = 7.5
# The counts come from newspapers, where a manual's words are rare and single characters are not.
_MOST_FOR_WORD = 13.0


@lru_cache(maxsize=256)
def lattice_of(text: str) -> Lattice:
    return Lattice(simplified(text), _pieces_at)


def _pieces_at(text: str, start: int) -> Iterator[Piece]:
    for end in range(start + 1, min(start + _LONGEST_WORD, len(text)) + 1):
        span, word = Span(start, end), text[start:end]
        cost = WORDS.get(word, UNKNOWN).cost
        if word in _FUNCTION_WORDS:
            yield Piece(span, Kind.FUNCTION, min(cost, _MOST_FOR_FUNCTION_WORD))
        elif len(word) == 1:
            is_measure = word in LISTS["measure"] and is_counting(text[:start]) and word not in ("项", "条")
            cost = min(cost, _MOST_FOR_FUNCTION_WORD) if word in LISTS["free suffix"] else cost
            yield Piece(span, Kind.FUNCTION if is_measure else Kind.WORD, cost)
        elif word in WORDS and not (word[0] in LISTS["counting"] and word[1:] in _MEASURES):
            yield Piece(span, Kind.WORD, min(cost, _MOST_FOR_WORD))


def is_counting(text: str) -> bool:
    """Whether a measure word can follow the simplified text."""
    last = text.removesuffix(" ")[-1:]
    return last.isdigit() or last == "\ufffc" or last in LISTS["counting"]


def words_of(text: str, analyser: Analyser | None = None) -> list[Piece]:
    """A compound comes in its parts. The parser puts together the words that the dictionary lacks."""
    plain = simplified(text)

    def belongs(left: Piece, right: Piece) -> bool:
        one, other = left.span.of(plain), right.span.of(plain)
        if not (left.is_content and right.is_content and is_ideographic(one + other)):
            return False
        if other in LISTS["bound suffix"] and one not in LISTS["counting"]:
            return True
        if len(one + other) > 2 or one in LISTS["modifier"] or other in LISTS["free suffix"]:
            return False
        if not (analyser and "zh" in analyser.languages):
            return False
        return analyser.parse(text, "zh").within(right.span)[0].feature(CONTINUES) is not None

    def is_cut_short(left: Piece, right: Piece) -> bool:
        """A suffix has made an unknown word of one character, as in 核 and 数师."""
        one, other = left.span.of(plain), right.span.of(plain)
        is_unknown = len(other) == 2 and other not in WORDS and other[-1] in LISTS["agent suffix"]
        return is_unknown and left.is_content and len(one) == 1 and bool(is_ideographic(one + other))

    return joined(joined(lattice_of(text).path, belongs), is_cut_short)
