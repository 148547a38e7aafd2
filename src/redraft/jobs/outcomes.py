"""What becomes of a file's segment: it is edited, only checked, or its edit is withheld."""

from dataclasses import dataclass, replace

from redraft.core.options import MIN_CONFIDENCE
from redraft.core.segments import Protection, Result, Status, TermResult
from redraft.editing.changes import Step, WordChange, word_changes
from redraft.formats.bilingual.units import Unit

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
    def shown_terms(self) -> list[TermResult]:
        """For where the texts are shown with their tags."""
        return [self.unit.shown(term) for term in self.result.terms]

    @property
    def is_unresolved(self) -> bool:
        is_refused = self.withheld not in (None, REJECTED)
        return is_refused or any(term.status is Status.UNRESOLVED for term in self.result.terms)

    @property
    def faults(self) -> list[str]:
        """What is unresolved, in words."""
        terms = (term for term in self.result.terms if term.status is Status.UNRESOLVED)
        faults = [f"'{term.source}' -> '{term.target}' is unresolved: {term.reason}" for term in terms]
        return [str(self.withheld)] if self.is_unresolved and not faults else faults


def is_doubtful(term: TermResult) -> bool:
    """Whether it is unresolved on less evidence than `edit` asks for by default."""
    return term.status is Status.UNRESOLVED and term.confidence is not None and term.confidence < MIN_CONFIDENCE


def rejected(unit: Unit, result: Result, steps: tuple[Step, ...]) -> Outcome:
    return Outcome(unit, _withdrawn(result, Status.SKIPPED, REJECTED), steps, REJECTED)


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
    def withdrawn(term: TermResult) -> TermResult:
        places = (replace(one, status=status) if one.status is Status.FIXED else one for one in term.occurrences)
        term = replace(term, occurrences=tuple(places))
        return replace(term, status=status, reason=reason) if term.status is Status.FIXED else term

    return Result(result.draft, result.draft, tuple(map(withdrawn, result.terms)))
