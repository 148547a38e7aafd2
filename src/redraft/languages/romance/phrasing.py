"""The terms of a Romance language in dictionary form."""

import re
from collections.abc import Sequence

from redraft.core.entries import PartOfSpeech
from redraft.core.trees import Token
from redraft.core.words import fold
from redraft.languages.agreement.paradigms import Form, inflected, only
from redraft.languages.agreement.terms import with_capitals_of
from redraft.languages.phrasing import (
    ADJECTIVE,
    ARTICLE,
    GENDERS,
    NOUN,
    PREPOSITION,
    VERB,
    Headword,
    Phrasing,
    Tagged,
    Word,
    is_foreign,
)
from redraft.languages.romance.paradigms import RomanceParadigms

_CLASSES = {"NOUN": NOUN, "ADJ": ADJECTIVE + NOUN, "VERB": VERB}
# "Mettre à jour", "hacer clic".
_VERB_WITH_NOUN = re.compile("[VA]p?N")


class RomancePhrasing(Phrasing):
    noun_shape = re.compile("A?(N)(?:A|N|pN)*")
    has_trailing_adjectives = True
    rendering_shape = re.compile("A?(N)(?:A|N|pd?A?N|dN|pV)*")

    def __init__(self, code: str, paradigms: RomanceParadigms) -> None:
        super().__init__(code)
        self._paradigms = paradigms

    def verb(self, tagged: Tagged, first: int, last: int) -> Headword | None:
        word, *rest = words = tagged.words[first : last + 1]
        if word.kind not in (VERB, ADJECTIVE):
            return None
        if rest and not _VERB_WITH_NOUN.fullmatch("".join(one.kind for one in words)):
            return None
        text = fold(word.text)
        hosts = self._paradigms.hosts(text) or self._paradigms.hosts(text.partition("-")[0])
        if not hosts or (word.kind == ADJECTIVE and hosts[0].verb.is_guess):
            return None
        token = tagged.tokens[first]
        verb = max((host.verb for host in hosts), key=lambda form: _likelihood(form, token))
        texts = [verb.lemma, *(fold(one.text) for one in rest)]
        return Headword(_joined(texts), (verb.lemma, *texts[1:][-1:]), PartOfSpeech.VERB)

    def _kinds(self, word: str) -> str:
        forms = [form for form in self._paradigms.readings(word) if not form.is_guess]
        is_participle = any(form.features.get("VerbForm") == "Part" for form in forms)
        return "".join(_CLASSES.get(form.pos, "") for form in forms) + ADJECTIVE * is_participle

    def _is_attribute(self, verb: Token) -> bool:
        return verb.relation in ("amod", "acl") and verb.feature("VerbForm") == "Part" and verb.head == verb.index - 1

    def _noun(self, words: Sequence[Word], head: int, plural: bool) -> Headword | None:
        texts = [fold(word.text) if word.kind.islower() else self.usual_case(word.text) for word in words]
        noun = self._reading(words[head])
        wanted = {**only(noun.features, ["Gender"]), "Number": "Plur" if plural else "Sing"}
        texts[head] = with_capitals_of(texts[head], (inflected(self._paradigms, noun, wanted) or noun).text)
        parts, last_noun, changes_number = [], words[head], not noun.fits(wanted)
        for index, word in enumerate(words):
            if word.kind in (PREPOSITION, ARTICLE):
                continue
            adjectives = self._paradigms.as_adjective(fold(word.text)) if word.kind == ADJECTIVE else []
            if word.kind == NOUN:
                last_noun = word
            # After a complement an adjective may be either noun's, unless its number tells.
            elif adjectives and changes_number and (last_noun is words[head] or word.is_plural > last_noun.is_plural):
                texts[index] = (inflected(self._paradigms, adjectives[0], wanted) or adjectives[0]).text
            parts += (adjectives[0] if adjectives else self._reading(word)).lemma.split("-")
        return Headword(_joined(texts), tuple(parts), gender=GENDERS.get(noun.features.get("Gender", "")))

    def _reading(self, word: Word) -> Form:
        text, number = fold(word.text), {"Number": "Plur" if word.is_plural else "Sing"}
        forms = [form for form in self._paradigms.readings(text) if form.pos == "NOUN"]
        # The dictionary has many a noun only as an adjective.
        forms = forms or [form for form in self._paradigms.readings(text) if form.pos == "ADJ" and not form.is_guess]
        if is_foreign(word.text) or not forms:
            is_plural = text.endswith("s") and (word.text[:-1].isupper() if is_foreign(word.text) else word.is_plural)
            return Form(text[: -1 if is_plural else None], text[: -1 if is_plural else None], "PROPN")
        return max(forms, key=lambda form: (form.fits(number), form.is_guess * len(form.lemma)))


def _likelihood(form: Form, token: Token) -> float:
    """The parser tells the "crea" of "crear" from that of "creer"."""
    return sum(token.chance(name, value) for name, value in only(form.features, ["Mood", "VerbForm"]).items())


def _joined(texts: Sequence[str]) -> str:
    return " ".join(texts).replace("' ", "'")
