"""What becomes of a file's segments: which are edited, which only checked, and which edits are withheld."""

from collections.abc import Callable, Container, Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import tee

from redraft.core.segments import Protection, Result, Segment, Status, TermResult
from redraft.editing.changes import Step, WordChange, word_changes
from redraft.editing.checking import check
from redraft.formats.bilingual.units import Unit
from redraft.terms.glossary import Glossary
from redraft.terms.matching import Matcher

Edit = tuple[Result, tuple[Step, ...]]

REJECTED = "a reviewer rejected the edit"

_PROTECTED = {
    Protection.LOCKED: "the segment is locked",
    Protection.APPROVED: "the segment is approved",
    Protection.UNTRANSLATABLE: 'the segment has translate="no"',
    Protection.COMPUTED: "the cell holds a formula or a number",
}


@dataclass(frozen=True, slots=True)
class Outcome:
    """The `steps` lead to the edit, even if it is not made. `withheld` then says why."""

    unit: Unit
    result: Result
    steps: tuple[Step, ...] = ()
    withheld: str | None = None

    @property
    def changes(self) -> list[WordChange]:
        return word_changes(self.unit.draft, self.steps) if self.steps else []

    @property
    def is_unresolved(self) -> bool:
        is_refused = self.withheld not in (None, REJECTED)
        return is_refused or any(term.status is Status.UNRESOLVED for term in self.result.terms)

    @property
    def faults(self) -> list[str]:
        """What is unresolved, in words."""
        terms = (term for term in self.result.terms if term.status is Status.UNRESOLVED)
        faults = [f"'{term.source}' -> '{term.target}' is unresolved: {term.reason}" for term in terms]
        return faults or [str(self.withheld)] * self.is_unresolved


@dataclass(frozen=True, slots=True)
class DocumentEditor:
    """`edits` gives one for each segment, in order. `included` holds the protections that do not stop an edit."""

    matcher: Matcher
    edits: Callable[[Iterable[Segment], Glossary], Iterator[Edit]]
    included: Container[Protection] = ()

    def edit(self, units: Iterable[Unit], glossary: Glossary, is_rejected: Callable[[Unit], bool]) -> Iterator[Outcome]:
        units, ahead = tee(units)
        edits = self.edits((unit for unit in ahead if not self._is_protected(unit)), glossary)
        for unit in units:
            if self._is_protected(unit):
                yield checked(unit, check(unit, glossary, self.matcher))
                continue
            result, steps = next(edits)
            if result.changed and is_rejected(unit):
                yield Outcome(unit, _withdrawn(result, Status.SKIPPED, REJECTED), steps, REJECTED)
            else:
                yield settled(unit, result, steps)

    def _is_protected(self, unit: Unit) -> bool:
        return any(protection not in self.included for protection in unit.protections)


def settled(unit: Unit, result: Result, steps: tuple[Step, ...]) -> Outcome:
    """The edit, if the file can take it. Segments may share a limit, so they must come in order."""
    if not result.changed:
        return Outcome(unit, result)
    if objection := unit.make_room(result.output):
        return Outcome(unit, _withdrawn(result, Status.UNRESOLVED, objection), steps, objection)
    return Outcome(unit, result, steps)


def checked(unit: Unit, terms: tuple[TermResult, ...]) -> Outcome:
    """The outcome for a segment that is not edited."""
    if unit.protections:
        why = " and ".join(_PROTECTED[protection] for protection in unit.protections)
        terms = tuple(replace(t, reason=f"{t.reason}; {why}") if t.status is Status.UNRESOLVED else t for t in terms)
    return Outcome(unit, Result(unit.draft, unit.draft, terms))


def _withdrawn(result: Result, status: Status, reason: str) -> Result:
    terms = (replace(t, status=status, reason=reason) if t.status is Status.FIXED else t for t in result.terms)
    return Result(result.draft, result.draft, tuple(terms))
