"""The readings and forms of any word, whether the dictionary has it or not."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from rapidfuzz.distance import Prefix

from redraft.languages.agreement.paradigms import Features, Form, only
from redraft.languages.slavic.lexicon.dictionary import Dictionary
from redraft.languages.slavic.lexicon.forms import FOREIGN, INHERENT, NOUNS, as_noun, kind_of
from redraft.languages.slavic.lexicon.unknown_words import Compounds, Guesses

_LONGEST_WORD = 50


class SlavicParadigms:
    def __init__(self, dictionary: Dictionary) -> None:
        self.dictionary, self.tables, self.plain = dictionary, dictionary.tables, dictionary.plain
        self._compounds, self._guesses = Compounds(dictionary), Guesses(dictionary)
        self._cached_readings = lru_cache(maxsize=20_000)(self._readings)
        self._same_kind = lru_cache(maxsize=2_000)(self._same_kind_as)
        self.forms_of = lru_cache(maxsize=1_000)(self._forms_of)

    def readings(self, word: str) -> Sequence[Form]:
        return self._cached_readings(word)

    def knows(self, word: str) -> bool:
        return any(not form.is_guess for form in self.readings(word))

    def paradigm(self, form: Form) -> Sequence[Form]:
        if form.pos in NOUNS and "Case" not in form.features:
            return [form]
        if isinstance(form.origin, Form):
            inherent = only(form.features, INHERENT)
            return [as_noun(one) for one in self.with_features(form.origin, inherent)]
        lexical = only(form.features, INHERENT if form.pos in NOUNS else ["Aspect"])
        return [other for other in self.forms_of(form.lemma) if other.pos == form.pos and other.fits(lexical)]

    def with_features(self, form: Form, features: Features) -> list[Form]:
        """The forms of the same word and the same kind that have these features, the usual variant first."""
        return [other for other in self._same_kind(form) if other.fits(features)]

    def agreeing(self, form: Form, features: Features) -> Form | None:
        """A word of the draft with these features. It keeps its variant: "otwarty" does not become "otworzona"."""

        def likeness(other: Form) -> tuple[bool, int]:
            return other.text == form.text, Prefix.similarity(other.text, form.text)

        return max(self.with_features(form, features), key=likeness, default=None)

    def declines_like_adjective(self, noun: Form) -> bool:
        """As "рабочий" and "zmienna" do."""
        plurals = self.with_features(noun, {"Case": "Ins", "Number": "Plur"})
        return any(self.tables.ends(form.text, "instrumental_plurals_of_adjectives") for form in plurals)

    def _same_kind_as(self, form: Form) -> list[Form]:
        kind = kind_of(form)
        return [other for other in self.paradigm(form) if kind_of(other) == kind]

    def _readings(self, word: str) -> list[Form]:
        if word[:1].isdigit() and word[-1].isdigit():
            return [Form(word, word, "NUM")]
        if not word[-1:].isalnum():
            return [Form(word, word, "PUNCT")]
        foreign = Form(word, word, FOREIGN, is_guess=True)
        if len(word) > _LONGEST_WORD:
            return [foreign]
        loanwords = (lemma for lemma in self.tables["words"]["loanwords"] if word.startswith(lemma[:-2]))
        return (
            self._spelled_so(word, loanwords)
            or self.dictionary.readings(word)
            or self._spelled_so(word, self._compounds.lemmas(word))
            or [*self._spelled_so(word, self._guesses.lemmas(word)), foreign]
        )

    def _spelled_so(self, word: str, lemmas: Iterable[str]) -> list[Form]:
        spelling = self.plain(word)
        forms = (form for lemma in dict.fromkeys(lemmas) for form in self.forms_of(lemma))
        return [form for form in forms if self.plain(form.text) == spelling]

    def _forms_of(self, lemma: str) -> list[Form]:
        return self.dictionary.forms(lemma) or self._compounds.forms(lemma) or self._guesses.forms(lemma)
