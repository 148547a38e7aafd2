"""What becomes of a file's segment: it is edited, only checked, or its edit is withheld."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum

from redraft.core.options import MIN_CONFIDENCE
from redraft.core.segments import Protection, Result, Status, TermResult
from redraft.editing.alternatives import Alternatives, Cause, Choice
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

_WORST_FIRST = (Status.UNRESOLVED, Status.FIXED, Status.COMPLIANT, Status.SKIPPED)


class Ruling(StrEnum):
    ACCEPT = "accept"
    REJECT = "reject"


@dataclass(frozen=True, slots=True)
class Review:
    """What a reviewer can decide on a segment, and has decided.

    `proposal` is the result before any decision or limit. `room` is how many characters the draft may gain.
    """

    proposal: Result
    alternatives: Alternatives
    room: int | None = None
    rulings: Mapping[Cause, Ruling] = field(default_factory=dict)
    correction: str | None = None

    @property
    def chosen(self) -> Choice:
        ruled = self.rulings
        return self.alternatives.made.difference(ruled) | {cause for cause in ruled if ruled[cause] is Ruling.ACCEPT}


@dataclass(frozen=True, slots=True)
class Outcome:
    """The `steps` lead to the edit, even if it is not made. `withheld` then says why."""

    unit: Unit
    result: Result
    steps: tuple[Step, ...] = ()
    withheld: str | None = None
    review: Review | None = None

    @property
    def changes(self) -> list[WordChange]:
        return word_changes(self.unit.draft, self.steps) if self.steps else []

    @property
    def terms(self) -> Sequence[TermResult]:
        return merged_terms(self.result.terms)

    @property
    def shown_terms(self) -> list[TermResult]:
        """For where the texts are shown with their tags."""
        return [self.unit.shown(term) for term in self.terms]

    @property
    def is_corrected(self) -> bool:
        return self.review is not None and self.review.correction is not None

    @property
    def is_rejected(self) -> bool:
        """Whether a reviewer has rejected any of its edits or findings."""
        return self.review is not None and not self.is_corrected and Ruling.REJECT in self.review.rulings.values()

    @property
    def is_unresolved(self) -> bool:
        is_refused = self.withheld not in (None, REJECTED)
        return is_refused or any(term.status is Status.UNRESOLVED for term in self.result.terms)

    @property
    def faults(self) -> list[str]:
        """What is unresolved, in words."""
        terms = (term for term in self.terms if term.status is Status.UNRESOLVED)
        faults = [f"'{term.source}' -> '{term.target}' is unresolved: {term.reason}" for term in terms]
        return [str(self.withheld)] if self.is_unresolved and not faults else faults


def is_doubtful(term: TermResult) -> bool:
    """Whether it is unresolved on less evidence than `edit` asks for by default."""
    return term.status is Status.UNRESOLVED and term.confidence is not None and term.confidence < MIN_CONFIDENCE


def merged_terms(terms: Sequence[TermResult]) -> Sequence[TermResult]:
    """The results to count. Each branch of an ICU message may give a term its own, and the worst stands for them."""
    if len(terms) < 2 or len({term.source for term in terms}) == len(terms):
        return terms
    same: dict[tuple[str, str, bool], list[TermResult]] = {}
    for term in terms:
        same.setdefault((term.source, term.target, term.status is Status.SKIPPED), []).append(term)
    return [
        replace(
            min(results, key=lambda term: _WORST_FIRST.index(term.status)),
            occurrences=tuple(one for term in results for one in term.occurrences),
        )
        for results in same.values()
    ]


def settled(unit: Unit, result: Result, steps: tuple[Step, ...]) -> Outcome:
    """The edit, if the file can take it. Segments may share a limit, so they must come in order."""
    if not result.changed:
        return Outcome(unit, result)
    if objection := unit.make_room(result.output):
        return refused(unit, result, steps, objection)
    return Outcome(unit, result, steps)


def checked(unit: Unit, terms: tuple[TermResult, ...]) -> Outcome:
    """The outcome for a segment that is not edited."""
    if unit.protections:
        why = " and ".join(_PROTECTED[protection] for protection in unit.protections)
        terms = tuple(replace(t, reason=f"{t.reason}; {why}") if t.status is Status.UNRESOLVED else t for t in terms)
    return Outcome(unit, Result(unit.draft, unit.draft, terms))


def refused(
    unit: Unit, result: Result, steps: tuple[Step, ...], objection: str, review: Review | None = None
) -> Outcome:
    """The draft stays, so what the edit has fixed is unresolved."""

    def withdrawn(term: TermResult) -> TermResult:
        status = Status.UNRESOLVED
        places = (replace(one, status=status) if one.status is Status.FIXED else one for one in term.occurrences)
        term = replace(term, occurrences=tuple(places))
        return replace(term, status=status, reason=objection) if term.status is Status.FIXED else term

    return Outcome(unit, Result(unit.draft, unit.draft, tuple(map(withdrawn, result.terms))), steps, objection, review)
