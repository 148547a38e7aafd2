"""What the pipeline asks of a rewriter."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol

from redraft.core.segments import Status
from redraft.core.spans import Change
from redraft.terms.compliance import Usage
from redraft.terms.matching import Term


class Check(Protocol):
    def __call__(self, changes: Sequence[Change], term: Term | None = None) -> str | None:
        """Why a candidate with these changes would be dropped, if so. The newest are to put `term` in."""


@dataclass(frozen=True, slots=True)
class Request:
    """A source and a draft without markup, and how the draft uses each term.

    A candidate is taken or dropped whole, so a rewriter does well to `check` each edit before it adds the next.
    """

    source: str
    draft: str
    usages: Sequence[Usage]
    check: Check


class Verdict(NamedTuple):
    status: Status
    reason: str | None = None


@dataclass(slots=True)
class Candidate:
    """Changes to be made one after the other, and a verdict on each term that they leave unanswered."""

    changes: list[Change] = field(default_factory=list)
    verdicts: dict[Term, Verdict] = field(default_factory=dict)


class Rewriter(Protocol):
    def rewrite(self, request: Request) -> Candidate: ...
