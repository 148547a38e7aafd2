"""Terms scope, fault by fault: propose repairs, rank them, grade the best, splice it in, and judge the result anew."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from redraft.core.options import Settings
from redraft.core.segments import Status
from redraft.core.spans import Change, Span, right_to_left
from redraft.editing.proposing import Proposer
from redraft.editing.rewriter import Verdict, Verdicts
from redraft.editing.working_draft import WorkingDraft
from redraft.markup.masking import Masked, SpliceError
from redraft.terms.excerpts import Excerpt, Use, excerpt_of, passages_with_uses
from redraft.terms.grading import Grader
from redraft.terms.judging import Finding, Judge, Standing
from redraft.terms.matching import Matcher, Term


@dataclass(slots=True)
class _Window:
    """A passage of a draft that is being changed. `span` follows it."""

    source: str
    uses: tuple[Use, ...]
    span: Span

    def excerpt(self, draft: Masked, span: Span, matcher: Matcher) -> Excerpt:
        return excerpt_of(self.source, span.of(draft.plain), self.uses, draft.own.shifted(-span.start), matcher)


class TermRewriter:
    """Without a proposer, the language has no grammar, and faults are only reviewed."""

    def __init__(self, judge: Judge, grader: Grader, proposer: Proposer | None) -> None:
        self._judge, self._grader, self.proposer = judge, grader, proposer

    def review(self, excerpt: Excerpt, finding: Finding) -> Verdict:
        """The verdict on a fault that is not repaired."""
        if finding.span is None:
            return Verdict(Status.UNRESOLVED, "no word of the draft is recognisably this term's translation", 0.0)
        if self.proposer and (reason := self.proposer.other_part_of_speech(excerpt, finding)):
            return Verdict(Status.SKIPPED, reason)
        grade = self._grader.of_finding(excerpt, finding, finding.span, finding.use.term.preferred)
        word = " ".join(finding.span.of(excerpt.draft).split())
        found = f"the forbidden '{word}'" if finding.standing is Standing.FORBIDDEN else f"'{word}' in its place"
        return Verdict(Status.UNRESOLVED, f"the draft has {found}", grade.confidence)

    def rewrite(self, source: str, draft: WorkingDraft, terms: Sequence[Term], settings: Settings) -> Verdicts:
        verdicts: Verdicts = {}
        for passage, uses in passages_with_uses(source, draft.original, terms):
            window = _Window(passage.source.of(source), uses, _followed(passage.draft, draft.changes))
            faults = (one for one in self._judge.of_excerpt(self._excerpt(draft, window)) if one.is_fault)
            for first in sorted(faults, key=lambda one: one.span or Span(0, 0)):
                # The repairs so far have moved the words, and may have mended this fault too.
                excerpt = self._excerpt(draft, window)
                if fault := self._judge.fault(excerpt, first.use):
                    verdicts[fault.use.occurrence.span] = self._repair(draft, window, excerpt, fault, settings)
        return verdicts

    def _excerpt(self, draft: WorkingDraft, window: _Window) -> Excerpt:
        return window.excerpt(draft.masked, window.span, self._judge.matcher)

    def _repair(
        self, draft: WorkingDraft, window: _Window, excerpt: Excerpt, fault: Finding, settings: Settings
    ) -> Verdict:
        options = self.proposer.options(excerpt, fault) if self.proposer and fault.span else []
        if not (self.proposer and options):
            return self._without_repair(excerpt, fault)
        option, share = self.proposer.best(excerpt, fault.use, options)
        grade = self._grader.of_finding(excerpt, fault, option.span, option.entry)
        grade = self._grader.of_extent(grade, fault, option.span, option.chance)
        confidence, doubt = self._grader.of_form(grade, option.repair, share)

        written = window.span.of(draft.current)
        changes = [_as_written(change, excerpt.draft, written) for change in right_to_left(option.repair.changes)]
        try:
            preview = draft.preview([change.shifted(window.span.start) for change in changes])
        except SpliceError as error:
            return Verdict(Status.UNRESOLVED, str(error), confidence)
        span = Span(window.span.start, window.span.end + len(preview.masked.plain) - len(draft.current))
        after = self._judge.fault_counts(window.excerpt(preview.masked, span, self._judge.matcher))
        if harm := _harm(fault.use, self._judge.fault_counts(excerpt), after):
            return Verdict(Status.UNRESOLVED, harm, 0.0)
        if confidence < settings.min_confidence:
            return Verdict(Status.UNRESOLVED, f"the repair is held back: {doubt}", confidence, preview.written)
        draft.accept(preview, fault.use.term)
        window.span = span
        guessed = " and ".join(f"'{form}'" for form in option.repair.guessed)
        return Verdict(Status.FIXED, f"no dictionary confirms the form {guessed}" if guessed else None, confidence)

    def _without_repair(self, excerpt: Excerpt, fault: Finding) -> Verdict:
        verdict = self.review(excerpt, fault)
        if verdict.status is Status.SKIPPED or not fault.span:
            return verdict
        if not fault.use.term.admitted:
            cause = "the glossary admits no other word"
        elif self.proposer:
            cause = "no form of the term can replace that"
        else:
            cause = "redraft has no grammar to repair this language"
        return verdict._replace(reason=f"{verdict.reason}, and {cause}")


def _harm(repaired: Use, before: Counter[Use], after: Counter[Use]) -> str | None:
    """From the number of faults that each occurrence has."""
    if after[repaired] >= before[repaired]:
        return "the repair would not give a valid form of the term"
    return next((f"the repair would break the term '{use.term.preferred.source}'" for use in after - before), None)


def _as_written(change: Change, normal: str, written: str) -> Change:
    """A change to the normal spelling of a passage, in capitals where the draft has them."""
    near = Span(change.span.start - (not change.span.length), change.span.end)
    is_in_capitals = near.of(written).isupper() and near.of(written) != near.of(normal)
    return Change(change.span, change.text.upper()) if is_in_capitals else change


def _followed(span: Span, changes: Iterable[Change]) -> Span:
    for change in changes:
        span = change.follow(span)
    return span
