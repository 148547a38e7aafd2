"""Totals over many results."""

from collections import Counter
from dataclasses import dataclass, field, replace

from redraft.core.segments import Status
from redraft.jobs.outcomes import REJECTED, Outcome


@dataclass(slots=True)
class Summary:
    segments: int = 0
    changed: int = 0
    unresolved: int = 0
    protected: int = 0
    rejected: int = 0
    terms: Counter[Status] = field(default_factory=Counter)

    def add(self, outcome: Outcome) -> None:
        self.segments += 1
        self.changed += outcome.result.changed
        self.unresolved += outcome.is_unresolved
        self.protected += bool(outcome.unit.protections) and not outcome.result.changed
        self.rejected += outcome.withheld == REJECTED
        for term in outcome.result.terms:
            self.terms[term.status] += 1

    def copy(self) -> "Summary":
        return replace(self, terms=self.terms.copy())

    def __str__(self) -> str:
        order = (Status.FIXED, Status.UNRESOLVED, Status.COMPLIANT, Status.SKIPPED)
        terms = ", ".join(f"{self.terms[status]} {status}" for status in order)
        left = "".join(f", {n} {name}" for n, name in ((self.protected, "protected"), (self.rejected, "rejected")) if n)
        return f"Segments: {self.changed} of {self.segments} changed{left}. Terms: {terms}."
