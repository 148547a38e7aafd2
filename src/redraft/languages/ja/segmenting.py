"""The words of a Japanese text."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from redraft.core.spans import Span
from redraft.languages.ja.lexicon import BY_STEM, COSTS, LISTS, WORDS, Tag, cost_of
from redraft.languages.ja.paradigms import (
    CONTINUATIVE,
    I_ENDINGS,
    SURU,
    Conjugation,
    Inflected,
    Verb,
    adjective_ending,
    verbs_with_stem,
)
from redraft.languages.unspaced.lattice import Kind, Lattice, Piece, joined
from redraft.languages.unspaced.scripts import HIRAGANA, KATAKANA, is_hiragana, is_ideographic, is_katakana

_LONGEST_WORD = 13
_FUNCTION_COST, _UNKNOWN_COST, _COST_OF_LOAN_LETTER = 3.0, 10.0, 2.2
# Words of one kanji, two katakana or only hiragana turn up by chance within other words.
_COST_OF_CHANCE = 3.0
_COUNTER_COST, _SCRAP_COST = 5.0, 7.0

_COUNTED = frozenset("0123456789０１２３４５６７８９")
_NECESSITY = re.compile("必要[がは](?:あ|な)")
_FUNCTION_WORDS = frozenset(LISTS["function"])
_FUNCTION_VERBS = [
    SURU,
    *(Verb(lemma, Conjugation.GODAN) for lemma in LISTS["function godan"]),
    *(Verb(lemma, Conjugation.ICHIDAN) for lemma in LISTS["function ichidan"]),
]
_LOANWORD = re.compile(f"[{KATAKANA}]+")
_NEVER_FIRST = tuple("ーンッァィゥェォャュョ")
_KANA_FOLLOWS = re.compile(f"[{HIRAGANA}]")
_JOINS_CONTINUATIVE = re.compile(
    "ま[すせし]|た[いく]|たかっ|ながら|つつ|やす[いく]|にく[いく]|づら|すぎ|過ぎ|なさい|そう|次第|[直始続終忘][さしすせめけえわれ]"
)
_PARTICLE_BEFORE_VERB = re.compile("(?:を[^、。]*|[がにへ] ?)$")


class VerbReading(NamedTuple):
    verb: Verb
    inflected: Inflected


def verb_readings(text: str, start: int) -> Iterator[VerbReading]:
    """The forms of godan and ichidan verbs that may begin at this offset."""
    for end in range(start + 1, min(start + _LONGEST_WORD, len(text)) + 1):
        if text[start:end] in BY_STEM:
            for verb in verbs_with_stem(text[start:end]):
                yield from (VerbReading(verb, inflected) for inflected in verb.read(text, end))


def is_verbal(text: str, span: Span, inflected: Inflected) -> bool:
    """A continuative form is a noun, unless it takes an auxiliary or links two clauses."""
    if inflected.form != CONTINUATIVE or _JOINS_CONTINUATIVE.match(text, span.end):
        return True
    if not text.startswith(("、", "，", ","), span.end):
        return False
    return span.of(text) not in COSTS or bool(_PARTICLE_BEFORE_VERB.search(text, max(span.start - 40, 0), span.start))


@lru_cache(maxsize=256)
def lattice_of(text: str) -> Lattice:
    return Lattice(text, _pieces_at)


@lru_cache(maxsize=256)
def words_of(text: str) -> list[Piece]:
    """A compound comes in its parts, with each bound affix in its word."""

    def belongs(left: Piece, right: Piece) -> bool:
        one, other = left.span.of(text), right.span.of(text)
        if left.kind is not Kind.WORD or not right.is_content or one[-1].isdigit() or other[0].isascii():
            return False
        if one in LISTS["bound prefix"] or other in LISTS["bound suffix"]:
            return True
        return len(one + other) == 2 and bool(is_ideographic(one + other)) and other not in LISTS["free suffix"]

    return joined(lattice_of(text).path, belongs)


def is_scrap(text: str, word: Piece) -> bool:
    """Whether it is a kana that the dictionary could not place."""
    return word.kind is Kind.FUNCTION and word.cost == _SCRAP_COST and bool(is_hiragana(word.span.of(text)))


def _pieces_at(text: str, start: int) -> Iterator[Piece]:
    if is_katakana(text[start]):
        yield from _loanwords(text, start)
    elif is_hiragana(text[start]):
        yield Piece(Span(start, start + 1), Kind.FUNCTION, _SCRAP_COST)
        yield from _function_verbs(text, start)
    else:
        is_prefix = text[start] in LISTS["negative prefix"]
        yield Piece(Span(start, start + 1), Kind.FUNCTION if is_prefix else Kind.WORD, _UNKNOWN_COST - 2 * is_prefix)
        if text.startswith("出来", start):
            yield from _function_verbs(text, start)
    if text[max(start - 2, 0) : start].removesuffix(" ")[-1:] in _COUNTED:
        counters = (counter for counter in LISTS["counter"] if text.startswith(counter, start))
        yield from (Piece(Span(start, start + len(counter)), Kind.FUNCTION, _COUNTER_COST) for counter in counters)
    if _NECESSITY.match(text, start):
        yield Piece(Span(start, start + len("必要")), Kind.FUNCTION, _FUNCTION_COST)
    inflected = list(_inflected(text, start))
    verbs = {piece.span for piece in inflected if piece.kind is Kind.VERB}
    yield from inflected
    # The dictionary has 読み取り as a noun, which it is not in 読み取ります.
    yield from (piece for piece in _uninflected(text, start) if not (piece.is_content and piece.span in verbs))


def _function_verbs(text: str, start: int) -> Iterator[Piece]:
    for verb in _FUNCTION_VERBS:
        if text.startswith(verb.stem, start):
            for inflected in verb.read(text, start + len(verb.stem)):
                yield Piece(Span(start, inflected.end), Kind.FUNCTION, _FUNCTION_COST - (verb is SURU) / 2)


def _uninflected(text: str, start: int) -> Iterator[Piece]:
    for end in range(start + 1, min(start + _LONGEST_WORD, len(text)) + 1):
        word = text[start:end]
        if word in _FUNCTION_WORDS:
            yield Piece(Span(start, end), Kind.FUNCTION, _FUNCTION_COST)
        elif word in COSTS and not is_katakana(word):
            is_suffix = word in LISTS["free suffix"] and bool(is_ideographic(text[max(start - 2, 0) : start]))
            is_slight = (len(word) == 1 and not is_suffix) or bool(is_hiragana(word))
            # A noun such as 表し must not take the し of する, nor 取り the end of a verb.
            cost = COSTS[word] + _COST_OF_CHANCE * is_slight + 0.5 * bool(is_hiragana(word[-1]))
            # A single kanji more often ends a compound than begins it: 背景色 is not 背 and 景色.
            cost += 0.5 * (len(word) == 1 and bool(is_ideographic(text[end : end + 1])))
            yield Piece(Span(start, end), Kind.WORD, cost)


def _inflected(text: str, start: int) -> Iterator[Piece]:
    by_chance = _COST_OF_CHANCE * bool(is_hiragana(text[start]))
    for verb, inflected in verb_readings(text, start):
        span, cost = Span(start, inflected.end), cost_of(WORDS[verb.lemma]) + by_chance
        if is_verbal(text, span, inflected):
            yield Piece(span, Kind.VERB, cost - 0.5)
        elif span.length > 1 and not inflected.voices:
            yield Piece(span, Kind.WORD, cost + 1)
    for end in range(start + 1, min(start + _LONGEST_WORD, len(text))):
        if not (text[start:end] in BY_STEM and _KANA_FOLLOWS.match(text, end)):
            continue
        tags = WORDS.get(text[start:end] + "い")
        if tags and Tag.ADJECTIVE in tags:
            if ending := adjective_ending(I_ENDINGS, text, end):
                yield Piece(Span(start, end + len(ending.text)), Kind.ADJECTIVE, cost_of(tags) + by_chance - 0.5)
            elif text[end] == "さ":
                yield Piece(Span(start, end + 1), Kind.WORD, cost_of(tags) + by_chance + 1)


def _loanwords(text: str, start: int) -> Iterator[Piece]:
    """A run of katakana comes apart only where the dictionary knows one of the parts."""
    run = _LOANWORD.match(text, start)
    assert run
    is_first = not is_katakana(text[start - 1 : start])
    longest = min(run.end(), start + 2 * _LONGEST_WORD)
    for end in range(start + 1, longest + 1):
        word = text[start:end]
        is_whole = is_first and end == run.end()
        if end < longest and text.startswith(_NEVER_FIRST, end):
            continue
        if cost := COSTS.get(word) or COSTS.get(word + "ー") or (len(word) > 3 and COSTS.get(word.removesuffix("ー"))):
            is_slight = len(word) < 3 and not is_whole
            yield Piece(Span(start, end), Kind.WORD, cost * (1.5 if is_slight else 1))
        elif len(word) > 2 or end == longest:
            is_scrap = len(word) < 3 and not is_whole
            cost = _UNKNOWN_COST * (1 + is_scrap) + _COST_OF_LOAN_LETTER * len(word)
            yield Piece(Span(start, end), Kind.WORD, cost)
