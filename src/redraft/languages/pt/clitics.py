"""Pronouns after a Portuguese verb, or inside it: "guarde-o", "guardá-lo", "guardam-no", "guardar-se-á"."""

import re
from collections.abc import Iterator

from redraft.languages.agreement.paradigms import Form
from redraft.languages.romance.clitics import Clitics, Enclitics
from redraft.languages.romance.endings import with_endings

_OBJECTS = ("o", "a", "os", "as")
_OTHERS = ("se", "me", "te", "nos", "vos", "lhe", "lhes")
# What becomes of a verb's end before "-lo".
_BEFORE_L = {"ar": "á", "er": "ê", "or": "ô", "ôr": "ô", "ir": "i", "air": "aí", "uir": "uí", "guir": "gui"}
_BEFORE_L |= {"az": "á", "ez": "ê", "iz": "i", "uz": "u", "os": "o", "as": "a", "es": "e", "is": "i"}
_SHORTENING = {ending: [short] for ending, short in _BEFORE_L.items()}
_FUTURE = re.compile("(.*r)(ei|ás|á|emos|eis|ão|ia|ias|íamos|íeis|iam)")


class PortugueseEnclitics(Enclitics):
    usual = (("o",), ("nos",))

    def attached(self, verb: Form, clitics: Clitics) -> str | None:
        if verb.features["VerbForm"] == "Part":
            return None
        is_future = (verb.features.get("Mood"), verb.features.get("Tense")) in (("Ind", "Fut"), ("Cnd", "Pres"))
        match = _FUTURE.fullmatch(verb.text) if is_future else None
        text, *tail = match.groups() if match else (verb.text,)
        pronoun = clitics[0]
        if pronoun in _OBJECTS and text.endswith(("r", "s", "z")):
            text, pronoun = with_endings(_SHORTENING, text)[0], f"l{pronoun}"
        elif pronoun in _OBJECTS and text.endswith(("m", "ão", "õe")):
            pronoun = f"n{pronoun}"
        elif pronoun == "nos" and text.endswith("mos"):
            text = text[:-1]
        return "-".join([text, pronoun, *clitics[1:], *tail])

    def splits(self, word: str) -> Iterator[tuple[str, Clitics]]:
        if "-" not in word:
            return
        rest, written, *tail = word.split("-")
        whole = [rest.removesuffix(short) + ending for ending, short in _BEFORE_L.items() if rest.endswith(short)]
        for pronoun in (written[1:], written):
            if pronoun in _OBJECTS or pronoun in _OTHERS:
                for verb in dict.fromkeys([rest, *whole]):
                    yield verb + "".join(tail), (pronoun,)

    def completed(self, word: str) -> str:
        return f"{word}-lo" if word.endswith(("á", "ê", "í", "ô")) else word

    def follow(self, verb: Form, is_command: bool, is_drawn_forward: bool) -> bool:
        # Brazil also allows the pronoun before the verb; after it is right in both countries.
        return not is_drawn_forward
