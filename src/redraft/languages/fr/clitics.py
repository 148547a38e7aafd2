"""Pronouns after a French verb and a hyphen: "enregistrez-le", "existe-t-il"."""

from collections.abc import Iterator

from redraft.languages.agreement.paradigms import Form
from redraft.languages.romance.clitics import Clitics, Enclitics

_THIRD_PERSONS = frozenset("il elle on ils elles".split())
_PRONOUNS = _THIRD_PERSONS | frozenset("je tu nous vous ce le la les lui leur moi toi y en".split())


class FrenchEnclitics(Enclitics):
    usual = (("en",),)

    def attached(self, verb: Form, clitics: Clitics) -> str | None:
        if verb.features["VerbForm"] != "Fin":
            return None
        link = ""
        if verb.text.endswith(("a", "e", "c")) and clitics[0] in _THIRD_PERSONS:
            link = "-t"
        elif verb.text.endswith(("a", "e")) and clitics[0] in ("en", "y"):
            link = "s"
        return "-".join([verb.text + link, *("toi" if one == "te" else one for one in clitics)])

    def splits(self, word: str) -> Iterator[tuple[str, Clitics]]:
        verb, *clitics = word.replace("-t-", "-").split("-")
        if clitics and _PRONOUNS.issuperset(clitics):
            for text in dict.fromkeys([verb, verb.removesuffix("s")]):
                yield text, tuple(clitics)

    def follow(self, verb: Form, is_command: bool, is_drawn_forward: bool) -> bool:
        return verb.features.get("Mood") == "Imp" and not is_drawn_forward
