"""Pronouns that are written onto the end of a verb."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence

from redraft.languages.agreement.paradigms import Form

Clitics = tuple[str, ...]


class Enclitics(ABC):
    # Enough to spell every word by which a verb with its pronouns may begin.
    usual: Sequence[Clitics] = ()

    @abstractmethod
    def attached(self, verb: Form, clitics: Clitics) -> str | None:
        """None if this form takes no pronouns at its end."""

    @abstractmethod
    def splits(self, word: str) -> Iterator[tuple[str, Clitics]]:
        """The ways in which the word might be a verb and its pronouns. The caller checks them."""

    def completed(self, word: str) -> str:
        """The word with a pronoun, if it is a verb's form that only stands before one."""
        return word

    def follow(self, verb: Form, is_command: bool, is_drawn_forward: bool) -> bool:
        """Whether a new pronoun goes after the verb. A negation, for one, draws it forward."""
        return verb.features["VerbForm"] in ("Inf", "Ger") or (is_command and not is_drawn_forward)


def suffix_splits(word: str, sequences: Sequence[Clitics]) -> Iterator[tuple[str, Clitics]]:
    for clitics in sequences:
        if word.endswith(suffix := "".join(clitics)) and word != suffix:
            yield word.removesuffix(suffix), clitics
