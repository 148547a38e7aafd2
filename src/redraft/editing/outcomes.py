"""What becomes of a file's segments: which are edited, which only checked, and which edits are withheld."""

from collections.abc import Callable, Container, Iterator
from dataclasses import dataclass, replace

from redraft.editing.changes import Step
from redraft.editing.checking import check
from redraft.editing.pipeline import Pipeline
from redraft.formats.units import Document, Unit, distinct_units
from redraft.segment import Protection, Result, Status
from redraft.terminology.glossary import Glossary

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
    def is_unresolved(self) -> bool:
        is_refused = self.withheld not in (None, REJECTED)
        return is_refused or any(term.status is Status.UNRESOLVED for term in self.result.terms)


@dataclass(frozen=True, slots=True)
class DocumentEditor:
    """`included` holds the protections that do not stop an edit."""

    pipeline: Pipeline
    full: bool = False
    included: Container[Protection] = ()

    def edit(self, document: Document, glossary: Glossary, is_rejected: Callable[[Unit], bool]) -> Iterator[Outcome]:
        for unit in distinct_units(document):
            if any(protection not in self.included for protection in unit.protections):
                yield checked(unit, check(unit, glossary, self.pipeline.matcher))
                continue
            result, steps = self.pipeline.run(unit, glossary, self.full)
            if not result.changed:
                yield Outcome(unit, result)
            elif is_rejected(unit):
                yield Outcome(unit, _withdrawn(result, Status.SKIPPED, REJECTED), steps, REJECTED)
            elif objection := unit.make_room(result.output):
                yield Outcome(unit, _withdrawn(result, Status.UNRESOLVED, objection), steps, objection)
            else:
                yield Outcome(unit, result, steps)


def checked(unit: Unit, result: Result) -> Outcome:
    """The outcome for a segment that is not edited."""
    if unit.protections:
        why = " and ".join(_PROTECTED[protection] for protection in unit.protections)
        terms = (replace(t, reason=f"{t.reason}; {why}") if t.status is Status.UNRESOLVED else t for t in result.terms)
        result = replace(result, terms=tuple(terms))
    return Outcome(unit, result)


def _withdrawn(result: Result, status: Status, reason: str) -> Result:
    terms = (replace(t, status=status, reason=reason) if t.status is Status.FIXED else t for t in result.terms)
    return Result(result.draft, result.draft, tuple(terms))
