"""A segment, and what became of it."""

from dataclasses import dataclass, field
from enum import StrEnum

from redraft.core.entries import Entry
from redraft.core.spans import Span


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
class OccurrenceResult:
    """One place where the source has a term. `draft_span` is of the words that stood for it, if there were any."""

    source_span: Span
    draft_span: Span | None
    status: Status


@dataclass(frozen=True, slots=True)
class TermResult:
    """What became of one glossary term. Unresolved and skipped terms carry a reason.

    `confidence` is the chance that a reviser accepts the term's repair. A repair that is held back leaves a
    `suggestion`: the whole output as it would be with it. Results are equal if their first four fields are.
    """

    source: str
    target: str
    status: Status
    reason: str | None = None
    confidence: float | None = field(default=None, compare=False)
    suggestion: str | None = field(default=None, compare=False)
    occurrences: tuple[OccurrenceResult, ...] = field(default=(), compare=False)


@dataclass(frozen=True, slots=True)
class Result:
    draft: str
    output: str
    terms: tuple[TermResult, ...] = ()

    @property
    def changed(self) -> bool:
        return self.output != self.draft
