"""What a lower-case word may be as a noun: by the table, by the head of its compound, or by its ending."""

import re
from functools import lru_cache
from typing import NamedTuple

from redraft.languages.compounding import Compounding
from redraft.languages.nl import verbs
from redraft.languages.nl.lexicon import Noun, lexicon
from redraft.languages.nl.spelling import plurals_by_rule, without_e
from redraft.languages.nl.tables import gender_by_ending, words

_LONGEST_WORD = 60
_DIMINUTIVE = re.compile(r"(.{2,}[^aeiou]je)(s?)")
_DIMINUTIVE_ENDINGS = {"je": "", "tje": "", "pje": "", "etje": "", "'tje": "", "kje": "g"}
_TAKES_LINKING_S = ("ing", "heid", "teit", "schap", "dom")


class NounReading(NamedTuple):
    noun: Noun
    is_plural: bool


def listed(word: str) -> list[NounReading]:
    table = lexicon()
    found = ((table.noun(word), False), (table.noun(table.singulars.get(word, "")), True))
    return [NounReading(noun, is_plural) for noun, is_plural in found if noun]


@lru_cache(maxsize=50_000)
def readings(word: str) -> list[NounReading]:
    """Those that the table confirms, at least for the word's last part."""
    if found := listed(word):
        return found
    if diminutive := _DIMINUTIVE.fullmatch(word):
        return [NounReading(Noun(diminutive[1], "n", (diminutive[1] + "s",)), bool(diminutive[2]))]
    if verbs.listed(word):
        return []
    start = word.rfind("-") + 1 or next(iter(cuts(word)[-1:]), 0)
    left = word[:start]
    return [
        NounReading(Noun(left + head.lemma, head.genders, tuple(left + form for form in head.plurals)), is_plural)
        for head, is_plural in (readings(word[start:]) if start and len(word) <= _LONGEST_WORD else ())
    ]


def guessed(lemma: str) -> Noun:
    """It may have capitals, which show an acronym."""
    for start in range(2, len(lemma) - 4):
        # A long last part is seldom chance: "op|schrift".
        if lemma[start:] not in words("suffixes") and (head := lexicon().noun(lemma[start:])) and head.plurals:
            return Noun(lemma.lower(), head.genders, (lemma[:start].lower() + head.plurals[0],), is_guess=True)
    return Noun(lemma.lower(), gender_by_ending(lemma), (plurals_by_rule(lemma)[0].lower(),), is_guess=True)


def is_mass(lemma: str) -> bool:
    return lemma in words("mass nouns") or any(lemma[cut:] in words("mass nouns") for cut in cuts(lemma))


def opener_of(noun: Noun) -> tuple[str, bool]:
    """The form that opens a compound, and whether a compound in the word list has it."""
    start = next(iter(cuts(noun.lemma)[-1:]), 0)
    head = lexicon().noun(noun.lemma[start:])
    if noun.opener:
        return noun.opener, True
    if head and head.opener:
        return noun.lemma[:start] + head.opener, True
    return (noun.lemma + "s", True) if noun.lemma.endswith(_TAKES_LINKING_S) else (noun.lemma, False)


def bases_of_diminutive(word: str) -> set[str]:
    """The listed nouns of which the word may be the diminutive: "mapje", "balletjes", "autootje"."""
    if not (diminutive := _DIMINUTIVE.fullmatch(word)):
        return set()
    endings = _DIMINUTIVE_ENDINGS.items()
    stems = {diminutive[1].removesuffix(ending) + lost for ending, lost in endings if diminutive[1].endswith(ending)}
    stems |= {stem[:-1] for stem in stems if stem[-2:-1] == stem[-1:]}
    return {stem for stem in stems if any(not reading.is_plural for reading in readings(stem))}


def _is_opener(part: str) -> bool:
    table = lexicon()
    if part in words("function words", "particles") or len(part) < 3:
        return False
    if part in table.openers or len(part) == 3:
        return part in table.openers
    is_stem = any(table.verbs[infinitive].stem == part for infinitive in table.infinitives.get(part, ()))
    is_noun = table.has_noun(part) or table.has_noun(part.removesuffix("s")) or part in table.singulars
    return is_noun or is_stem or part in table.adjectives or _is_separable_stem(part)


def _is_separable_stem(part: str) -> bool:
    """As in "aanmeld|scherm"."""
    table = lexicon()
    return any(
        table.verbs[infinitive].stem == part[len(particle) :] and particle in table.particles[infinitive]
        for particle in words("particles")
        if part.startswith(particle)
        for infinitive in table.infinitives.get(part[len(particle) :], ())
    )


@lru_cache(maxsize=50_000)
def _opening_cuts(text: str) -> tuple[int, ...] | None:
    """Where text that opens a compound comes apart, in as few parts as can be. None if it cannot open one."""
    if _is_opener(text):
        return ()
    for cut in range(3, len(text) - 3):
        if _is_opener(text[cut:]) and (before := _opening_cuts(text[:cut])) is not None:
            return (*before, cut)
    return None


def _is_head(part: str) -> bool:
    found = [] if part in words("suffixes") else listed(part)
    return any(len(noun.lemma) > 3 or (len(noun.lemma) == 3 and bool(noun.genders)) for noun, _ in found)


@lru_cache(maxsize=50_000)
def cuts(word: str) -> tuple[int, ...]:
    """Where a compound noun without hyphens comes apart: "beeld|scherm|instellingen"."""
    if len(word) > _LONGEST_WORD:
        return ()
    own = listed(word)
    for cut in range(3, len(word) - 2):
        left, head = word[:cut], word[cut:]
        if not _is_head(head) or _opening_cuts(left) is None:
            continue
        # A linking s goes with the first part: "gebruikers|taak", not "gebruiker|staak".
        if head[0] == "s" and left + "s" in lexicon().openers and _is_head(head[1:]):
            continue
        # A listed word that differs from its would-be head is no compound of it: "for|maat".
        if own and not any(_is_like(one, other) for one in own for other in listed(head)):
            continue
        inner = _opening_cuts(left) or cuts(left if listed(left) else left.removesuffix("s"))
        return (*inner, cut, *(cut + later for later in cuts(head)))
    return ()


def _is_like(compound: NounReading, head: NounReading) -> bool:
    genders, own = compound.noun.genders, head.noun.genders
    return compound.is_plural == head.is_plural and (genders in own or own in genders)


def possible_singulars(word: str) -> list[str]:
    """Of a word that no table has."""
    if word.endswith("en") and len(word) > 4:
        return without_e(word[:-2])
    return [word.removesuffix("s").removesuffix("'")] if word.endswith("s") else []


COMPOUNDING = Compounding(
    may_open=lambda text: _opening_cuts(text) is not None,
    may_close=lambda text: _is_head(text) or bool(cuts(text)),
    links={"": ("",), "s": ("",), "en": ("",), "n": ("",), "e": ("",), "er": ("",)},
)
