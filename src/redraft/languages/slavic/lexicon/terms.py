"""A glossary's target as words that inflect."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import takewhile

from redraft.core.words import fold, has_inner_capital
from redraft.languages.agreement.paradigms import Features, Form
from redraft.languages.agreement.terms import InflectingTerm
from redraft.languages.slavic.lexicon.forms import FOREIGN, has, is_attribute
from redraft.languages.slavic.lexicon.paradigms import SlavicParadigms

NOMINATIVE = {"Case": "Nom"}


@dataclass(frozen=True, slots=True)
class Term(InflectingTerm):
    """`inherent` is what other words agree with, which the glossary may set against the dictionary.

    `animacies` has those of all its readings: an "оператор" is a person or a thing. The `words` of a reflexive verb
    lack its particle, whose place the sentence decides.
    """

    inherent: Features = field(default_factory=dict)
    animacies: frozenset[str | None] = frozenset()
    is_reflexive: bool = False

    @property
    def is_plural(self) -> bool:
        """As it is entered."""
        return has(self.head, "Number", "Plur")


@dataclass(frozen=True, slots=True)
class TermWord:
    """A word of a target as the glossary spells it."""

    text: str
    readings: Sequence[Form]

    @property
    def is_known(self) -> bool:
        return any(not form.is_guess for form in self.readings)

    @property
    def is_foreign(self) -> bool:
        """An acronym, a name such as "PowerPoint", or a word that no model fits."""
        return has_inner_capital(self.text.rpartition("-")[2]) or all(form.pos == FOREIGN for form in self.readings)

    @property
    def may_be_genitive(self) -> bool:
        return any(form.pos == "NOUN" and has(form, "Case", "Gen") for form in self.readings)

    def may_be(self, *parts_of_speech: str) -> bool:
        return any(form.pos in parts_of_speech for form in self.readings)

    def attributes(self, features: Features = NOMINATIVE) -> list[Form]:
        return [form for form in self.readings if is_attribute(form) and form.fits(features)]


def opening_of(words: Sequence[str], paradigms: SlavicParadigms) -> list[TermWord]:
    """The words before the first preposition. The rest never changes."""
    opening = takewhile(lambda word: fold(word) not in paradigms.tables["prepositions"] or word.isupper(), words)
    return [TermWord(word, paradigms.readings(fold(word))) for word in opening]
