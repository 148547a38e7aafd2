"""Nouns for people, which German has in two genders: "Kundin", "Kund:innen", "Kundinnen und Kunden"."""

import re
from functools import lru_cache

from redraft.languages.de import nouns
from redraft.languages.de.declension import F, M
from redraft.languages.de.paradigms import Noun
from redraft.languages.de.sentence import Sentence

_UMLAUTS = {"a": "ä", "o": "ö", "u": "ü"}
_JOINING = ("und", "oder", "bzw.", "/", ",")
_FARTHEST_PARTNER = 4


def is_feminine_form(noun: Noun) -> bool:
    return noun.gender is F and noun.lemma.endswith("in") and noun.lemma + "nen" in noun.plurals


@lru_cache(maxsize=10_000)
def feminine_of(noun: Noun) -> Noun | None:
    """Only if the lexicon lists it, or its last part."""
    if noun.gender is not M or noun.adjectival:
        return None
    stem = noun.lemma.removesuffix("e")
    with_umlaut = re.sub("[aou](?=u?[^aeiou]+(?:er)?$)", lambda vowel: _UMLAUTS[vowel[0]], stem)
    forms = (form for one in dict.fromkeys([stem, with_umlaut]) for form in nouns.analyse(one + "in"))
    return next((form for form in forms if is_feminine_form(form) and not form.is_guess), None)


def masculines(word: str) -> list[str]:
    """The lemmas of which a lower-case word is the form for a woman."""
    if not (ending := feminine_ending(word)):
        return []
    stem = word.removesuffix(ending)
    plain = re.sub("[äöü](?=u?[^aeiou]+(?:er)?$)", lambda vowel: "aou"["äöü".index(vowel[0])], stem)
    candidates = (noun for form in {stem, stem + "e", plain} for noun in nouns.analyse(form) if noun.lemma == form)
    return [noun.lemma for noun in candidates if (own := feminine_of(noun)) and own.lemma == stem + "in"]


def feminine_ending(word: str) -> str:
    """The "in" or "innen" of a lower-case noun for a woman."""
    is_feminine = word.endswith(("in", "innen")) and any(map(is_feminine_form, nouns.analyse(word)))
    return "" if not is_feminine else "innen" if word.endswith("innen") else "in"


def pair_at(sentence: Sentence, index: int) -> tuple[int, int] | None:
    """The feminine and the masculine noun, if the word is one of a pair such as "der Kunde oder die Kundin"."""
    for other in range(index - _FARTHEST_PARTNER, index + _FARTHEST_PARTNER + 1):
        between = range(min(index, other) + 1, max(index, other))
        if not any(sentence.lower(at) in _JOINING for at in between):
            continue
        for feminine, masculine in ((index, other), (other, index)):
            if ending := feminine_ending(sentence.lower(feminine)):
                lemma = sentence.lower(feminine).removesuffix(ending) + "in"
                partners = map(feminine_of, nouns.analyse(sentence.lower(masculine) or "-"))
                if any(partner and partner.lemma == lemma for partner in partners):
                    return feminine, masculine
    return None
