"""Totals over many results."""

from collections import Counter
from dataclasses import dataclass, field

from redraft.core.segments import Status
from redraft.jobs.outcomes import REJECTED, Outcome


@dataclass
class Summary:
    """Counts of segments, but for `faults`, which counts the lines of `Outcome.faults`, and `terms`."""

    segments: int = 0
    changed: int = 0
    unresolved: int = 0
    protected: int = 0
    rejected: int = 0
    faults: int = 0
    terms: Counter[Status] = field(default_factory=Counter)

    def add(self, outcome: Outcome) -> None:
        self.segments += 1
        self.changed += outcome.result.changed
        self.unresolved += outcome.is_unresolved
        self.protected += bool(outcome.unit.protections) and not outcome.result.changed
        self.rejected += outcome.withheld == REJECTED
        self.faults += len(outcome.faults)
        for term in outcome.result.terms:
            self.terms[term.status] += 1

    def __add__(self, other: "Summary") -> "Summary":
        return Summary(**{name: count + getattr(other, name) for name, count in vars(self).items()})

    def __str__(self) -> str:
        order = (Status.FIXED, Status.UNRESOLVED, Status.COMPLIANT, Status.SKIPPED)
        terms = ", ".join(f"{self.terms[status]} {status}" for status in order)
        left = {"protected": self.protected, "rejected": self.rejected}
        left_alone = "".join(f", {count} {why}" for why, count in left.items() if count)
        return f"Segments: {self.changed} of {self.segments} changed{left_alone}. Terms: {terms}."
