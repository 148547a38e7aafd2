"""A change of terminology: forbidden words go wherever they stand, and no other word is replaced."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from redraft.core.segments import OccurrenceResult, Segment, Status, TermResult
from redraft.core.spans import Span
from redraft.core.words import tokenize
from redraft.editing.parts import Part
from redraft.editing.results import Fault, Violation, skipped
from redraft.markup import icu
from redraft.markup.concealing import Concealed
from redraft.markup.masking import plain_text, written_span
from redraft.terms.forbidden import ForbiddenForm, ForbiddenWords, forbidden_forms
from redraft.terms.glossary import Glossary
from redraft.terms.judging import Finding, Judge, Standing
from redraft.terms.matching import Occurrence, Term

_NOT_FORBIDDEN = "the draft lacks the term, but only forbidden words are replaced"
_NOWHERE = Span(0, 0)


@dataclass(frozen=True, slots=True)
class OnlyForbidden:
    """A stray is a forbidden word in the draft whose term the source lacks at that place.

    To be repaired like any other word, it gets an anchor: the source word that it translates counts as an occurrence.
    """

    judge: Judge
    words: Sequence[ForbiddenWords]

    @classmethod
    def of(cls, segment: Segment, glossary: Glossary, judge: Judge) -> "OnlyForbidden":
        return cls(judge, [ForbiddenWords(segment.glossary), glossary.forbidden])

    def applied_to(self, parts: Sequence[Part], draft: Concealed) -> tuple[list[Part], list[TermResult]]:
        """The parts with just their forbidden words at fault, and a result for each such word that cannot go."""
        changed, left_alone = [], list(self._in_literals(parts, draft))
        for part in parts:
            findings = self._findings(part, draft.text)
            judged = [finding.span for finding in findings if finding.span and finding.entry]
            part = _without_lacking(part, findings)
            for stray in self._forms([part], *plain_text(draft.text, part.branch)):
                if any(map(stray.span.overlaps, judged)):
                    continue
                if not stray.is_disputed and (anchor := self._anchor(stray, part, draft.text)):
                    part = _with_occurrence(part, stray, anchor)
                    judged += (one.span for one in self._findings(part, draft.text) if one.span and one.entry)
                else:
                    left_alone.append(_violation(stray, part, draft.text))
            changed.append(part)
        return changed, left_alone

    def _anchor(self, stray: ForbiddenForm, part: Part, draft: str) -> Occurrence | None:
        taken = {offset for term in part.binding for one in term.occurrences for offset in range(*one.span)}
        words = (word.span for word in tokenize(part.source) if word.text.isalnum())
        free = tuple(Occurrence(span, only_forbids=True) for span in words if taken.isdisjoint(range(*span)))
        findings = self._findings(replace(part, terms=[Term((stray.entry,), free)]), draft) if free else []
        return next((one.use.occurrence for one in findings if one.span == stray.span), None)

    def _in_literals(self, parts: Sequence[Part], draft: Concealed) -> Iterator[TermResult]:
        for branch in icu.branches(draft.original).values() if draft.hidden else ():
            for form in self._forms(parts, *plain_text(draft.original, branch)):
                span = written_span(draft.original, branch, form.span)
                if literal := next(filter(span.overlaps, draft.hidden), None):
                    reason = f"the forbidden word stays in '{literal.of(draft.original)}', a literal or protected text"
                    yield skipped(form.term, reason)

    def _forms(self, parts: Sequence[Part], plain: str, own: Span) -> list[ForbiddenForm]:
        admitted = [entry for part in parts for term in part.terms for entry in term.admitted]
        forms = forbidden_forms(self.words, plain, admitted, self.judge.matcher.target_language)
        return [form for form in forms if own.overlaps(form.span)]

    def _findings(self, part: Part, draft: str) -> list[Finding]:
        plain, own = plain_text(draft, part.branch)
        return self.judge.findings(part.source, plain, part.binding, own) if part.binding else []


def _without_lacking(part: Part, findings: Sequence[Finding]) -> Part:
    """The part with those occurrences skipped that only lack their term."""
    forbidden = {one.use.occurrence for one in findings if one.standing is Standing.FORBIDDEN}
    lacking = {one.use.occurrence for one in findings if one.is_fault} - forbidden
    terms = []
    for term in part.terms:
        kept = tuple(one for one in term.occurrences if term.skip_reason or one not in lacking)
        passed_over = tuple(one for one in term.occurrences if not term.skip_reason and one in lacking)
        terms += [replace(term, occurrences=kept), Term(term.entries, passed_over, _NOT_FORBIDDEN)]
    return replace(part, terms=[term for term in terms if term.occurrences])


def _with_occurrence(part: Part, stray: ForbiddenForm, anchor: Occurrence) -> Part:
    # The term may have been skipped at this very word, as part of a longer one.
    terms = [term for term in part.terms if stray.entry not in term.entries or not _is_only_at(term, anchor)]
    for index, term in enumerate(terms):
        if stray.entry in term.entries and not term.skip_reason:
            terms[index] = replace(term, occurrences=tuple(sorted((*term.occurrences, anchor))))
            return replace(part, terms=terms)
    return replace(part, terms=[*terms, replace(stray.term, occurrences=(anchor,))])


def _is_only_at(term: Term, anchor: Occurrence) -> bool:
    return all(one.span.overlaps(anchor.span) for one in term.occurrences)


def _violation(stray: ForbiddenForm, part: Part, draft: str) -> Violation:
    span, entry = written_span(draft, part.branch, stray.span), stray.term.preferred
    cause = "several terms forbid it" if stray.is_disputed else "no word of the source shows that it means this term"
    reason = f"the draft has the forbidden '{' '.join(span.of(draft).split())}', and {cause}"
    occurrence = OccurrenceResult(_NOWHERE, span, Status.UNRESOLVED)
    return Violation(entry.source, entry.target, Status.UNRESOLVED, reason, None, None, (occurrence,), Fault.FORBIDDEN)
