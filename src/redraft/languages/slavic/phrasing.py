"""The terms of a Slavic language in dictionary form."""

import re
from collections.abc import Sequence
from dataclasses import replace

from redraft.core.entries import PartOfSpeech
from redraft.core.trees import Token
from redraft.core.words import fold
from redraft.languages.agreement.paradigms import Form, only
from redraft.languages.agreement.terms import with_capitals_of
from redraft.languages.phrasing import (
    ADJECTIVE,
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
from redraft.languages.slavic.lexicon.aspects import Aspects
from redraft.languages.slavic.lexicon.forms import INHERENT, NOUNS, as_noun, has, is_attribute
from redraft.languages.slavic.lexicon.paradigms import SlavicParadigms


class SlavicPhrasing(Phrasing):
    noun_shape = re.compile("A*(N)(?:A|N)*")
    rendering_shape = re.compile("A*(N)(?:A|N|pA?N)*")

    def __init__(self, code: str, paradigms: SlavicParadigms, aspects: Aspects) -> None:
        super().__init__(code)
        self._paradigms, self._aspects = paradigms, aspects

    def verb(self, tagged: Tagged, first: int, last: int) -> Headword | None:
        """The aspects of a verb, and its reflexive, have the same part."""
        tables = self._paradigms.tables
        for word in tagged.words[first : last + 1]:
            forms = self._paradigms.readings(fold(word.text)) if word.kind in (VERB, ADJECTIVE) else ()
            lemma = next((form.lemma for form in forms if form.pos == "VERB"), None)
            if lemma and lemma not in tables.words("auxiliaries"):
                endings = (ending for ending in tables.words("reflexive_endings") if lemma.endswith(ending))
                active = lemma.removesuffix(next(endings, ""))
                lemma = active if self._paradigms.knows(active) else lemma
                imperfectives = (form.lemma for form in self._aspects.infinitives(lemma) if has(form, "Aspect", "Imp"))
                return Headword(lemma, (self._paradigms.plain(next(imperfectives, lemma)),), PartOfSpeech.VERB)
        return None

    def _kinds(self, word: str) -> str:
        return "".join(_classes(form) for form in self._paradigms.readings(word) if not form.is_guess)

    def _is_attribute(self, verb: Token) -> bool:
        return verb.relation == "amod" or (verb.head == verb.index + 1 and verb.feature("Case") is not None)

    def _noun(self, words: Sequence[Word], head: int, plural: bool) -> Headword | None:
        following = (self._reading(word, [words[head]]) for word in words[head + 1 : head + 2] if word.kind == NOUN)
        if any("Case" in noun.features and self._attribute(words[head], noun) for noun in following):
            # The "выходных" of "выходных данных" is a noun elsewhere.
            return self.noun((*words[:head], words[head]._replace(kind=ADJECTIVE), *words[head + 1 :]), plural)
        stop = next((index for index in range(head + 1, len(words)) if words[index].kind != ADJECTIVE), len(words))
        noun = self._reading(words[head], words[:head] or (words[head + 1 :] if stop == len(words) else ()))
        if plural and any(form.fits({"Number": "Sing"}) for form in self._spelled_alike(noun)):
            return None
        # In "файл исходного кода" the adjective is the next noun's.
        own = [index for index in range(stop) if index < head or (index > head and self._follows(words, index, noun))]
        if not self._is_complement(words[max([head, *own]) + 1 :]):
            return None
        wanted = {"Case": "Nom", "Number": "Plur" if plural else "Sing"}
        forms = (form for one in (wanted, {"Case": "Nom"}) for form in self._paradigms.with_features(noun, one))
        nominative = next(forms, noun)
        cell = wanted | only(nominative.features, ["Number"])
        texts = [fold(word.text) if word.kind == PREPOSITION else self.usual_case(word.text) for word in words]
        opening, hyphen, rest = nominative.text.partition("-")
        # Both nouns of "фразу-пароль" are declined, and the first gives the gender.
        if hyphen and (first := self._declined_opening(opening)):
            nominative = replace(first, text=f"{first.lemma}-{rest}")
        texts[head] = with_capitals_of(texts[head], nominative.text)
        for index in own:
            attribute = self._attribute(words[index], noun)
            form = attribute and self._paradigms.agreeing(attribute, only(nominative.features, INHERENT) | cell)
            if not form:
                return None
            texts[index] = form.text
        lemma = nominative.text if hyphen and not plural else noun.lemma
        lemmas = (lemma if word is words[head] else self._lemma(word) for word in words if word.kind.isupper())
        parts = tuple(part for one in lemmas for part in self._paradigms.plain(one).split("-"))
        return Headword(" ".join(texts), parts, gender=GENDERS.get(nominative.features.get("Gender", "")))

    def _reading(self, word: Word, attributes: Sequence[Word] = ()) -> Form:
        text = fold(word.text)
        readings = () if is_foreign(word.text) else self._paradigms.readings(text)
        forms = [form for form in readings if form.pos in NOUNS] or list(map(as_noun, filter(is_attribute, readings)))

        def fit(form: Form) -> tuple[bool, int, bool]:
            agrees = all(self._attribute(attribute, form) for attribute in attributes)
            as_parsed = has(form, "Case", word.case or "") + (has(form, "Number", "Plur") == word.is_plural)
            # The dictionary also has "столбцы" as a word without a singular.
            return agrees, as_parsed, bool(self._paradigms.with_features(form, {"Number": "Sing"}))

        return max(forms, key=fit, default=Form(text, text, "PROPN"))

    def _spelled_alike(self, noun: Form) -> list[Form]:
        """The "базы" of "из базы" looks like a plural."""
        return [form for form in self._paradigms.readings(noun.text) if form.lemma == noun.lemma]

    def _declined_opening(self, word: str) -> Form | None:
        forms = (form for form in self._paradigms.readings(word) if form.pos == "NOUN" and not form.is_guess)
        return next((form for form in forms if has(form, "Gender", "Fem") and form.lemma.endswith(("а", "a"))), None)

    def _attribute(self, word: Word, noun: Form) -> Form | None:
        features = only(noun.features, ["Case", "Number", *INHERENT])
        forms = filter(is_attribute, self._paradigms.readings(fold(word.text)))
        return next((form for form in forms if form.fits(features)), None)

    def _follows(self, words: Sequence[Word], index: int, noun: Form) -> bool:
        """Whether an adjective after the head is the head's, as in "dysk twardy"."""
        following = words[index + 1 : index + 2]
        is_next_nouns = any(
            self._attribute(words[index], self._reading(word)) for word in following if word.kind == NOUN
        )
        return not is_next_nouns and self._attribute(words[index], noun) is not None

    def _is_complement(self, words: Sequence[Word]) -> bool:
        """Whether the words can follow a head: its genitives and names, up to any preposition."""
        for word in words:
            if word.kind == PREPOSITION:
                break
            cases = {form.features.get("Case", "Gen") for form in self._paradigms.readings(fold(word.text))}
            if "Gen" not in cases:
                return False
        return True

    def _lemma(self, word: Word) -> str:
        if word.kind == NOUN:
            return self._reading(word).lemma
        return next((form.lemma for form in self._paradigms.readings(fold(word.text))), fold(word.text))


def _classes(form: Form) -> str:
    if is_attribute(form):
        return ADJECTIVE + NOUN + VERB * (form.pos == "VERB")
    return {"NOUN": NOUN, "PROPN": NOUN, "ADJ": ADJECTIVE, "VERB": VERB}.get(form.pos, "")
