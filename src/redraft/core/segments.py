"""A segment, and what became of it."""

from dataclasses import dataclass
from enum import StrEnum

from redraft.core.entries import Entry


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
