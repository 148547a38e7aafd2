"""The forms of nouns and adjectives, and the gender of nouns."""

from typing import NamedTuple

from redraft.languages.agreement.paradigms import Form
from redraft.languages.agreement.tables import Tables
from redraft.languages.romance.endings import row_for, with_endings
from redraft.languages.romance.lexicon import EITHER, FEMININE, MASCULINE, PLURAL_ONLY, UNCONFIRMED, Lexicon

# The order of the cells in every table of words that agree.
CELLS = [{"Gender": gender, "Number": number} for number in ("Sing", "Plur") for gender in ("Masc", "Fem")]
GENDERS = {MASCULINE: "Masc", FEMININE: "Fem"}
# In nats: an ending that tells the gender, and one that only suggests it.
_BY_SURE_ENDING, _BY_UNSURE_ENDING = 0.02, 0.5


class NounGender(NamedTuple):
    """`value` is None for a noun that has either."""

    value: str | None
    doubt: float = 0.0


class Declension:
    def __init__(self, tables: Tables, lexicon: Lexicon) -> None:
        self._tables, self._lexicon = tables, lexicon
        self._listed = dict.fromkeys(tables.words("masculine") | tables.words("persons"), "Masc")
        self._listed |= dict.fromkeys(tables.words("feminine"), "Fem")
        self._gender_endings = {ending: [key] for key, endings in tables["gender"].items() for ending in endings}

    def is_noun(self, lemma: str) -> bool:
        return lemma in self._lexicon.nouns or lemma in self._listed or lemma in self._tables["two genders"]

    def gender(self, lemma: str) -> NounGender:
        label = self._lexicon.nouns.get(lemma, ("", ""))[0]
        if lemma in self._tables["two genders"]:
            return NounGender(None)
        if lemma in self._tables.words("persons") and self.feminines(lemma)[0] == lemma:
            return NounGender(None)
        if lemma in self._listed:
            return NounGender(self._listed[lemma])
        if label in (MASCULINE, FEMININE, EITHER):
            return NounGender(GENDERS.get(label))
        if "-" in lemma.strip("-"):
            first, last = lemma.split("-", 1)
            return NounGender(self.gender(first if self._leads(first) else last).value, _BY_UNSURE_ENDING)
        bases = (lemma.removeprefix(prefix) for prefix in self._tables["words"]["prefixes"] if len(prefix) > 2)
        if base := next((base for base in bases if 3 < len(base) < len(lemma) and base in self._listed), None):
            return self.gender(base)
        return self.gender_by_ending(lemma)

    def gender_by_ending(self, lemma: str) -> NounGender:
        row = row_for(self._gender_endings, lemma)
        label, _, remark = row.cells[0].partition(" ") if row else (MASCULINE, "", "mostly")
        return NounGender(GENDERS.get(label), _BY_UNSURE_ENDING if remark else _BY_SURE_ENDING)

    def plurals(self, word: str, gender: str | None) -> list[str]:
        """All that the rules allow, the usual one first."""
        if word in self._tables.words("invariable"):
            return [word]
        if "-" in word.strip("-"):
            first, last = word.split("-", 1)
            many_firsts, many_lasts = self.plurals(first, gender)[0], self.plurals(last, gender)[0]
            plurals = [f"{many_firsts}-{last}", f"{many_firsts}-{many_lasts}", f"{first}-{many_lasts}"]
            if not self._leads(first):
                return plurals[::-1]
            return [plurals[1], *plurals] if last in self._lexicon.adjectives else plurals
        has_own_rule = gender == "Fem" and row_for(self._tables["feminine plural"], word)
        return with_endings(self._tables["feminine plural" if has_own_rule else "plural"], word)

    def feminines(self, word: str) -> list[str]:
        return [word] if word in self._tables.words("invariable") else with_endings(self._tables["feminine"], word)

    def noun(self, lemma: str, gender: str | None) -> list[Form]:
        listed = self._lexicon.nouns.get(lemma, ("", UNCONFIRMED))[1]
        inherent = {"Gender": gender} if gender else {}
        if listed == PLURAL_ONLY or lemma in self._tables.words("plural only"):
            return [Form(lemma, lemma, "NOUN", {**inherent, "Number": "Plur"})]
        is_fixed = lemma in self._tables.words("invariable")
        plural = self.plurals(lemma, gender)[0] if is_fixed or listed in ("", UNCONFIRMED) else listed
        is_guess = listed == UNCONFIRMED and not (is_fixed and self.is_noun(lemma)) and lemma not in self._listed
        return [
            Form(lemma, lemma, "NOUN", {**inherent, "Number": "Sing"}, not self.is_noun(lemma)),
            Form(plural, lemma, "NOUN", {**inherent, "Number": "Plur"}, is_guess),
        ]

    def agreeing(self, lemma: str) -> list[str]:
        """An adjective's or a participle's spellings, in the order of `CELLS`."""
        listed = self._lexicon.adjectives.get(lemma)
        if listed and listed != UNCONFIRMED and lemma not in self._tables.words("invariable"):
            return [lemma, *listed.split("/")]
        feminine = self.feminines(lemma)[0]
        return [lemma, feminine, self.plurals(lemma, "Masc")[0], self.plurals(feminine, "Fem")[0]]

    def adjective(self, lemma: str, is_guess: bool) -> list[Form]:
        is_unconfirmed = self._lexicon.adjectives.get(lemma) == UNCONFIRMED
        return [
            Form(text, lemma, "ADJ", features, is_guess or (is_unconfirmed and text != lemma))
            for text, features in zip(self.agreeing(lemma), CELLS, strict=True)
        ]

    def _leads(self, first: str) -> bool:
        """Whether the first part of a word with a hyphen is its head."""
        return first in self._lexicon.nouns and first not in self._tables.words("prefixes") and len(first) > 2
