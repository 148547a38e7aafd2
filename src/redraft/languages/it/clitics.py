"""Pronouns on the end of an Italian verb: "salvarlo", "salvalo", "fallo"."""

import re
from collections.abc import Iterator

from redraft.languages.agreement.paradigms import Form
from redraft.languages.romance.clitics import Clitics, Enclitics, suffix_splits

_OBJECTS = ("lo", "la", "li", "le", "ne")
_OTHERS = ("si", "mi", "ti", "ci", "vi", "gli")
# These double the pronoun's consonant.
_SHORT_COMMANDS = {"fai": "fa", "dai": "da", "stai": "sta", "vai": "va", "di'": "di"}


class ItalianEnclitics(Enclitics):
    usual = (
        *((one,) for one in (*_OBJECTS, *_OTHERS)),
        *((first, last) for first in ("se", "me", "te", "ce", "ve", "glie") for last in _OBJECTS),
    )

    def attached(self, verb: Form, clitics: Clitics) -> str | None:
        suffix = "".join(clitics)
        if verb.features["VerbForm"] == "Inf":
            return re.sub("r?re$", "r", verb.text) + suffix
        if verb.features["VerbForm"] != "Ger" and verb.features.get("Mood") != "Imp":
            return None
        if short := _SHORT_COMMANDS.get(verb.text):
            return short + ("" if suffix.startswith("gli") else suffix[0]) + suffix
        return verb.text + suffix

    def splits(self, word: str) -> Iterator[tuple[str, Clitics]]:
        for rest, clitics in suffix_splits(word, self.usual):
            commands = [full for full, short in _SHORT_COMMANDS.items() if short in (rest, rest[:-1])]
            for verb in (rest + "e", rest + "re") if rest.endswith("r") else (rest, *commands):
                yield verb, clitics

    def follow(self, verb: Form, is_command: bool, is_drawn_forward: bool) -> bool:
        return verb.features["VerbForm"] in ("Inf", "Ger") or verb.features.get("Mood") == "Imp"
