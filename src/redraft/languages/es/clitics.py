"""Pronouns on the end of a Spanish verb, which keeps its stress: "borra" and "lo" make "bórralo"."""

import re
from collections.abc import Iterator

from redraft.languages.agreement.paradigms import Form
from redraft.languages.romance.clitics import Clitics, Enclitics, suffix_splits

_OBJECTS = ("lo", "la", "los", "las")
_OTHERS = ("se", "me", "te", "nos", "os", "le", "les")
_PLAIN, _ACCENTED = str.maketrans("áéíóú", "aeiou"), str.maketrans("aeiou", "áéíóú")
# The vowels of one syllable. The group is the one that can bear the stress.
_NUCLEUS = re.compile("[iuü]*([aeoáéó])[iu]?|[iuü]?([iuíú])")
_HIATUS = re.compile("[aeo]h?[íú]|[íú][aeo]")


class SpanishEnclitics(Enclitics):
    usual = (
        *((one,) for one in (*_OBJECTS, *_OTHERS)),
        *((first, last) for first in ("se", "me", "te", "nos") for last in _OBJECTS),
    )

    def attached(self, verb: Form, clitics: Clitics) -> str | None:
        mood, tense = verb.features.get("Mood"), verb.features.get("Tense")
        if verb.features["VerbForm"] not in ("Inf", "Ger") and not (mood in ("Imp", "Sub") and tense == "Pres"):
            return None
        text, nuclei = verb.text, list(_NUCLEUS.finditer(verb.text))
        if not nuclei:
            return None
        by_rule = max(len(nuclei) - (2 if text[-1] in "aeiouns" else 1), 0)
        stressed = next((at for at, one in enumerate(nuclei) if one[0] != one[0].translate(_PLAIN)), by_rule)
        if not _HIATUS.search(text):
            text = text.translate(_PLAIN)
        if len(nuclei) - stressed + len(clitics) > 2:
            at = nuclei[stressed].start(nuclei[stressed].lastindex or 0)
            text = text[:at] + text[at].translate(_ACCENTED) + text[at + 1 :]
        if (text.endswith("mos") and clitics[0] in ("nos", "se")) or (text.endswith("d") and clitics[0] == "os"):
            text = text[:-1]
        return text + "".join(clitics)

    def splits(self, word: str) -> Iterator[tuple[str, Clitics]]:
        for rest, clitics in suffix_splits(word, self.usual):
            # "Mantén" and "dé" lose their accents before a pronoun.
            with_accent = re.sub("[eo](?=n?$)", lambda match: match[0].translate(_ACCENTED), rest)
            for verb in dict.fromkeys([rest, rest.translate(_PLAIN), rest.translate(_PLAIN) + "s", with_accent]):
                yield verb, clitics
