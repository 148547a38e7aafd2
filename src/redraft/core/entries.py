"""A glossary entry."""

from dataclasses import dataclass
from enum import StrEnum

from redraft.core.errors import RedraftError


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
        if not (self.source.strip() and self.target.strip()):
            raise RedraftError(f"a glossary entry needs a source and a target: '{self.source}' -> '{self.target}'")
        try:
            object.__setattr__(self, "pos", self.pos and PartOfSpeech(self.pos))
            object.__setattr__(self, "gender", self.gender and Gender(self.gender))
        except ValueError as error:
            raise RedraftError(f"the glossary entry '{self.source}': {error}") from error
