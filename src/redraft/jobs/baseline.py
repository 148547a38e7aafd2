"""Holding a check against the findings that a project has accepted, so that only new ones count."""

import os
import re
from collections import defaultdict
from collections.abc import Callable, Container, Hashable, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from pathlib import Path

from redraft.core.errors import InputError
from redraft.core.language_tags import language_code
from redraft.core.segments import Status, TermResult
from redraft.jobs.baseline_file import Accepted, Comparison, read_baseline, write_baseline
from redraft.jobs.findings import Finding, bare, findings_of
from redraft.jobs.places import name_from
from redraft.jobs.run import Run, Summary

# As in "12", "12[0]" and "Sheet1!12".
_NUMBERED = re.compile(r"^\d|!\d+$")


@dataclass(frozen=True)
class Baseline:
    path: Path
    entries: Sequence[Accepted]

    @classmethod
    def read(cls, path: Path) -> "Baseline":
        if not path.exists():
            raise InputError(path, f"there is no such baseline; make it with `redraft check --write-baseline {path}`")
        return cls(path, read_baseline(path, "delete it, and make it anew with --write-baseline"))

    @classmethod
    def to_be_written(cls, path: Path) -> "Baseline":
        """A file that is there already must be a baseline, so that a slip of the hand destroys nothing."""
        has_content = path.is_file() and path.stat().st_size
        return cls(path, read_baseline(path, "delete it first if it is to be replaced") if has_content else [])

    def rewritten(self, run: Run) -> "Baseline":
        """Write the run's findings. Those of the files and languages that it did not check stay."""
        is_covered = self._covering(run)
        entries = [entry for entry in self.entries if not is_covered(entry)]
        entries += (entry for _, entry in self._entries_for(run))
        write_baseline(self.path, entries)
        return replace(self, entries=entries)

    def apply(self, run: Run) -> None:
        """Turn the accepted findings into skipped terms, so that whatever reads the run sees only the new ones."""
        new, unused = self._entries_for(run), list(filter(self._covering(run), self.entries))
        accepted: list[Finding] = []
        is_missing = self._missing()
        # The closest matches go first, so that of several like findings the right one is left over as new.
        for likeness in _LIKENESSES:
            new, unused = _pair_off(new, unused, likeness, accepted)
        # A file may have been moved or renamed.
        _, moved = _pair_off(new, [one for one in unused if is_missing(one.file)], lambda one: one.identity, accepted)
        gone = sorted([*moved, *(one for one in unused if not is_missing(one.file))])
        _skip(run, {(id(finding.unit), finding.term) for finding in accepted})
        if accepted:
            run.warnings.append(
                f"Left out, since the baseline {self.path.as_posix()} has them: {len(accepted)} findings"
            )
        run.baseline = Comparison(self.path, len(accepted), gone)

    def _entries_for(self, run: Run) -> list[tuple[Finding, Accepted]]:
        name = cache(partial(name_from, self.path.parent))
        return [
            (one, Accepted(name(one.file.name), *one.identity, one.found, _lasting(one.unit.id)))
            for one in findings_of(run)
        ]

    def _covering(self, run: Run) -> Callable[[Accepted], bool]:
        """Whether the run would have seen a finding, if it were still there."""
        checked = {
            (name_from(self.path.parent, file.name), language_code(pair.target))
            for file in run.files
            for pair in file.entries
        }
        is_missing = self._missing()
        return lambda entry: (entry.file, entry.language) in checked or is_missing(entry.file)

    def _missing(self) -> Callable[[str], bool]:
        return cache(lambda name: not os.path.lexists(self.path.parent / name))


_LIKENESSES: list[Callable[[Accepted], Hashable]] = [
    lambda one: one,
    lambda one: (one.file, one.identity, one.found),
    lambda one: (one.file, one.identity),
]


def _lasting(segment_id: str) -> str:
    """Segments without a name are numbered, and numbers would change the whole baseline for one new segment."""
    return "" if _NUMBERED.search(segment_id) else segment_id


def _pair_off(
    findings: list[tuple[Finding, Accepted]],
    entries: list[Accepted],
    likeness: Callable[[Accepted], Hashable],
    accepted: list[Finding],
) -> tuple[list[tuple[Finding, Accepted]], list[Accepted]]:
    """Each entry adds at most one finding to `accepted`. The findings and the entries that are left come back."""
    alike: dict[Hashable, list[Accepted]] = defaultdict(list)
    for entry in entries:
        alike[likeness(entry)].append(entry)
    left = []
    for finding, described in findings:
        candidates = alike[likeness(described)]
        fitting = (index for index in reversed(range(len(candidates))) if _is_same_fault(candidates[index], finding))
        if (index := next(fitting, None)) is None:
            left.append((finding, described))
        else:
            del candidates[index]
            accepted.append(finding)
    return left, [entry for group in alike.values() for entry in group]


def _is_same_fault(entry: Accepted, finding: Finding) -> bool:
    """Another wrong word, or one more, is a new fault.

    The old words are looked for in the draft, since a quick check or another model would not point at the same.
    """
    if not entry.found:
        return True
    draft = bare(finding.unit.draft).casefold()
    return len(finding.found) <= len(entry.found) and any(word.casefold() in draft for word in entry.found)


def _skip(run: Run, accepted: Container[tuple[int, TermResult]]) -> None:
    """`accepted` has each term with the `id` of its segment."""
    for number, file in enumerate(run.files):
        before, after = Summary(), Summary()
        for index, outcome in enumerate(file.outcomes):
            terms = tuple(_skipped(term) if (id(outcome.unit), term) in accepted else term for term in outcome.terms)
            file.outcomes[index] = replace(outcome, result=replace(outcome.result, terms=terms))
            before.add(outcome)
            after.add(file.outcomes[index])
        run.files[number] = replace(file, summary=file.summary - before + after)


def _skipped(term: TermResult) -> TermResult:
    return TermResult(term.source, term.target, Status.SKIPPED, f"the baseline accepts that {term.reason}")
