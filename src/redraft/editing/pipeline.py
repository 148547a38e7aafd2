"""The way of one segment: hide markup and literals, match terms, align and judge, repair, and judge again."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor
from dataclasses import dataclass
from functools import partial

from redraft.core.errors import RedraftError
from redraft.core.language_tags import Languages
from redraft.core.options import DEFAULTS, Scope, Settings
from redraft.core.repeats import RepeatCache
from redraft.core.segments import Result, Segment, Status, TermResult
from redraft.editing import quick_check
from redraft.editing.absent import absent
from redraft.editing.changes import Step
from redraft.editing.parts import Part
from redraft.editing.preparing import Prepared, prepare
from redraft.editing.results import PartOutcome, skipped
from redraft.editing.rewriter import Rewriter, Verdict, Verdicts
from redraft.editing.term_rewriter import TermRewriter
from redraft.editing.working_draft import WorkingDraft
from redraft.markup import icu
from redraft.markup.masking import plain_text
from redraft.models.scheduling import side_by_side
from redraft.terms.glossary import Glossary
from redraft.terms.judging import Finding, Judge
from redraft.terms.matching import Matcher

# One repair can make way for another. Editing goes on until nothing changes, so a second run changes nothing.
_MOST_ROUNDS = 4
_LONGEST_LABEL = 4
# About 4,000 segments.
_REPEAT_BYTES = 2 * 2**20

Edit = tuple[Result, tuple[Step, ...]]


@dataclass(frozen=True, slots=True)
class Pipeline:
    """For one language pair. Only a model of that pair gives a `draft_rewriter`."""

    judge: Judge
    term_rewriter: Rewriter | None
    draft_rewriter: Rewriter | None = None
    expect_many: Callable[[], None] = lambda: None

    @property
    def matcher(self) -> Matcher:
        return self.judge.matcher

    @property
    def languages(self) -> Languages:
        return Languages(self.matcher.source_language.code, self.matcher.target_language.code)

    def run(self, segment: Segment, glossary: Glossary, settings: Settings) -> Edit:
        """The result, and the steps from the draft to it."""
        self.require_scope(settings)
        # Hide markup and literals, and match terms in the rest.
        prepared = prepare(segment, glossary, settings, self.judge)
        parts, steps = prepared.parts, [Step(prepared.draft.text)]
        if segment.draft.strip():
            # Align and judge each occurrence.
            before = [self._findings(part, steps[-1].text) for part in parts]
            # For each fault: propose repairs, rank them, grade the best, and splice it in.
            verdicts = self._put_terms_in(parts, steps, settings)
            if settings.scope == Scope.FULL and self.draft_rewriter:
                for part in parts:
                    _rewrite(self.draft_rewriter, part, steps, settings)
            # Verify: a status rests on judging the output, not on what a rewriter says of it.
            after = [self._findings(part, steps[-1].text) for part in parts]
            terms = _results(prepared, steps[-1].text, before, after, verdicts)
        else:
            terms = prepared.revealed(skipped(term, "the draft is empty") for part in parts for term in part.terms)
        # Put the literals back.
        steps = [step._replace(text=prepared.draft.revealed(step.text)) for step in steps]
        return Result(segment.draft, steps[-1].text, (*terms, *absent(segment, terms, self.matcher))), tuple(steps[1:])

    def check(self, segment: Segment, glossary: Glossary, settings: Settings = DEFAULTS) -> tuple[TermResult, ...]:
        """The same way, stopped after judging. Each term that the draft does not follow is a `Violation`."""
        if not (isinstance(self.term_rewriter, TermRewriter) and segment.draft.strip()):
            return quick_check.check(segment, glossary, self.matcher, settings)
        prepared = prepare(segment, glossary, settings, self.judge)
        findings = [self._findings(part, prepared.draft.text) for part in prepared.parts]
        verdicts = [self._review(self.term_rewriter, part, prepared.draft.text) for part in prepared.parts]
        return _results(prepared, prepared.draft.text, findings, findings, verdicts)

    def run_many(
        self,
        segments: Iterable[Segment],
        glossary: Glossary,
        settings: Settings,
        shared_threads: Executor | None = None,
    ) -> Iterator[Edit]:
        """On all cores, lazily and in order. A segment that repeats a recent one is not edited again."""
        self.require_scope(settings)
        if settings.scope == Scope.FULL and not shared_threads:
            self.expect_many()
        plain = (Segment(one.source, one.draft, tuple(one.glossary or ())) for one in segments)
        run = partial(self.run, glossary=glossary, settings=settings)
        return side_by_side(run, plain, RepeatCache(_REPEAT_BYTES), shared_threads)

    def require_scope(self, settings: Settings) -> None:
        if settings.scope == Scope.FULL and not self.draft_rewriter:
            raise RedraftError(f"the scope 'full' needs a model that was trained for {self.languages}")
        if settings.scope == Scope.FULL and settings.only_forbidden:
            raise RedraftError("the scope 'full' may change any word, so it cannot replace only forbidden ones")

    def _findings(self, part: Part, text: str) -> list[Finding]:
        if not part.binding:
            return []
        plain, own = plain_text(text, icu.branch_at(text, part.path))
        return self.judge.findings(part.source, plain, part.binding, own)

    def _review(self, reviewer: TermRewriter, part: Part, draft: str) -> Verdicts:
        plain, own = plain_text(draft, part.branch)
        return {
            finding.use.occurrence.span: reviewer.review(excerpt, finding)
            for _, excerpt in (self.judge.excerpts(part.source, plain, part.binding, own) if part.binding else ())
            for finding in self.judge.of_excerpt(excerpt)
            if finding.is_fault
        }

    def _put_terms_in(self, parts: list[Part], steps: list[Step], settings: Settings) -> list[Verdicts]:
        verdicts: list[Verdicts] = [{} for _ in parts]
        for _ in range(_MOST_ROUNDS):
            before = steps[-1].text
            findings = [self._findings(part, before) for part in parts]
            for part, own, found in zip(parts, verdicts, findings, strict=True):
                if not any(finding.is_fault for finding in found):
                    continue
                if self.term_rewriter:
                    elsewhere = (finding for other in findings if other is not found for finding in other)
                    right = {finding.use.term.entries for finding in elsewhere if not finding.is_fault}
                    own |= _rewrite(self.term_rewriter, part.knowing(right), steps, settings)
                else:
                    own |= _unresolved(part, f"the draft lacks the term, and no model covers {self.languages}")
            if steps[-1].text == before:
                return verdicts
        del steps[1:]
        return [_unresolved(part, "the repairs do not settle") for part in parts]


def _rewrite(rewriter: Rewriter, part: Part, steps: list[Step], settings: Settings) -> Verdicts:
    """Go on from the last of the steps, and add to them."""
    draft = WorkingDraft(steps[-1].text, icu.branch_at(steps[-1].text, part.path))
    if _is_copy(part.source, draft.original):
        return _unresolved(part, "the draft is a copy of the source, not a translation")
    verdicts = rewriter.rewrite(part.source, draft, part.binding, settings)
    steps += draft.steps
    return verdicts


def _unresolved(part: Part, reason: str) -> Verdicts:
    return {one.span: Verdict(Status.UNRESOLVED, reason, 0.0) for term in part.binding for one in term.occurrences}


def _is_copy(source: str, draft: str) -> bool:
    """Tools fill untranslated targets with the source. A short copy may be a label that one term translates."""
    return source.split() == draft.split() and len(source.split()) > _LONGEST_LABEL


def _results(
    prepared: Prepared, output: str, before: list[list[Finding]], after: list[list[Finding]], verdicts: list[Verdicts]
) -> tuple[TermResult, ...]:
    """The lists have an item for each part."""
    outcome_of = partial(PartOutcome, prepared.source.text, prepared.draft.text, output)
    outcomes = map(outcome_of, prepared.parts, before, after, verdicts)
    return prepared.revealed(result for outcome in outcomes for result in outcome.results())
