"""Putting a word that does not inflect in the place of another, with the particle and the prefix that it takes."""

import re
from collections.abc import Iterator
from dataclasses import replace

from redraft.core.entries import PartOfSpeech
from redraft.core.ports import Repair
from redraft.core.spans import Span
from redraft.languages.ja.lexicon import LISTS, UNINFLECTED, WORDS, Tag
from redraft.languages.ja.places import NA, NOUN_FOLLOWS, Place
from redraft.languages.ja.terms import Term
from redraft.languages.unspaced.scripts import is_hiragana, is_ideographic


def word_for_word(term: Term, word: str, place: Place) -> Iterator[Repair]:
    if place.has_honorific_prefix:
        is_fixed = place.old in LISTS["fixed honorific"]
        word = ("" if is_fixed else _honorific_prefix(term, word, place.before[-1])) + word
        has_title = is_fixed and place.after.startswith("様")
        place = replace(place, span=Span(place.span.start - 1, place.span.end + has_title))
    # 大きさ makes no compounds.
    if place.first_part and word.endswith("さ"):
        word = "の" + word
    end, kinds, old_kinds = place.span.end, term.tags & UNINFLECTED, place.tags & UNINFLECTED
    is_attribute = place.after.startswith("の") and not place.after.startswith(("ので", "のに", "のみ"))
    if place.old.endswith("的") and Tag.NA not in kinds and word + "的" in WORDS:
        yield place.change_to(word + "的")
    elif NA.match(place.after) and not place.after.startswith("なの") and kinds and Tag.NA not in kinds:
        if Tag.NO in kinds or not (term.part_of_speech is PartOfSpeech.NOUN and Tag.NOUN not in old_kinds):
            yield place.change_to(word + "の", end + 1, 0.0 if Tag.NO in kinds else 1.0)
    elif is_attribute and Tag.NA in kinds and Tag.NO not in kinds and (Tag.NOUN not in kinds or Tag.NO in old_kinds):
        yield place.change_to(word + "な", end + 1)
    elif kinds & (Tag.NA | Tag.ADVERB) == Tag.NA | Tag.ADVERB and re.match("で(?![すしはあき])", place.after):
        yield place.change_to(word + "に", end + 1)
    elif old_kinds == Tag.ADVERB and not re.match("[にでのと]", place.after):
        yield from _for_adverb(term, word, place)
    elif kinds == Tag.ADVERB and Tag.NA in old_kinds and place.after.startswith("に"):
        yield place.change_to(word, end + 1)
    elif (kinds == Tag.NA and place.after.startswith(("を", "が"))) or _is_counter(word, place):
        yield place.change_to(word, penalty=2.0)
    elif Tag.NA in kinds and word.endswith(("的", "可能")) and re.match(NOUN_FOLLOWS, place.after):
        yield place.change_to(word + "な", penalty=0.5)
    else:
        yield place.change_to(word)


def _is_counter(word: str, place: Place) -> bool:
    """Few longer words can count as the 枚 of 2枚 does."""
    return place.before[-1:].isdigit() and place.span.length == 1 < len(word) and bool(is_ideographic(word))


def _for_adverb(term: Term, word: str, place: Place) -> Iterator[Repair]:
    if Tag.NA in term.tags:
        yield place.change_to(word + "に")
    elif Tag.ADVERB in term.tags or not term.tags:
        yield place.change_to(word)


def _honorific_prefix(term: Term, word: str, old: str) -> str:
    if word.startswith(("お", "ご", "御")):
        return ""
    if term.tags & (Tag.O | Tag.GO):
        return "お" if Tag.O in term.tags else "ご"
    if is_ideographic(word):
        return "ご" if Tag.SURU in term.tags or (old != "お" and len(word) == 2) else ""
    return "お" if is_ideographic(word[0]) and is_hiragana(word[-1]) else ""
