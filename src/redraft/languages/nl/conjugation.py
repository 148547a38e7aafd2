"""The forms of a verb, and the rules of weak verbs."""

import re
from enum import Enum, auto
from typing import NamedTuple

from redraft.languages.nl.spelling import with_e, with_prefix, without_e

_VOICELESS = re.compile(r"(?:[tkfspxc]|ch|sh)$")
_UNSTRESSED_PREFIX = re.compile(r"(?:be|ge|ver|ont|her|er)[^aeiou]*[aeiouy].*[aeiouy]")


class Slot(Enum):
    INFINITIVE = auto()
    STEM = auto()  # with "ik", before "je", and the imperative
    THIRD = auto()
    PLURAL = auto()
    PAST = auto()
    PAST_PLURAL = auto()
    PARTICIPLE = auto()
    PARTICIPLE_E = auto()
    PRESENT_PARTICIPLE = auto()
    PRESENT_PARTICIPLE_E = auto()


FINITE = frozenset([Slot.STEM, Slot.THIRD, Slot.PLURAL, Slot.PAST, Slot.PAST_PLURAL])


class Verb(NamedTuple):
    """The forms are without the `particle`, which a main clause splits off."""

    infinitive: str
    stem: str
    third: str
    past: str
    past_plural: str
    participle: str
    particle: str = ""
    is_guess: bool = False

    @property
    def lemma(self) -> str:
        return self.particle + self.infinitive

    def forms(self) -> dict[Slot, str]:
        is_invariable = self.participle.endswith("en")
        return {
            Slot.INFINITIVE: self.infinitive,
            Slot.STEM: self.stem,
            Slot.THIRD: self.third,
            Slot.PLURAL: self.infinitive,
            Slot.PAST: self.past,
            Slot.PAST_PLURAL: self.past_plural,
            Slot.PARTICIPLE: self.participle,
            Slot.PARTICIPLE_E: self.participle if is_invariable else _participle_with_e(self),
            Slot.PRESENT_PARTICIPLE: self.infinitive + "d",
            Slot.PRESENT_PARTICIPLE_E: self.infinitive + "de",
        }


def _participle_with_e(verb: Verb) -> str:
    # The silent e of an English stem is no short vowel: "geüpdatete".
    return verb.participle + "e" if verb.stem.endswith("e") else with_e(verb.participle)[0]


def weak_conjugations(infinitive: str) -> list[Verb]:
    """Each way to conjugate it as a weak verb, the likeliest first."""
    root = infinitive[:-2]
    endings = ("t", "d") if _VOICELESS.search(root) else ("d", "t")
    prefixes = ("", "ge") if _UNSTRESSED_PREFIX.match(infinitive) else ("ge", "")
    return [
        Verb(
            infinitive,
            stem,
            stem.removesuffix("t") + "t",
            f"{stem}{ending}e",
            f"{stem}{ending}en",
            with_prefix(prefix, stem.removesuffix(ending) + ending),
        )
        for stem in (*without_e(root), root, root + "e", root[:-1] + root[-2:])
        for ending in endings
        for prefix in prefixes
    ]
