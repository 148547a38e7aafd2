"""What a lower-case word may be as a verb, and the verb that an infinitive names."""

from functools import lru_cache
from typing import NamedTuple

from redraft.languages.nl.conjugation import Slot, Verb, weak_conjugations
from redraft.languages.nl.lexicon import lexicon
from redraft.languages.nl.spelling import compounded, without_e
from redraft.languages.nl.tables import words

_LONGEST_PARTICLE = 10
_IRREGULAR = {"bent": "is", "hebt": "heeft", "kunt": "kan", "wilt": "wil", "zult": "zal", "wou": "wilde"}


class VerbReading(NamedTuple):
    """If the verb has a particle, the word starts with it."""

    verb: Verb
    slot: Slot


def joined(verb: Verb, form: str) -> str:
    return compounded(verb.particle, form)


@lru_cache(maxsize=50_000)
def readings(word: str) -> list[VerbReading]:
    """Those of listed verbs. A word such as "meld" counts too if only "aanmelden" is listed."""
    table, found = lexicon(), []
    word = _IRREGULAR.get(word, word)
    for cut in range(min(len(word) - 1, _LONGEST_PARTICLE)):
        particle, rest = word[:cut], word[cut:].removeprefix("-")
        if particle and particle not in table.all_particles:
            continue
        for infinitive in _infinitives(rest):
            if not particle or particle in table.particles[infinitive]:
                verb = table.verbs[infinitive]._replace(particle=particle)
                found += [VerbReading(verb, slot) for slot, form in verb.forms().items() if form == rest]
    return found


def _infinitives(form: str) -> list[str]:
    """The table's index lacks the forms that add an ending to another."""
    bases = [form, form.removesuffix("d"), form.removesuffix("de")]
    bases += [form[:-1], *without_e(form[:-1])] if form.endswith("e") else []
    return list(dict.fromkeys(infinitive for base in bases for infinitive in lexicon().infinitives.get(base, ())))


def is_listed(verb: Verb) -> bool:
    return verb.particle in lexicon().particles.get(verb.infinitive, ())


def listed(infinitive: str) -> Verb | None:
    found = (verb for verb, slot in readings(infinitive) if slot is Slot.INFINITIVE and is_listed(verb))
    return next(found, None)


def guessed(infinitive: str) -> Verb:
    for particle in sorted(words("particles"), key=len, reverse=True):
        if infinitive.startswith(particle) and (base := listed(infinitive[len(particle) :])) and not base.particle:
            return base._replace(particle=particle, is_guess=True)
    if infinitive.startswith("her") and (base := listed(infinitive[3:])) and not base.particle:
        forms = (*base[:5], base.participle.removeprefix("ge"))
        first, stem, third, past, past_plural, participle = ("her" + form for form in forms)
        return Verb(first, stem, third, past, past_plural, participle, is_guess=True)
    return weak_conjugations(infinitive)[0]._replace(is_guess=True)


def guessed_readings(word: str) -> list[VerbReading]:
    """Of a word that no table has, which is taken for a weak verb. They tell its slot, but not its infinitive."""
    verb = Verb(word, word, word, word, word, word, is_guess=True)
    if word.startswith(("ge", "be", "ver", "ont", "her")) and word.endswith(("d", "t", "de", "te")):
        slots = [Slot.PARTICIPLE_E, Slot.PAST] if word.endswith("e") else [Slot.PARTICIPLE, Slot.THIRD]
    elif word.endswith("en"):
        slots = [Slot.INFINITIVE, Slot.PLURAL]
    else:
        slots = [Slot.PAST] if word.endswith(("de", "te")) else [Slot.THIRD if word.endswith("t") else Slot.STEM]
    return [VerbReading(verb, slot) for slot in slots]
