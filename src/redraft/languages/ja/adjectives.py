"""Repairs in which the term or the old word is an adjective."""

import re
from collections.abc import Iterator
from dataclasses import replace

from redraft.core.entries import PartOfSpeech
from redraft.core.ports import Repair
from redraft.core.spans import Span
from redraft.languages.ja.lexicon import LISTS, Tag
from redraft.languages.ja.paradigms import (
    ADVERBIAL,
    ATTRIBUTIVE,
    I_ENDINGS,
    LABEL,
    NA_ENDINGS,
    NARU,
    PASSIVE,
    PAST,
    PLAIN,
    POTENTIAL,
    SURU,
    Conjugation,
    Verb,
    adjective_ending,
    ending_for,
)
from redraft.languages.ja.places import CLAUSE_END, NOUN_FOLLOWS, Place, Reading, function_verb_at
from redraft.languages.ja.terms import Term
from redraft.languages.ja.verbs import verb_repairs

_CAN = {"ます": "です", "ません": "ではありません", "ました": "でした", "ない": "でない"}
# What denies a verb or an adjective, after its own ending.
_DENIAL = re.compile("(?:では?|の)?(?:い|あり)?(ない|ません(?:でした)?|なかった|なく|なけれ)")
_COPULAS = {"ません": "です", "ませんでした": "でした", "なかった": "だった", "なけれ": "であれ"}
_CAN_TAIL = re.compile("|".join(_CAN))


def adjective_for_verb(term: Term, place: Place) -> Iterator[Repair]:
    """A verb may describe a noun, as 壊れた and 利用できる do."""
    for _, (voices, form, end), penalty in place.readings:
        is_state = form == PAST or voices == (POTENTIAL,)
        says_can = voices == (POTENTIAL,) and (term.word or "").endswith("可能")
        if is_state and form in (PLAIN, PAST) and re.match(NOUN_FOLLOWS, place.text[end:]):
            if says_can or not place.has_object:
                yield place.change_to(_attribute(term), end, penalty + 0.5)
        elif says_can and (tail := _CAN_TAIL.match(place.text, end)):
            yield place.change_to(f"{term.word}{_CAN[tail[0]]}", tail.end(), penalty + 0.3)


def _denial(place: Place) -> re.Match[str] | None:
    return _DENIAL.match(place.text, place.readings[0].inflected.end if place.readings else place.span.end)


def is_denied(place: Place) -> bool:
    return not place.old.startswith(LISTS["negative prefix"]) and bool(_denial(place))


def for_denied_word(term: Term, place: Place) -> Iterator[Repair]:
    """A term that denies takes the place of the denial too: 正しくありません becomes 無効です."""
    denial = _denial(place)
    if not denial or place.has_object or place.first_part:
        return
    end = denial.end()
    if denial[1] == "ない" and re.match(NOUN_FOLLOWS, place.text[end:]):
        if word := term.phrase or ((term.word or term.adjective) and _attribute(term)):
            yield place.change_to(word, end, 0.3)
    elif term.word and denial[1] in _COPULAS:
        yield place.change_to(term.word + _COPULAS[denial[1]], end, 0.3)
    elif term.word and denial[1] == "ない" and re.match(f"です|{CLAUSE_END}", place.text[end:]):
        yield place.change_to(term.word, end, 0.3)
    elif term.phrase and term.adjective:
        yield place.change_to(term.adjective[:-1] + denial[1].replace("ません", "ありません"), end, 0.3)


def _attribute(term: Term) -> str:
    if term.adjective and not term.word:
        return term.adjective + "い"
    return f"{term.word}{'な' if Tag.NA in term.tags else 'の'}"


def for_adjective(term: Term, place: Place, form: str) -> Iterator[Repair]:
    end = place.span.end
    if term.verb and term.part_of_speech is PartOfSpeech.VERB:
        if form == ADVERBIAL:
            yield from for_change_of_state(term, term.verb, place, end)
    elif term.adjective:
        yield place.change_to(term.adjective + ending_for(I_ENDINGS, form, place.text, end))
    elif term.word and form == ATTRIBUTIVE:
        if term.tags & (Tag.NA | Tag.NO):
            # Before the の that makes a noun of it, every such word takes な.
            yield place.change_to(term.word + "な" if place.after.startswith("の") else _attribute(term))
        elif term.part_of_speech is not PartOfSpeech.NOUN and not term.verb:
            yield place.change_to(_attribute(term), penalty=1.0)
    elif term.word and form == ADVERBIAL and Tag.ADVERB in term.tags and Tag.NA not in term.tags:
        yield place.change_to(term.word, penalty=0.3)
    elif term.word and term.tags & (Tag.NA | Tag.NO):
        yield place.change_to(term.word + ending_for(NA_ENDINGS, form, place.text, end))
    elif term.verb and form == ADVERBIAL:
        yield from for_change_of_state(term, term.verb, place, end)


def for_change_of_state(term: Term, verb: Verb, place: Place, start: int) -> Iterator[Repair]:
    """One verb for オンにする and 大きくする, and its passive for the same with なる."""
    old = Verb("にする", Conjugation.SURU)
    if inflected := function_verb_at(SURU, place.text, start):
        reading = Reading(old, inflected)
    elif (inflected := function_verb_at(NARU, place.text, start)) and not inflected.voices:
        reading = Reading(old, inflected._replace(voices=(PASSIVE,)), 0.5)
    else:
        return
    yield from verb_repairs(term, verb, replace(place, span=Span(place.span.start, inflected.end), readings=(reading,)))


def i_adjective_for_word(stem: str, place: Place) -> Iterator[Repair]:
    ending = adjective_ending(NA_ENDINGS, place.text, place.span.end)
    if place.after.startswith("さ") and Tag.NA in place.tags:
        yield place.change_to(stem)
    elif ending and (ending.text == "な" or place.tags & (Tag.NA | Tag.NO) or place.old.endswith("的")):
        end = place.span.end + len(ending.text)
        yield place.change_to(stem + ending_for(I_ENDINGS, ending.form, place.text, end), end)
    elif ending and ending.form in (ATTRIBUTIVE, LABEL):
        yield place.change_to(stem + "い", place.span.end + len(ending.text), 1.0)
    elif place.tags & (Tag.NA | Tag.NO) and re.match(NOUN_FOLLOWS, place.after):
        # The first part of a compound, as in 新規ファイル, becomes an attribute.
        yield place.change_to(stem + "い", penalty=0.5)
