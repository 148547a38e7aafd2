"""The forms of one German noun."""

import re
from dataclasses import dataclass, replace

from redraft.core.entries import Gender
from redraft.languages.de.declension import ADJECTIVE_ENDINGS, Case, CaseForm, F
from redraft.languages.de.spelling import swiss


@dataclass(frozen=True, slots=True)
class Noun:
    """A paradigm in lower case. Without a gender the noun has only a plural.

    `oblique` is the accusative and dative singular, which differs from the lemma in weak nouns ("den Kunden").
    An adjectival noun ("der Angestellte") has its stem as lemma and takes an adjective's endings.
    The forms of one that `is_guess` come from a rule.
    """

    lemma: str
    gender: Gender | None
    genitives: tuple[str, ...] = ()
    oblique: str = ""
    plurals: tuple[str, ...] = ()
    modifier: str = ""
    adjectival: bool = False
    is_guess: bool = False

    def forms(self, slot: CaseForm, adjective_ending: str = "e") -> tuple[str, ...]:
        """The forms that fit the slot, the usual one first."""
        if slot.gender not in (None, self.gender):
            return ()
        if self.adjectival:
            return (self.lemma + adjective_ending,)
        if slot.gender is None:
            dative = slot.case is Case.DATIVE
            return tuple(form + "n" if dative and re.search("e[lr]?$", form) else form for form in self.plurals)
        if slot.case is Case.GENITIVE:
            return self.genitives or (self.lemma,)
        return (self.lemma if slot.case is Case.NOMINATIVE else self.oblique or self.lemma,)

    def all_forms(self) -> set[str]:
        if self.adjectival:
            return {self.lemma + ending for ending in ADJECTIVE_ENDINGS}
        singulars = (self.lemma, self.oblique or self.lemma, *self.genitives) if self.gender else ()
        return {*singulars, *self.plurals, *self.forms(CaseForm(Case.DATIVE, None))}

    def prefixed(self, prefix: str) -> "Noun":
        return replace(
            self,
            lemma=prefix + self.lemma,
            genitives=tuple(prefix + form for form in sorted(self.genitives, key=lambda form: form.endswith("es"))),
            oblique=self.oblique and prefix + self.oblique,
            plurals=tuple(prefix + form for form in self.plurals),
            modifier=self.modifier and prefix + self.modifier,
        )

    def in_swiss_spelling(self) -> "Noun":
        return replace(
            self,
            lemma=swiss(self.lemma),
            genitives=tuple(map(swiss, self.genitives)),
            oblique=swiss(self.oblique),
            plurals=tuple(map(swiss, self.plurals)),
            modifier=swiss(self.modifier),
        )


def regular(lemma: str, gender: Gender, plural: str | None = None) -> Noun:
    """A noun that no lexicon lists, declined like a loan word."""
    with_s = lemma if lemma.endswith(("s", "x", "z", "ß")) else lemma + "s"
    with_s = lemma + "es" if lemma.endswith(("ch", "sh")) else with_s
    plural = plural or (lemma if lemma.endswith("er") else with_s)
    return Noun(lemma, gender, (lemma,) if gender is F else (with_s, lemma), plurals=(plural,), is_guess=True)


def invariable(lemma: str, gender: Gender) -> Noun:
    return Noun(lemma, gender, plurals=(lemma,))
