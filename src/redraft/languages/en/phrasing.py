"""English terms in dictionary form."""

import re
from collections.abc import Sequence
from functools import lru_cache

import simplemma

from redraft.core.entries import PartOfSpeech
from redraft.core.trees import Token
from redraft.core.words import fold
from redraft.languages.en.lexicon import Slot, is_listed, readings
from redraft.languages.phrasing import (
    ADJECTIVE,
    NOUN,
    OTHER,
    PREPOSITION,
    VERB,
    Headword,
    Phrasing,
    Tagged,
    Word,
    is_foreign,
)

_CLASSES = {"noun": NOUN, "adj": ADJECTIVE, "verb": VERB, "adv": OTHER}
# Auxiliaries, and verbs that take their meaning from their sentence.
_EMPTY_VERBS = frozenset(
    "be become can cannot come could do get give go happen have know let make may mean might must need say seem shall "
    "should take think want will wish would".split()
)
# These point at a thing or judge it, and so name no kind of it.
_POINTING = frozenset(
    "additional another available bad certain corresponding current different existing extra first following further "
    "given good invalid last many more much multiple new next old other own possible previous same selected several "
    "specific specified such unexpected unknown valid various whole wrong".split()
)
_UNLISTED_PLURAL = re.compile(r"(\w+[^isu])s|([A-Z]{2,})s")


class EnglishPhrasing(Phrasing):
    noun_shape = re.compile("[AN]*(N)(?:pN)?")

    def verb(self, tagged: Tagged, first: int, last: int) -> Headword | None:
        word = tagged.words[first]
        if word.kind not in (VERB, ADJECTIVE) or not (lemma := _infinitive(fold(word.text))) or lemma in _EMPTY_VERBS:
            return None
        parts = (lemma, particle.lower) if (particle := tagged.particle_of(first)) else (lemma,)
        return Headword(" ".join(parts), parts, PartOfSpeech.VERB)

    def is_proper(self, word: str) -> bool:
        return word.istitle() and word.isalpha() and simplemma.lemmatize(fold(word), "en").istitle()

    def _word(self, token: Token) -> Word:
        word = super()._word(token)
        return word._replace(kind=OTHER) if word.kind != VERB and token.lower in _POINTING else word

    def _kinds(self, word: str) -> str:
        kinds = "".join(kind for pos, kind in _CLASSES.items() if readings(word, pos))
        # Nearly every verb can be used as a noun, and its participles as adjectives.
        return kinds + NOUN + ADJECTIVE * word.endswith(("ed", "ing")) if VERB in kinds else kinds

    def _noun(self, words: Sequence[Word], head: int, plural: bool) -> Headword | None:
        if any(word.kind == PREPOSITION and fold(word.text) != "of" for word in words) or "'" in fold(words[head].text):
            return None
        texts = [self.usual_case(word.text) if word.kind != PREPOSITION else "of" for word in words]
        singulars = [*texts[:head], _singular(texts[head], words[head].is_plural), *texts[head + 1 :]]
        parts = tuple(part for text in singulars if text != "of" for part in fold(text).split("-"))
        return Headword(" ".join(texts if plural else singulars), parts)


@lru_cache(maxsize=50_000)
def _singular(word: str, is_plural: bool) -> str:
    start, hyphen, last = word.rpartition("-")
    lemmas = [lemma for lemma, slot in readings(last, "noun") if slot is Slot.PLURAL and lemma != last]
    # "Data" and "media" are words of their own.
    if lemmas and not last.endswith(("data", "media")) and (is_plural or not is_listed(last, "noun")):
        return start + hyphen + lemmas[0]
    is_likely = is_plural or last.endswith("ies") or (is_foreign(last) and last[:-1].isupper())
    if is_likely and not is_listed(last, "noun") and _UNLISTED_PLURAL.fullmatch(last):
        return re.sub("ies$|(?<=[sx])es$|(?<=[cs]h)es$|s$", lambda ending: "y" * (ending[0] == "ies"), word)
    return word


@lru_cache(maxsize=20_000)
def _infinitive(word: str) -> str | None:
    for prefix in ("", "re", "un", "de", "pre", word[: word.rfind("-") + 1]):
        if word.startswith(prefix) and (found := readings(word[len(prefix) :], "verb")):
            # In a manual "found" is seldom of "to found", and "saw" hardly occurs.
            inflected = [lemma for lemma, slot in found if slot is Slot.PARTICIPLE]
            lemma = (inflected or [found[0].lemma])[0]
            # "Installed" is also a form of "instal".
            return prefix + lemma + "l" * (lemma[-1] == "l" and "ll" in word and is_listed(lemma + "l", "verb"))
    return None if word.endswith(("s", "ed", "ing")) or not word.isalpha() else word
