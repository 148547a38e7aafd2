"""Word forms with their features, in the terms of Universal Dependencies."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Protocol

Features = Mapping[str, str]


@dataclass(frozen=True, slots=True)
class Form:
    """One way to read a lower-case word. A feature that it lacks fits any value: "verde" has no `Gender`.

    The `text` may be several words: "de la" is the feminine of "del". `is_guess` says that it comes from a rule, and
    that no dictionary confirms it. `origin` is for the `Paradigms` that made it.
    """

    text: str
    lemma: str
    pos: str
    features: Features = field(default_factory=dict, hash=False)
    is_guess: bool = False
    origin: object = field(default=None, compare=False)

    def fits(self, features: Features) -> bool:
        return all(self.features.get(name, value) == value for name, value in features.items())


class Paradigms(Protocol):
    def readings(self, word: str) -> Sequence[Form]:
        """Each way to read a lower-case word, the likeliest first. Those of an unknown word are guesses."""

    def paradigm(self, form: Form) -> Sequence[Form]:
        """All forms of the same word, the usual variant first."""


def inflected(paradigms: Paradigms, form: Form, wanted: Features) -> Form | None:
    """The form of the same word that has the wanted features, and is otherwise the most like it."""

    def likeness(other: Form) -> tuple[int, int, bool]:
        kept = {**form.features, **wanted}
        same = sum(kept.get(name) == value for name, value in other.features.items())
        return same - len(other.features), same, other.text == form.text

    return max((other for other in paradigms.paradigm(form) if other.fits(wanted)), key=likeness, default=None)


def only(features: Features, names: Iterable[str]) -> dict[str, str]:
    return {name: features[name] for name in names if name in features}
