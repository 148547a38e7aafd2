"""The forms of adjectives, and of participles that stand before a noun."""

import re
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from redraft.languages.nl import verbs
from redraft.languages.nl.conjugation import Slot
from redraft.languages.nl.lexicon import lexicon
from redraft.languages.nl.spelling import with_e, without_e
from redraft.languages.nl.tables import words

_TYPICAL_ENDING = re.compile(r".{3}(?:isch|lijk|ig|baar|loos|ief|aal|eel|air|end|eerd|zaam|eus|ent|ant|vol|rijk|vrij)$")
_IRREGULAR = {"goed": ("beter", "best"), "veel": ("meer", "meest"), "weinig": ("minder", "minst")}
_WITH_E = {Slot.PARTICIPLE: Slot.PARTICIPLE_E, Slot.PRESENT_PARTICIPLE: Slot.PRESENT_PARTICIPLE_E}


class Degree(Enum):
    POSITIVE = auto()
    COMPARATIVE = auto()
    SUPERLATIVE = auto()


class Adjective(NamedTuple):
    """`bare` and `inflected` are the same if it takes no -e. They are in the `degree`, and `lemma` is not."""

    lemma: str
    bare: str
    inflected: str
    degree: Degree = Degree.POSITIVE
    is_participle: bool = False
    is_guess: bool = False

    def in_degree(self, degree: Degree) -> "Adjective":
        if degree is self.degree:
            return self
        stem = self.inflected if self.inflected.endswith(("e", "ë")) else self.bare + "e"
        regular = (self.bare + "der" if self.bare.endswith("r") else stem + "r", self.bare.removesuffix("s") + "st")
        form = _IRREGULAR.get(self.lemma, regular)[degree is Degree.SUPERLATIVE]
        return self._replace(bare=form, inflected=form + "e", degree=degree)


@lru_cache(maxsize=50_000)
def reading(word: str) -> Adjective | None:
    """A guess if only its ending says that the word is an adjective."""
    if word in words("invariable"):
        return Adjective(word, word, word)
    if found := (word not in words("no comparatives") and _compared(word)) or _positive(word):
        return found
    for bare in (word, *(without_e(word[:-1]) if word.endswith("e") else ())):
        if _TYPICAL_ENDING.search(bare):
            return guessed(bare)
    return None


def guessed(bare: str) -> Adjective:
    is_invariable = bare.endswith(("en", "a", "e", "i", "o", "y")) and not bare.endswith(("een", "oen"))
    return Adjective(bare, bare, bare if is_invariable else with_e(bare)[0], is_guess=True)


def _positive(word: str) -> Adjective | None:
    table = lexicon()
    if (bare := table.bare_adjectives.get(word, word)) in table.adjectives:
        return Adjective(bare, bare, table.adjectives[bare])
    for verb, slot in verbs.readings(word):
        for bare_slot, inflected_slot in _WITH_E.items():
            if slot in (bare_slot, inflected_slot):
                bare, inflected = (verbs.joined(verb, verb.forms()[one]) for one in (bare_slot, inflected_slot))
                return Adjective(bare, bare, inflected, is_participle=True)
    return None


def _compared(word: str) -> Adjective | None:
    bare = word.removesuffix("e")
    stems = [bare[:-1], bare[:-2], bare[:-3], *(lemma for lemma, forms in _IRREGULAR.items() if bare in forms)]
    for positive in filter(None, map(_positive, stems if bare.endswith(("er", "st")) else ())):
        for degree in (Degree.COMPARATIVE, Degree.SUPERLATIVE):
            if (compared := positive.in_degree(degree)).bare == bare:
                return compared
    return None
