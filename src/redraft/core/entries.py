"""A glossary entry."""

import re
from dataclasses import dataclass
from enum import StrEnum

from redraft.core.errors import RedraftError

# Marks of writing direction, and other characters that text from a web page brings along unseen.
INVISIBLE = re.compile("[\u00ad\u061c\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")
# What people and spreadsheets put in a cell that has no term yet.
_FILLER = re.compile(
    r"""
    [-‐–—−ー?？_.…*/ ]+
    | (?:[Nn]/[Aa] | tb[acd] | TB[ACD] | TODO | [xX]{3,} | \((?:none|blank|empty)\))\.?
    | \#(?:N/[ADB] | NV | Н/Д | [¡¿]?[^\W\d]{3,}(?:/0)?[!?])
    """,
    re.VERBOSE,
)


class PartOfSpeech(StrEnum):
    NOUN = "noun"
    VERB = "verb"
    ADJECTIVE = "adjective"
    OTHER = "other"


class Gender(StrEnum):
    MASCULINE = "m"
    FEMININE = "f"
    NEUTER = "n"
    COMMON = "c"


@dataclass(frozen=True, slots=True)
class Entry:
    """A glossary entry in dictionary form. A target equal to the source means "do not translate".

    `pos` and `gender` may be given as their strings. `definition` says which sense is meant, or shows it in a sentence.
    """

    source: str
    target: str
    pos: PartOfSpeech | None = None
    gender: Gender | None = None
    plural: str | None = None
    case_sensitive: bool | None = None
    forbidden: bool = False
    definition: str | None = None

    def __post_init__(self) -> None:
        object.__setattr__(self, "source", INVISIBLE.sub("", self.source))
        object.__setattr__(self, "target", INVISIBLE.sub("", self.target))
        if not (self.source.strip() and self.target.strip()):
            raise RedraftError(f"a glossary entry needs a source and a target: '{self.source}' -> '{self.target}'")
        try:
            object.__setattr__(self, "pos", self.pos and PartOfSpeech(self.pos))
            object.__setattr__(self, "gender", self.gender and Gender(self.gender))
        except ValueError as error:
            raise RedraftError(f"the glossary entry '{self.source}': {error}") from error


def is_filler(source: str, target: str) -> bool:
    """Whether the target only marks a gap. "N/A" does not for "not available", nor "…" for "..."."""
    if not _FILLER.fullmatch(target.strip()):
        return False
    words, letters = re.findall(r"[^\W_]+", source.lower()), "".join(filter(str.isalpha, target.lower()))
    return target.startswith("#") or letters not in ("".join(words), "".join(word[0] for word in words))
