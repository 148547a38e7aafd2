"""The endings of German determiners and adjectives."""

import re
from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

from redraft.core.entries import Gender

M, F, N = Gender.MASCULINE, Gender.FEMININE, Gender.NEUTER


class Case(IntEnum):
    NOMINATIVE = 0
    ACCUSATIVE = 1
    DATIVE = 2
    GENITIVE = 3


class CaseForm(NamedTuple):
    """A cell of a declension table. The plural has no gender."""

    case: Case
    gender: Gender | None


SLOTS = tuple(CaseForm(case, gender) for gender in (M, F, N, None) for case in Case)


def table(masculine: str, feminine: str, neuter: str, plural: str) -> dict[CaseForm, str]:
    """Four forms for each gender, in the order of `Case`. A dash is an empty form."""
    forms = f"{masculine} {feminine} {neuter} {plural}".split()
    return {slot: form.strip("-") for slot, form in zip(SLOTS, forms, strict=True)}


ARTICLE = table("der den dem des", "die die der der", "das das dem des", "die die den der")
DER_WORD = table("er en em es", "e e er er", "es es em es", "e e en er")
EIN_WORD = table("- en em es", "e e er er", "- - em es", "e e en er")
STRONG = table("er en em en", "e e er er", "es es em en", "e e en er")
WEAK = table("e en en en", "e e en en", "e e en en", "en en en en")
ADJECTIVE_ENDINGS = ("e", "em", "en", "er", "es")

_DER_WORDS = ("dies", "jen", "jed", "jeglich", "welch", "solch", "manch", "all", "sämtlich")
_EIN_WORDS = ("ein", "kein", "mein", "dein", "sein", "ihr", "unser", "euer", "irgendein")

CONTRACTIONS = {
    "am": ("an", "dem"),
    "beim": ("bei", "dem"),
    "im": ("in", "dem"),
    "vom": ("von", "dem"),
    "zum": ("zu", "dem"),
    "zur": ("zu", "der"),
    **{short: (short[:-1], "das") for short in ("ans", "aufs", "durchs", "fürs", "ins", "übers", "ums")},
}

PREPOSITIONS: dict[str, frozenset[Case]] = {
    preposition: frozenset(cases)
    for prepositions, cases in [
        ("bis durch für gegen ohne um wider", [Case.ACCUSATIVE]),
        ("ab aus außer bei entgegen gegenüber gemäß mit nach nebst samt seit von zu", [Case.DATIVE]),
        ("an auf hinter in neben über unter vor zwischen per pro je via", [Case.ACCUSATIVE, Case.DATIVE]),
        (
            "abzüglich angesichts anhand anlässlich anstatt anstelle aufgrund außerhalb bezüglich binnen dank "
            "einschließlich entlang hinsichtlich infolge inklusive innerhalb laut mangels mithilfe mittels oberhalb "
            "seitens statt trotz unterhalb während wegen zugunsten zuzüglich zwecks",
            [Case.GENITIVE, Case.DATIVE],
        ),
    ]
    for preposition in prepositions.split()
}


@dataclass(frozen=True, slots=True)
class Determiner:
    """A determiner's paradigm. The definite article has no stem; "derselbe" is that article with a suffix."""

    stem: str = ""
    suffix: str = ""

    def form(self, slot: CaseForm) -> str:
        if not self.stem:
            return ARTICLE[slot] + (self.suffix + WEAK[slot] if self.suffix else "")
        if self.stem in _DER_WORDS:
            return ("all" if self.stem == "jed" and slot.gender is None else self.stem) + DER_WORD[slot]
        if self.stem == "ein" and slot.gender is None:
            return ""
        return ("eur" if self.stem == "euer" and EIN_WORD[slot] else self.stem) + EIN_WORD[slot]


# Later stems win, so that "alle" is a form of "all" and not of "jeder".
DETERMINERS = {
    determiner.form(slot): determiner
    for determiner in (
        Determiner(),
        Determiner(suffix="selb"),
        Determiner(suffix="jenig"),
        *map(Determiner, _DER_WORDS + _EIN_WORDS),
    )
    for slot in SLOTS
    if determiner.form(slot)
}


def adjective_ending(determiner: Determiner | None, slot: CaseForm) -> str:
    """An adjective shows gender and case itself where the determiner does not."""
    if determiner is None or determiner.form(slot) in ("", *_EIN_WORDS):
        return STRONG[slot]
    return WEAK[slot]


def split_ending(adjective: str) -> tuple[str, str]:
    """Stem and ending of an inflected adjective."""
    match = re.fullmatch(r"(.{2,})(e[mnrs]?)", adjective)
    return (match[1], match[2]) if match else (adjective, "")


def adjective_stem(adjective: str) -> str:
    """What the endings attach to: "dunkel" has "dunkl", "leise" has "leis"."""
    if adjective.endswith("hoch"):
        return adjective[:-2] + "h"
    if adjective.endswith(("euer", "auer")) and not adjective.endswith("nauer"):
        return adjective[:-2] + "r"
    if re.search(r"[bdkt]el$", adjective):
        return adjective[:-2] + "l"
    return adjective.removesuffix("e")
