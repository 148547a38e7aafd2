"""The `Paradigms` of a Romance language. A word is read by making the forms of each lemma that it might have."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from redraft.languages.agreement.paradigms import Form
from redraft.languages.agreement.tables import Tables
from redraft.languages.romance.clitics import Clitics, Enclitics
from redraft.languages.romance.conjugation import Conjugation
from redraft.languages.romance.declension import CELLS, Declension
from redraft.languages.romance.lexicon import Lexicon

_LONGEST_WORD, _SHORTEST_GUESSED_VERB = 40, 5


class Host(NamedTuple):
    """A verb's form, and the pronouns that are written onto it."""

    verb: Form
    clitics: Clitics = ()


def rows_of(tables: Tables, section: str, pos: str) -> dict[str, list[Form]]:
    """The forms of a closed class, by lemma. In a cell "+" is a space, and "-" says that there is no such form."""
    return {
        lemma: [
            Form(cell.replace("+", " "), lemma, pos, features)
            for cell, features in zip(cells, CELLS, strict=True)
            if cell != "-"
        ]
        for lemma, cells in tables[section].items()
    }


class RomanceParadigms:
    def __init__(self, package: str, enclitics: Enclitics, lexicon: Lexicon | None = None) -> None:
        self.tables, self.enclitics = Tables(str(__package__), package), enclitics
        self.lexicon = lexicon or Lexicon.of(package)
        self.declension, self.conjugation = Declension(self.tables, self.lexicon), Conjugation(package)
        self._closed = {
            "DET": rows_of(self.tables, "determiners", "DET"),
            "PRON": rows_of(self.tables, "pronouns", "PRON"),
        }
        self.definite_article, self.of = next(iter(self.tables["determiners"])), self.tables["words"]["of"][0]
        self._shadowed = re.compile("|".join(self.tables.words("shadowed")))
        self._closed_readings: dict[str, list[Form]] = {}
        for form in (form for rows in self._closed.values() for row in rows.values() for form in row):
            self._closed_readings.setdefault(form.text, []).append(form)
        self.readings = lru_cache(maxsize=30_000)(self._readings)
        self.hosts = lru_cache(maxsize=5_000)(self._hosts)
        self.verb = lru_cache(maxsize=1_000)(self._verb)

    def paradigm(self, form: Form) -> Sequence[Form]:
        if form.pos in self._closed:
            return self._closed[form.pos][form.lemma]
        if form.pos == "VERB":
            return self.verb(form.lemma)
        if form.pos == "ADJ":
            return self.declension.adjective(form.lemma, form.is_guess and form.lemma not in self.lexicon.adjectives)
        if form.pos == "NOUN":
            return self.declension.noun(form.lemma, form.features.get("Gender"))
        return [form]

    def as_adjective(self, word: str) -> list[Form]:
        """The word's readings as an adjective. A participle is one too."""
        forms = []
        for form in self.readings(word):
            if form.pos == "ADJ":
                forms.append(form)
            elif form.features.get("VerbForm") == "Part":
                wanted = {**form.features, **CELLS[0]}
                lemma = next(other.text for other in self.paradigm(form) if other.features == wanted)
                cell = {name: form.features[name] for name in CELLS[0]}
                forms.append(Form(word, lemma, "ADJ", cell, form.is_guess))
        return forms

    def guessed_adjectives(self, word: str) -> list[Form]:
        endings, lemmas = tuple(self.tables.words("new adjectives")), dict.fromkeys(self.lexicon.possible_lemmas(word))
        likely = (lemma for lemma in lemmas if lemma.endswith(endings) and 2 < len(lemma) <= len(word) + 1)
        return [
            form for lemma in likely for form in self.declension.adjective(lemma, is_guess=True) if form.text == word
        ]

    def governed(self, infinitive: str) -> list[str]:
        """The prepositions with which a verb takes its object."""
        return [preposition for preposition, verbs in self.tables["object with"].items() if infinitive in verbs]

    def is_known(self, word: str) -> bool:
        is_listed = word in self.lexicon.others or word in self.tables.words("function")
        return is_listed or any(not form.is_guess for form in self.readings(word))

    def may_be_verb(self, word: str) -> bool:
        """Whether the word is a known infinitive, or looks like that of a new verb."""
        if all(part in self.lexicon.stem_changes for part in word.split("-")):
            return True
        return len(word) >= _SHORTEST_GUESSED_VERB and word.endswith(tuple(self.tables.words("new verbs")))

    def _readings(self, word: str) -> Sequence[Form]:
        if not word[:1].isalpha() or len(word) > _LONGEST_WORD:
            return []
        found = [*self._closed_readings.get(word, ()), *self._listed_readings(word)]
        found += [replace(host.verb, text=word) for host in self._with_clitics(word, guessing=False)]
        if found or word in self.lexicon.others or word in self.tables.words("function"):
            return found
        guesses = [replace(host.verb, text=word) for host in self._with_clitics(word, guessing=True)]
        return [*self._guesses(word), *guesses]

    def _hosts(self, word: str) -> Sequence[Host]:
        """Each way to read the word as a verb."""
        bare = [Host(form) for form in self._verb_readings(word, guessing=False)]
        if known := [*bare, *self._with_clitics(word, guessing=False)]:
            return known
        bare = [Host(form) for form in self._verb_readings(word, guessing=True)]
        return [] if self.is_known(word) else [*bare, *self._with_clitics(word, guessing=True)]

    def _listed_readings(self, word: str) -> Iterator[Form]:
        forms: list[Form] = []
        for lemma in dict.fromkeys(self.lexicon.possible_lemmas(word)):
            if self.declension.is_noun(lemma):
                forms += self.declension.noun(lemma, self.declension.gender(lemma).value)
            if lemma in self.lexicon.adjectives and not self._shadowed.fullmatch(lemma):
                forms += self.declension.adjective(lemma, is_guess=False)
            if lemma in self.lexicon.stem_changes:
                forms += self.verb(lemma)
        return (form for form in forms if form.text == word)

    def _guesses(self, word: str) -> Iterator[Form]:
        forms: list[Form] = []
        for lemma in dict.fromkeys(self.lexicon.possible_lemmas(word)):
            if len(lemma) > 2 and len(lemma) <= len(word) + 1:
                forms += self.declension.noun(lemma, self.declension.gender(lemma).value)
        yield from (form for form in forms if form.text == word)
        yield from self.guessed_adjectives(word)
        yield from self._verb_readings(word, guessing=True)

    def _verb_readings(self, word: str, *, guessing: bool) -> Iterator[Form]:
        for lemma in dict.fromkeys(self.lexicon.possible_lemmas(word)):
            if self.may_be_verb(lemma) if guessing else lemma in self.lexicon.stem_changes:
                yield from (form for form in self.verb(lemma) if form.text == word)

    def _with_clitics(self, word: str, *, guessing: bool) -> Iterator[Host]:
        for text, clitics in self.enclitics.splits(word):
            for form in self._verb_readings(text, guessing=guessing):
                if self.enclitics.attached(form, clitics) == word:
                    yield Host(form, clitics)

    def _verb(self, infinitive: str) -> Sequence[Form]:
        if "-" in infinitive and infinitive not in self.lexicon.stem_changes:
            first, last = infinitive.split("-", 1)
            if first in self.lexicon.stem_changes:
                return self._double_verb(infinitive, self.verb(first), self.verb(last))
        stem_change = self.lexicon.stem_changes.get(infinitive)
        is_guess, forms = stem_change is None, []
        if stem_change is None:
            stem_change = self.conjugation.usual_stem_change(infinitive)
        for text, features in self.conjugation.forms(infinitive, stem_change):
            if features["VerbForm"] == "Part":
                spellings = zip(self.declension.agreeing(text), CELLS, strict=True)
                forms += [Form(one, infinitive, "VERB", {**features, **cell}, is_guess) for one, cell in spellings]
            else:
                forms.append(Form(text, infinitive, "VERB", features, is_guess))
        return forms

    @staticmethod
    def _double_verb(infinitive: str, firsts: Sequence[Form], lasts: Sequence[Form]) -> list[Form]:
        """Both parts of "copier-coller" inflect."""
        return [
            Form(f"{first.text}-{last.text}", infinitive, "VERB", first.features, first.is_guess or last.is_guess)
            for first in firsts
            for last in lasts
            if first.features == last.features
        ]
