"""Paradigms from a dictionary, extended to compounds and, by guessing, to words that it lacks."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache

from redraft.languages.agreement.paradigms import Features, Form, only
from redraft.languages.slavic.tables import Tables

NOUNS = ("NOUN", "PROPN")
INHERENT = ("Gender", "Animacy")
AGREEING = ("Case", "Number", *INHERENT)

_SHORTEST_BASE = 4
_SHORTEST_STEM = 2
_LONGEST_WORD = 50


def kind_of(form: Form) -> dict[str, str]:
    """What stays the same when a word changes to agree: a short passive participle remains one."""
    return {name: value for name, value in form.features.items() if name not in (*AGREEING, "NumGov")}


def is_adjectival(form: Form) -> bool:
    return form.pos == "ADJ" or form.features.get("VerbForm") == "Part"


def is_attribute(form: Form) -> bool:
    return is_adjectival(form) and "Case" in form.features


def is_infinitive(form: Form) -> bool:
    return form.features.get("VerbForm") == "Inf"


def as_noun(adjective: Form) -> Form:
    """An adjective that stands for a noun, as "переменная" does."""
    features = {"Animacy": "Inan", **only(adjective.features, AGREEING)}
    return replace(adjective, pos="NOUN", features=features, origin=adjective)


def indeclinable(word: str, inherent: Features) -> Form:
    return Form(word, word, "NOUN", inherent)


class SlavicParadigms(ABC):
    def __init__(self, tables: Tables) -> None:
        self.tables = tables
        self._cached_readings = lru_cache(maxsize=20_000)(self._readings)
        self.forms_of = lru_cache(maxsize=1_000)(self._forms_of)

    @abstractmethod
    def known_readings(self, word: str) -> list[Form]:
        """Those that the dictionary has."""

    @abstractmethod
    def known_forms(self, lemma: str) -> list[Form]:
        """All forms of all words with this lemma that the dictionary has, the usual variants first."""

    @abstractmethod
    def is_transitive(self, lemma: str) -> bool: ...

    @abstractmethod
    def verbal_nouns(self, lemma: str) -> list[str]:
        """The lemmas of the nouns that name what a verb does, the most regular first."""

    def aspect_of_noun(self, lemma: str) -> str | None:
        """For a language whose verbal nouns keep their verb's aspect."""
        return None

    def derived(self, lemma: str, table: str, pos: str) -> list[Form]:
        """The dictionary's words that a table of endings makes of the lemma."""
        rules = sorted(self.tables[table].items(), key=lambda rule: -len(rule[0]))
        words = (lemma.removesuffix(old) + new for old, news in rules if lemma.endswith(old) for new in news)
        return [
            form
            for word in map(self.plain, words)
            for form in self.known_readings(word)
            if form.pos == pos and self.plain(form.lemma) == word
        ]

    def plain(self, word: str) -> str:
        """Without the differences in spelling that are the writer's choice."""
        return word

    def readings(self, word: str) -> Sequence[Form]:
        return self._cached_readings(word)

    def paradigm(self, form: Form) -> Sequence[Form]:
        if form.pos in NOUNS and "Case" not in form.features:
            return [form]
        if isinstance(form.origin, Form):
            inherent = only(form.features, INHERENT)
            return [as_noun(one) for one in self.same_kind(form.origin) if one.fits(inherent)]
        lexical = only(form.features, INHERENT if form.pos in NOUNS else ["Aspect"])
        return [other for other in self.forms_of(form.lemma) if other.pos == form.pos and other.fits(lexical)]

    def same_kind(self, form: Form) -> list[Form]:
        kind = kind_of(form)
        return [other for other in self.paradigm(form) if kind_of(other) == kind]

    def agreeing(self, form: Form, features: Features) -> Form | None:
        """The word with these features. It keeps its spelling if that has them too."""
        fitting = [other for other in self.same_kind(form) if other.fits(features)]
        return next((other for other in fitting if other.text == form.text), fitting[0] if fitting else None)

    def _readings(self, word: str) -> list[Form]:
        if word[:1].isdigit() and word[-1].isdigit():
            return [Form(word, word, "NUM")]
        if not word[-1:].isalnum():
            return [Form(word, word, "PUNCT")]
        if len(word) > _LONGEST_WORD:
            return [Form(word, word, "X", is_guess=True)]
        found = self.known_readings(word) or self._readings_among(word, self._compound_lemmas(word))
        return found or [*self.guessed_readings(word), Form(word, word, "X", is_guess=True)]

    def guessed_readings(self, word: str) -> list[Form]:
        lemmas = (
            word[: len(word) - len(suffix)] + ending
            for suffix, ending in self._model_suffixes
            if word.endswith(suffix) and len(word) - len(suffix) >= _SHORTEST_STEM
        )
        return self._readings_among(word, lemmas)

    def _readings_among(self, word: str, lemmas: Iterator[str]) -> list[Form]:
        spelling = self.plain(word)
        forms = (form for lemma in dict.fromkeys(lemmas) for form in self.forms_of(lemma))
        return [form for form in forms if self.plain(form.text) == spelling]

    def _forms_of(self, lemma: str) -> list[Form]:
        return self.known_forms(lemma) or self._compound_forms(lemma) or self._guessed_forms(lemma)

    # Compounds

    def _split(self, word: str) -> Iterator[tuple[str, str]]:
        """Into what does not inflect, and a word that may be known."""
        first, hyphen, last = word.rpartition("-")
        if hyphen:
            yield first + hyphen, last
            return
        for prefix in self.tables["words"]["prefixes"]:
            if word.startswith(prefix) and len(word) - len(prefix) >= _SHORTEST_BASE:
                yield prefix, word[len(prefix) :]

    def _compound_lemmas(self, word: str) -> Iterator[str]:
        for prefix, base in self._split(word):
            for form in self.known_readings(base):
                yield prefix + form.lemma
                if prefix.endswith("-"):
                    yield from (f"{first.lemma}-{form.lemma}" for first in self.known_readings(prefix[:-1]))

    def _compound_forms(self, lemma: str) -> list[Form]:
        for prefix, base in self._split(lemma):
            # One or two letters after a hyphen are an ending, as in "PDF-a".
            forms = [form for form in self.known_forms(base) if len(base) > 2 and form.pos in (*NOUNS, "ADJ", "VERB")]
            if forms and prefix.endswith("-") and self.is_apposition(prefix[:-1], base):
                return list(self._declined_together(lemma, prefix[:-1], forms))
            if forms:
                return [replace(form, text=prefix + form.text, lemma=lemma) for form in forms]
        return []

    def is_apposition(self, first: str, last: str) -> bool:
        """Whether both parts decline, as in "страна-участник", or only the last, as in "бизнес-процесс"."""
        firsts, lasts = ([form for form in self.known_forms(part) if form.pos == "NOUN"] for part in (first, last))
        if not lasts or len({form.text for form in firsts}) < 2 or first in self.tables.words("invariable_first_parts"):
            return False
        names_a_role = last in self.tables.words("roles") or lasts[0].features.get("Animacy") in ("Anim", "Hum")
        return names_a_role or firsts[0].features.get("Gender") != "Masc"

    def _declined_together(self, lemma: str, first: str, lasts: Sequence[Form]) -> Iterator[Form]:
        for head in self.known_forms(first):
            wanted = only(head.features, ("Case", "Number"))
            if head.pos == "NOUN" and (last := next((form for form in lasts if form.fits(wanted)), None)):
                yield replace(head, text=f"{head.text}-{last.text}", lemma=lemma)

    # Guesses

    @cached_property
    def _model_suffixes(self) -> list[tuple[str, str]]:
        """Each ending that a form may have, with that of its lemma."""
        pairs = (
            (form.text[len(model) - len(ending) :], ending)
            for ending, models in self.tables["models"].items()
            for model in models
            for form in self._model_forms(model, ending)
        )
        return list(dict.fromkeys(pairs))

    def _model_forms(self, model: str, ending: str) -> list[Form]:
        return [form for form in self.known_forms(model) if form.text.startswith(model.removesuffix(ending))]

    def _guessed_forms(self, lemma: str) -> list[Form]:
        """An unknown word inflects like the model words that end as it does."""
        ending = max((one for one in self.tables["models"] if lemma.endswith(one)), key=len, default=None)
        if ending is None:
            return []
        stem = lemma.removesuffix(ending)
        return [
            Form(stem + form.text[len(model) - len(ending) :], lemma, form.pos, form.features, is_guess=True)
            for model in self.tables["models"][ending]
            for form in self._model_forms(model, ending)
        ]
