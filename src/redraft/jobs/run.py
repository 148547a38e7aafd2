"""What a run did, as data for any front end and for a report."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from redraft.core.entries import Entry
from redraft.core.errors import ClusterError, InputError, RedraftError
from redraft.core.language_tags import Languages
from redraft.core.segments import Status
from redraft.jobs.baseline_file import Comparison
from redraft.jobs.outcomes import REJECTED, Outcome, is_doubtful, merged_terms

# Of reports.
FORMAT_VERSION = 1


class SegmentStatus(StrEnum):
    """In the order in which a reviewer gets them."""

    UNRESOLVED = "unresolved"
    CHANGED = "changed"
    REJECTED = "rejected"
    UNCHANGED = "unchanged"

    @classmethod
    def of(cls, outcome: Outcome) -> "SegmentStatus":
        if outcome.withheld == REJECTED:
            return cls.REJECTED
        if outcome.is_unresolved:
            return cls.UNRESOLVED
        return cls.CHANGED if outcome.steps else cls.UNCHANGED


@dataclass
class Summary:
    """Each number counts segments, down to `corrected`. A segment may have several of the rest."""

    segments: int = 0
    changed: int = 0
    unresolved: int = 0
    protected: int = 0
    rejected: int = 0
    corrected: int = 0
    faults: int = 0
    doubtful: int = 0
    held_back: int = 0
    terms: Counter[Status] = field(default_factory=Counter)

    def add(self, outcome: Outcome) -> None:
        self.segments += 1
        self.changed += outcome.result.changed
        self.unresolved += outcome.is_unresolved
        self.protected += bool(outcome.unit.protections) and not outcome.result.changed
        self.rejected += outcome.is_rejected
        self.corrected += outcome.is_corrected
        self.faults += len(outcome.faults)
        for term in outcome.terms:
            self.terms[term.status] += 1
            self.doubtful += is_doubtful(term)
            self.held_back += term.suggestion is not None

    def __add__(self, other: "Summary") -> "Summary":
        return Summary(**{name: count + getattr(other, name) for name, count in vars(self).items()})

    def __sub__(self, other: "Summary") -> "Summary":
        return Summary(**{name: count - getattr(other, name) for name, count in vars(self).items()})

    def __str__(self) -> str:
        order = (Status.FIXED, Status.UNRESOLVED, Status.COMPLIANT, Status.SKIPPED)
        terms = ", ".join(f"{self.terms[status]} {status}" for status in order)
        special = {"protected": self.protected, "rejected": self.rejected, "corrected": self.corrected}
        others = "".join(f", {count} {why}" for why, count in special.items() if count)
        return f"Segments: {self.changed} of {self.segments} changed{others}. Terms: {terms}."


@dataclass(frozen=True, slots=True)
class FileOutcomes:
    """`entries` has the glossary that each of its pairs was held to."""

    name: str
    languages: Languages
    outcomes: list[Outcome] = field(default_factory=list)
    summary: Summary = field(default_factory=Summary)
    entries: Mapping[Languages, Iterable[Entry]] = field(default_factory=dict)


class Compliance(NamedTuple):
    """How often a term binds a segment, and how often the text follows it before and after editing."""

    source: str
    targets: list[str]
    uses: int
    before: int
    after: int


@dataclass(slots=True)
class Run:
    """`errors` has the message for each file that could not be used, and `on_error` hears of it at once.

    Without `keep_all`, only unresolved segments stay in memory, up to `most_faults_kept` for each file.
    `glossaries` names the files of terms. `reused` counts the results that were taken over from an interrupted run.
    `baseline` is set once a check has been held against one.
    """

    command: str
    keep_all: bool = True
    most_faults_kept: float = math.inf
    on_error: Callable[[str], None] = lambda message: None
    files: list[FileOutcomes] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    glossaries: list[str] = field(default_factory=list)
    reused: int = 0
    baseline: Comparison | None = None

    @property
    def summary(self) -> Summary:
        return sum((file.summary for file in self.files), Summary())

    def note(self, file: FileOutcomes, outcome: Outcome) -> Outcome:
        if self.keep_all or (outcome.is_unresolved and file.summary.faults < self.most_faults_kept):
            file.outcomes.append(outcome)
        file.summary.add(outcome)
        return outcome

    @contextmanager
    def carrying_on(self, name: str) -> Iterator[None]:
        """Note a bad file, and go on with the next. A bad glossary fails every file, but is noted once."""
        try:
            yield
        except ClusterError:
            raise
        except RedraftError as error:
            message = str(error) if isinstance(error, InputError) else f"{name}: {error}"
            if message not in self.errors:
                self.errors.append(message)
                self.on_error(message)

    def segments(self) -> list[tuple[FileOutcomes, Outcome]]:
        """Unresolved segments first, and otherwise in the files' order."""
        order = {status: index for index, status in enumerate(SegmentStatus)}
        found = ((file, outcome) for file in self.files for outcome in file.outcomes)
        return sorted(found, key=lambda item: order[SegmentStatus.of(item[1])])

    def compliance(self) -> list[Compliance]:
        """The terms that are still wrong most often come first."""
        statuses: dict[str, Counter[Status]] = {}
        targets: dict[str, Counter[str]] = {}
        before: Counter[str] = Counter()
        for outcome in (outcome for file in self.files for outcome in file.outcomes):
            for term in outcome.terms:
                if term.status is not Status.SKIPPED:
                    statuses.setdefault(term.source, Counter())[term.status] += 1
                    targets.setdefault(term.source, Counter())[term.target] += 1
            # A correction may break a term that the draft followed.
            proposed = merged_terms((outcome.review.proposal if outcome.review else outcome.result).terms)
            before.update(term.source for term in proposed if term.status is Status.COMPLIANT)
        rows = (
            Compliance(
                source,
                [target for target, _ in targets[source].most_common()],
                count.total(),
                before[source],
                count[Status.COMPLIANT] + count[Status.FIXED],
            )
            for source, count in statuses.items()
        )
        return sorted(rows, key=lambda row: (row.after - row.uses, row.before - row.uses, -row.uses, row.source))
