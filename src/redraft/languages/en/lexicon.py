"""The forms of words: from the table that scripts/build_english_words.py builds, or else by rule.

Its labels are a part of speech and then, as in endings.py, the variants of each slot after the first. "-" is none.
"""

import re
from enum import Enum
from functools import cache
from pathlib import Path
from typing import NamedTuple

from redraft.languages.endings import all_with_ending, with_ending
from redraft.languages.word_lists import read_dictionary


class Slot(Enum):
    """A part of speech, and a column of its rows."""

    SINGULAR = "noun", 0
    PLURAL = "noun", 1
    BASE = "verb", 0
    PAST = "verb", 1
    PARTICIPLE = "verb", 2
    GERUND = "verb", 3
    THIRD = "verb", 4
    POSITIVE = "adj", 0
    COMPARATIVE = "adj", 1
    SUPERLATIVE = "adj", 2
    ADVERB = "adv", 0

    @property
    def pos(self) -> str:
        return self.value[0]


class Reading(NamedTuple):
    lemma: str
    slot: Slot


_PREFIX = re.compile("re|un|de|pre|over|under|mis|co|auto|sub|up|down|out")
_ONE_SHORT_SYLLABLE = re.compile("[^aeiou]*[aeiou][bdgklmnprtv]")


class _Table:
    def __init__(self) -> None:
        self.rows: dict[str, dict[str, list[str]]] = {slot.pos: {} for slot in Slot}
        self.lemmas: dict[Slot, dict[str, str]] = {slot: {} for slot in Slot}
        slots = {slot.value: slot for slot in Slot}
        for (pos, *columns), lemmas in read_dictionary(Path(__file__).with_name("words.txt.xz")):
            self.rows[pos].update(dict.fromkeys(lemmas, columns))
            for column, endings in enumerate(columns, 1):
                for ending in endings.split("/") if endings != "-" and (pos, column) in slots else ():
                    # A noun that may be uncountable lists itself as a later plural.
                    if ending != "0" or pos != "noun" or endings.startswith("0/") or endings == "0":
                        self.lemmas[slots[pos, column]].update(
                            zip(all_with_ending(lemmas, ending), lemmas, strict=True)
                        )


_table = cache(_Table)


def is_listed(lemma: str, pos: str) -> bool:
    return lemma in _table().rows[pos]


def readings(word: str, pos: str) -> list[Reading]:
    """Of a lower-case word. An unlisted one has none."""
    lemmas = {slot: word if slot.value[1] == 0 else _table().lemmas[slot].get(word, "") for slot in Slot}
    return [Reading(lemma, slot) for slot, lemma in lemmas.items() if slot.pos == pos and is_listed(lemma, pos)]


def listed_forms(lemma: str, slot: Slot) -> list[str]:
    """The usual one first."""
    pos, column = slot.value
    if not is_listed(lemma, pos):
        return []
    endings = ["0", *_table().rows[pos][lemma]][column]
    return [] if endings == "-" else [with_ending(lemma, ending) for ending in endings.split("/")]


def inflected(lemma: str, slot: Slot) -> tuple[str, bool]:
    """A form of a noun or a verb, and whether it is a guess."""
    if slot.value[1] == 0:
        return lemma, False
    # "E-mail", "reinstall" and "dataset" go as their last parts do.
    prefix = _PREFIX.match(lemma)
    cuts = [0, lemma.rfind("-") + 1, prefix.end() if prefix and len(lemma) > prefix.end() + 2 else 0]
    for cut in cuts:
        if forms := listed_forms(lemma[cut:], slot):
            return lemma[:cut] + forms[0], False
    return _by_rule(lemma, slot), True


def _by_rule(lemma: str, slot: Slot) -> str:
    ends_in_y = bool(re.search("[^aeiou]y$", lemma))
    if slot in (Slot.PLURAL, Slot.THIRD):
        if lemma.endswith("sis") and slot is Slot.PLURAL:
            return lemma[:-2] + "es"
        return lemma[:-1] + "ies" if ends_in_y else lemma + ("es" if re.search("(?:[sxz]|[cs]h)$", lemma) else "s")
    stem = lemma + lemma[-1] if _ONE_SHORT_SYLLABLE.fullmatch(lemma) else lemma
    if slot is Slot.GERUND:
        return (stem if stem.endswith("ee") else stem.removesuffix("e")) + "ing"
    return stem[:-1] + "ied" if ends_in_y else stem.removesuffix("e") + "ed"


def adverb_of(adjective: str) -> str | None:
    """Only one that the table has."""
    if adjective == "good":
        return "well"
    forms = (
        adjective + "ly",
        adjective[:-1] + "ily",
        adjective[:-1] + "y",
        adjective + "ally",
        adjective + "y",
        adjective,
    )
    return next((form for form in forms if is_listed(form, "adv")), None)
