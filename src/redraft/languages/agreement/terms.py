"""A glossary entry's target as words that inflect."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from redraft.core.words import fold, has_inner_capital
from redraft.languages.agreement.paradigms import Features, Form, Paradigms, inflected, only


class Spelled(NamedTuple):
    text: str
    guessed: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class InflectingTerm:
    """One way to read a target. `words` are as the glossary spells them, and `head` is the reading of one of them.

    `followers` has, by their indices, the words that agree with the head: the first of "жёсткий диск", and none of
    "copia de seguridad". `plural` is the glossary's own, of the whole term. `doubt` is in nats.
    """

    words: Sequence[str]
    head_index: int
    head: Form
    followers: Mapping[int, Form] = field(default_factory=dict)
    plural: str | None = None
    doubt: float = 0.0

    def spelled(self, paradigms: Paradigms, features: Features, agreeing: Sequence[str]) -> Spelled | None:
        """None if the term has no such form. The followers take the features that are named in `agreeing`."""
        if self.plural and features.get("Number") == "Plur" and features.get("Case", "Nom") == "Nom":
            return Spelled(self.plural)
        words, guessed = list(self.words), []
        for index, form in {self.head_index: self.head, **self.followers}.items():
            new = inflected(paradigms, form, features if index == self.head_index else only(features, agreeing))
            if new is None:
                return None
            words[index] = with_capitals_of(words[index], new.text)
            if new.is_guess and new.text != form.text:
                guessed.append(words[index])
        return Spelled(" ".join(words), tuple(guessed))


def attributes_of(
    paradigms: Paradigms, words: Sequence[str], indices: Iterable[int], features: Features
) -> dict[int, Form]:
    """The followers of a target's head: the words at these indices, up to the first that is no adjective of its."""
    attributes = {}
    for index in indices:
        readings = (form for form in paradigms.readings(fold(words[index])) if form.fits(features))
        form = next((form for form in readings if form.pos == "ADJ" or form.features.get("VerbForm") == "Part"), None)
        if form is None:
            break
        attributes[index] = form
    return attributes


def with_capitals_of(spelling: str, form: str) -> str:
    """A lower-case form with the capitals of another form of its word: "PDF" makes "PDFs" of "pdfs"."""
    if not has_inner_capital(spelling):
        return form[:1].upper() + form[1:] if spelling[:1].isupper() else form
    return "".join(letter.upper() if spelling[at : at + 1].isupper() else letter for at, letter in enumerate(form))
