"""Totals over many results."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from redraft.segment import Result, Status


@dataclass(slots=True)
class Summary:
    segments: int = 0
    changed: int = 0
    terms: Counter[Status] = field(default_factory=Counter)

    def counting(self, results: Iterable[Result]) -> Iterator[Result]:
        for result in results:
            self.segments += 1
            self.changed += result.changed
            self.terms.update(term.status for term in result.terms)
            yield result

    def __str__(self) -> str:
        order = (Status.FIXED, Status.UNRESOLVED, Status.COMPLIANT, Status.SKIPPED)
        terms = ", ".join(f"{self.terms[status]} {status}" for status in order)
        return f"Segments: {self.changed} of {self.segments} changed. Terms: {terms}."
