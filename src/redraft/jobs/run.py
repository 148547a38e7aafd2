"""What a run did, gathered for a report."""

import logging
import math
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from redraft.core.language_tags import Languages
from redraft.core.segments import Status
from redraft.jobs.outcomes import REJECTED, Outcome
from redraft.jobs.summary import Summary

_log = logging.getLogger(__name__)


class SegmentStatus(StrEnum):
    """In the order in which a reviewer gets them."""

    UNRESOLVED = "unresolved"
    CHANGED = "changed"
    REJECTED = "rejected"
    UNCHANGED = "unchanged"

    @classmethod
    def of(cls, outcome: Outcome) -> "SegmentStatus":
        if outcome.is_unresolved:
            return cls.UNRESOLVED
        return cls.REJECTED if outcome.withheld == REJECTED else cls.CHANGED if outcome.steps else cls.UNCHANGED


class FileOutcomes(NamedTuple):
    name: str
    languages: Languages
    outcomes: list[Outcome]


class Compliance(NamedTuple):
    """How often a term binds a segment, and how often the text follows it before and after editing."""

    source: str
    targets: list[str]
    uses: int
    before: int
    after: int


@dataclass(slots=True)
class Run:
    """`errors` has the message for each file that could not be used."""

    command: str
    most_faults_kept: float = math.inf
    faults: int = 0
    files: list[FileOutcomes] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    summary: Summary = field(default_factory=Summary)

    def add(self, name: str, languages: Languages, outcomes: Iterable[Outcome], keep_all: bool) -> None:
        with self.adding(name, languages, keep_all) as note:
            for outcome in outcomes:
                note(outcome)

    @contextmanager
    def adding(self, name: str, languages: Languages, keep_all: bool) -> Iterator[Callable[[Outcome], Outcome]]:
        """Without `keep_all`, only unresolved segments stay in memory. A file that fails adds nothing."""
        kept: list[Outcome] = []
        summary, faults = self.summary.copy(), self.faults

        def note(outcome: Outcome) -> Outcome:
            nonlocal faults
            summary.add(outcome)
            if keep_all or (outcome.is_unresolved and faults < self.most_faults_kept):
                kept.append(outcome)
            faults += len(outcome.faults)
            return outcome

        yield note
        if summary.segments == self.summary.segments:
            _log.warning("%s: has no segments", name)
        self.files.append(FileOutcomes(name, languages, kept))
        self.summary, self.faults = summary, faults

    def segments(self) -> list[tuple[FileOutcomes, Outcome]]:
        """Unresolved segments first, and otherwise in the files' order."""
        order = {status: index for index, status in enumerate(SegmentStatus)}
        found = ((file, outcome) for file in self.files for outcome in file.outcomes)
        return sorted(found, key=lambda item: order[SegmentStatus.of(item[1])])

    def compliance(self) -> list[Compliance]:
        """The terms that the drafts broke most often come first."""
        statuses: dict[str, Counter[Status]] = {}
        targets: dict[str, Counter[str]] = {}
        for term in (term for file in self.files for outcome in file.outcomes for term in outcome.result.terms):
            if term.status is not Status.SKIPPED:
                statuses.setdefault(term.source, Counter())[term.status] += 1
                targets.setdefault(term.source, Counter())[term.target] += 1
        rows = (
            Compliance(
                source,
                [target for target, _ in targets[source].most_common()],
                count.total(),
                count[Status.COMPLIANT],
                count[Status.COMPLIANT] + count[Status.FIXED],
            )
            for source, count in statuses.items()
        )
        return sorted(rows, key=lambda row: (row.before - row.uses, row.after - row.uses, -row.uses, row.source))
