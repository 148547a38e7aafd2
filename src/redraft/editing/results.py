"""What became of each term, from the findings and verdicts on its occurrences."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from redraft.core.segments import OccurrenceResult, Status, TermResult
from redraft.editing.parts import Part
from redraft.editing.rewriter import Verdict, Verdicts
from redraft.markup import icu
from redraft.markup.masking import plain_text, written_span
from redraft.terms.judging import Finding, Standing
from redraft.terms.matching import Term

# A term has the first of these that any of its occurrences has.
_PRECEDENCE = (Status.UNRESOLVED, Status.FIXED, Status.COMPLIANT, Status.SKIPPED)


class Fault(StrEnum):
    MISSING = "missing"
    FORBIDDEN = "forbidden"


@dataclass(frozen=True, slots=True)
class Violation(TermResult):
    kind: Fault = Fault.MISSING


@dataclass(frozen=True, slots=True)
class PartOutcome:
    """The findings on a part of the segment before any repair, and after all."""

    source: str
    draft: str
    output: str
    part: Part
    before: Sequence[Finding]
    after: Sequence[Finding]
    verdicts: Verdicts

    def results(self) -> Iterator[TermResult]:
        """Each unresolved one is a `Violation`."""
        for term in sorted(self.part.terms, key=lambda term: not term.skip_reason):
            yield skipped(term, term.skip_reason) if term.skip_reason else self._result(term)

    def _result(self, term: Term) -> TermResult:
        # Of two findings on one occurrence, the fault counts.
        before, after = (
            {one.use.occurrence.span: one for one in sorted(side, key=lambda one: one.is_fault) if one.use.term == term}
            for side in (self.before, self.after)
        )
        is_anywhere = any(not finding.is_fault for finding in after.values())
        verdicts = {span: self._verdict(before[span], after[span], is_anywhere) for span in sorted(after)}
        deciding = min(verdicts.values(), key=lambda one: (_PRECEDENCE.index(one.status), _weight(one)))
        # One occurrence may answer for several forbidden words, and each has its place.
        further = [one for one in _forbidden(self.before, term) if one is not before[one.use.occurrence.span]]
        places = sorted([*before.values(), *further], key=lambda one: (one.use.occurrence.span, one.span or (0, 0)))
        occurrences = tuple(self._occurrence(one, verdicts[one.use.occurrence.span].status) for one in places)
        used = next((one.entry for one in after.values() if one.entry and not one.is_fault), term.preferred)
        source, status, reason = term.preferred.source, deciding.status, deciding.reason
        confidence = None if deciding.confidence is None else round(deciding.confidence, 3)
        if status is not Status.UNRESOLVED:
            return TermResult(source, used.target, status, reason, confidence, None, occurrences)
        if forbidden := _forbidden(self.after, term):
            reason = self._naming_each(forbidden, reason or "")
        kind = Fault.FORBIDDEN if forbidden else Fault.MISSING
        return Violation(source, used.target, status, reason, confidence, deciding.suggestion, occurrences, kind)

    def _naming_each(self, forbidden: Sequence[Finding], reason: str) -> str:
        plain, _ = plain_text(self.output, icu.branch_at(self.output, self.part.path))
        words = (" ".join(span.of(plain).split()) for span in sorted(one.span for one in forbidden if one.span))
        others = [word for word in dict.fromkeys(f"'{word}'" for word in words) if word not in reason]
        return f"{reason}; the draft keeps the forbidden {' and '.join(others)}" if others else reason

    def _verdict(self, before: Finding, after: Finding, is_anywhere: bool) -> Verdict:
        verdict = self.verdicts.get(after.use.occurrence.span)
        if not after.is_fault:
            if verdict and verdict.status is Status.FIXED:
                return verdict
            return Verdict(Status.FIXED) if before.is_fault else Verdict(Status.COMPLIANT, confidence=1.0)
        # A repeated term is often a pronoun in the draft, or left out.
        if after.standing is Standing.NO_WORD and is_anywhere:
            return Verdict(Status.SKIPPED, "the draft has no separate word for this occurrence", 0.0)
        if verdict and verdict.status is not Status.FIXED:
            return verdict._replace(confidence=0.0) if verdict.status is Status.SKIPPED else verdict
        return Verdict(Status.UNRESOLVED, "no sound repair was found", 0.0)

    def _occurrence(self, finding: Finding, status: Status) -> OccurrenceResult:
        in_source = written_span(self.source, self.part.source_branch, finding.use.occurrence.span)
        return OccurrenceResult(
            in_source, finding.span and written_span(self.draft, self.part.branch, finding.span), status
        )


def _forbidden(findings: Sequence[Finding], term: Term) -> list[Finding]:
    return [one for one in findings if one.standing is Standing.FORBIDDEN and one.use.term == term]


def _weight(verdict: Verdict) -> float:
    """A fixed term is as sure as its least sure repair, and an unresolved one as its surest fault."""
    confidence = verdict.confidence or 0.0
    return -confidence if verdict.status is Status.UNRESOLVED else confidence


def merged(results: Iterable[TermResult]) -> tuple[TermResult, ...]:
    """Equal results, as two branches may give, become one with the occurrences of all."""
    firsts: dict[TermResult, TermResult] = {}
    for result in results:
        first = firsts.setdefault(result, result)
        if first is not result and result.occurrences:
            firsts[result] = replace(first, occurrences=first.occurrences + result.occurrences)
    return tuple(firsts.values())


def skipped(term: Term, reason: str) -> TermResult:
    return TermResult(term.preferred.source, term.preferred.target, Status.SKIPPED, reason, 0.0)
