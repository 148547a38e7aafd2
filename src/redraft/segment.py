"""The values that every layer passes around."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import IntEnum, StrEnum
from typing import NamedTuple

from redraft.errors import RedraftError

# What stands for markup in the plain text that matching and models see.
PLACEHOLDER = "\ufffc"
BLOCK_BREAK = "\u2029"
# What stands for a file's own inline tags, beside the placeholder. Unicode sets these aside for internal use.
OPENING_TAG = "\ufdd0"
CLOSING_TAG = "\ufdd1"


class PartOfSpeech(StrEnum):
    NOUN = "noun"
    VERB = "verb"
    ADJECTIVE = "adjective"
    OTHER = "other"


class Gender(StrEnum):
    MASCULINE = "m"
    FEMININE = "f"
    NEUTER = "n"


class Scope(StrEnum):
    TERMS = "terms"
    FULL = "full"


class Device(StrEnum):
    CPU = "cpu"
    CUDA = "cuda"


class Factor(IntEnum):
    """What a piece of a network's input belongs to (Wan et al. 2020, section 4.1)."""

    SOURCE = 0
    SOURCE_TERM = 1
    TARGET_TERM = 2
    DRAFT = 3


class Swap(StrEnum):
    """What takes the place of a term in an augmented example."""

    SYNONYM = "synonym"
    ANTONYM = "antonym"
    RANDOM = "random"


class Protection(StrEnum):
    """Why a file asks that a segment be left alone."""

    LOCKED = "locked"
    APPROVED = "approved"
    UNTRANSLATABLE = "untranslatable"
    COMPUTED = "computed"


class Status(StrEnum):
    COMPLIANT = "compliant"
    FIXED = "fixed"
    UNRESOLVED = "unresolved"
    SKIPPED = "skipped"


@dataclass(frozen=True, slots=True)
class Entry:
    """A glossary entry in dictionary form. A target equal to the source means "do not translate".

    `pos` and `gender` may be given as their strings.
    """

    source: str
    target: str
    pos: PartOfSpeech | None = None
    gender: Gender | None = None
    plural: str | None = None
    case_sensitive: bool | None = None
    forbidden: bool = False

    def __post_init__(self) -> None:
        if not (self.source.strip() and self.target.strip()):
            raise RedraftError(f"a glossary entry needs a source and a target: '{self.source}' -> '{self.target}'")
        try:
            object.__setattr__(self, "pos", self.pos and PartOfSpeech(self.pos))
            object.__setattr__(self, "gender", self.gender and Gender(self.gender))
        except ValueError as error:
            raise RedraftError(f"the glossary entry '{self.source}': {error}") from error


@dataclass(frozen=True, slots=True)
class Segment:
    """A source, its machine translation, and the entries that hold for this segment alone."""

    source: str
    draft: str
    glossary: tuple[Entry, ...] = ()


@dataclass(frozen=True, slots=True)
class TermResult:
    """What became of one glossary term. Unresolved and skipped terms carry a reason."""

    source: str
    target: str
    status: Status
    reason: str | None = None


@dataclass(frozen=True, slots=True)
class Result:
    draft: str
    output: str
    terms: tuple[TermResult, ...] = ()

    @property
    def changed(self) -> bool:
        return self.output != self.draft


class Span(NamedTuple):
    """The characters from `start` up to, and without, `end`."""

    start: int
    end: int

    def of(self, text: str) -> str:
        return text[self.start : self.end]

    def overlaps(self, other: "Span") -> bool:
        return self.start < other.end and other.start < self.end

    def contains(self, other: "Span") -> bool:
        return self.start <= other.start and other.end <= self.end

    def shifted(self, offset: int) -> "Span":
        return Span(self.start + offset, self.end + offset)

    @property
    def length(self) -> int:
        return self.end - self.start


class Change(NamedTuple):
    """Put `text` in the place of `span`."""

    span: Span
    text: str

    def follow(self, span: Span) -> Span:
        """Where `span` lies after this change. It grows over any part of the change that it overlaps."""
        growth = len(self.text) - self.span.length
        if span.start >= self.span.end:
            return span.shifted(growth)
        if span.end <= self.span.start:
            return span
        return Span(min(span.start, self.span.start), max(span.end, self.span.end) + growth)


def right_to_left(changes: Iterable[Change]) -> list[Change]:
    """Order changes to one text so that making each leaves the offsets of the rest valid."""
    return sorted(changes, reverse=True)


def apply_changes(text: str, changes: Iterable[Change]) -> str:
    """Make the changes one after the other: each refers to the text that the one before left."""
    for span, replacement in changes:
        text = text[: span.start] + replacement + text[span.end :]
    return text
