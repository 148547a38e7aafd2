"""The way of one segment: hide markup, match terms, rewrite, splice, verify."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor
from dataclasses import dataclass
from functools import partial

from redraft.core.entries import Entry
from redraft.core.language_tags import Languages
from redraft.core.repeats import RepeatCache
from redraft.core.segments import Result, Segment, Status, TermResult
from redraft.editing.changes import Step
from redraft.editing.parts import Part, parts_of
from redraft.editing.rewriter import Rewriter, Verdict
from redraft.editing.working_draft import WorkingDraft
from redraft.markup import icu
from redraft.models.scheduling import side_by_side
from redraft.terms.glossary import Glossary
from redraft.terms.matching import Matcher, Term

_Verdicts = dict[tuple[icu.Path, Term], Verdict]

# One repair can make way for another. Editing goes on until nothing changes, so a second run changes nothing.
_MOST_ROUNDS = 4
_LONGEST_LABEL = 4
# About 4,000 segments.
_REPEAT_BYTES = 2 * 2**20


@dataclass(frozen=True, slots=True)
class Pipeline:
    matcher: Matcher
    term_rewriter: Rewriter
    draft_rewriter: Rewriter
    expect_many: Callable[[], None] = lambda: None

    @property
    def languages(self) -> Languages:
        return Languages(self.matcher.source_language.code, self.matcher.target_language.code)

    def run(self, segment: Segment, glossary: Glossary, full: bool) -> tuple[Result, tuple[Step, ...]]:
        """The result, and the steps from the draft to it."""
        draft = segment.draft
        parts = parts_of(segment.source, draft, self.matcher, glossary.indexes_for(segment))
        steps = [Step(draft)]
        if draft.strip():
            verdicts = self._put_terms_in(parts, steps)
            for part in parts if full else ():
                steps += _rewrite(self.draft_rewriter, part, self._working(part, steps[-1].text), {})
            found = (result for part in parts for result in self._results(part, draft, steps[-1].text, verdicts))
            results = list(dict.fromkeys(found))
        else:
            empty = Verdict(Status.SKIPPED, "the draft is empty")
            results = [_result(term, empty) for part in parts for term in part.terms]
        return Result(draft, steps[-1].text, (*results, *_absent(segment, results))), tuple(steps[1:])

    def run_many(
        self, segments: Iterable[Segment], glossary: Glossary, full: bool, shared_threads: Executor | None = None
    ) -> Iterator[tuple[Result, tuple[Step, ...]]]:
        """On all cores, lazily and in order. A segment that repeats a recent one is not edited again."""
        if not shared_threads:
            self.expect_many()
        plain = (Segment(one.source, one.draft, tuple(one.glossary or ())) for one in segments)
        run = partial(self.run, glossary=glossary, full=full)
        return side_by_side(run, plain, RepeatCache(_REPEAT_BYTES), shared_threads)

    def _put_terms_in(self, parts: list[Part], steps: list[Step]) -> _Verdicts:
        for _ in range(_MOST_ROUNDS):
            before = steps[-1].text
            verdicts: _Verdicts = {}
            for part in filter(lambda part: part.binding, parts):
                draft = self._working(part, steps[-1].text)
                if any(usage.faults for usage in draft.usages):
                    steps += _rewrite(self.term_rewriter, part, draft, verdicts)
            if steps[-1].text == before:
                return verdicts
        del steps[1:]
        restless = Verdict(Status.UNRESOLVED, "the repairs do not settle")
        return {(part.path, term): restless for part in parts for term in part.terms}

    def _working(self, part: Part, text: str) -> WorkingDraft:
        return WorkingDraft(text, icu.branches(text)[part.path], part.binding, self.matcher.target_language)

    def _results(self, part: Part, draft: str, output: str, verdicts: _Verdicts) -> Iterator[TermResult]:
        yield from (_result(term, Verdict(Status.SKIPPED, term.skip_reason)) for term in part.terms if term.skip_reason)
        if not part.binding:
            return
        before = self._working(part, draft).usages
        after = before if output == draft else self._working(part, output).usages
        for old, new in zip(before, after, strict=True):
            verdict = verdicts.get((part.path, new.term), Verdict(Status.UNRESOLVED, "no sound repair was found"))
            # Where one occurrence has no word of its own in the draft, the others decide.
            if not new.faults or (verdict.status is Status.SKIPPED and new.admitted and not new.forbidden):
                verdict = Verdict(Status.FIXED if new.faults < old.faults else Status.COMPLIANT)
            yield _result(new.term, verdict, new.entry_used)


def _rewrite(rewriter: Rewriter, part: Part, draft: WorkingDraft, verdicts: _Verdicts) -> list[Step]:
    if _is_copy(part.source, draft.original):
        untranslated = Verdict(Status.UNRESOLVED, "the draft is a copy of the source, not a translation")
        verdicts |= {(part.path, term): untranslated for term in part.terms}
    else:
        verdicts |= {(part.path, term): verdict for term, verdict in rewriter.rewrite(part.source, draft).items()}
    return draft.steps


def _is_copy(source: str, draft: str) -> bool:
    """Tools fill untranslated targets with the source. A short copy may be a label that one term translates."""
    return source.split() == draft.split() and len(source.split()) > _LONGEST_LABEL


def _absent(segment: Segment, results: list[TermResult]) -> list[TermResult]:
    """A segment's own entries were chosen for it, so those that do not occur are worth a word."""
    seen = {term.source.lower() for term in results}
    absent = {entry.source.lower(): entry for entry in reversed(segment.glossary) if entry.source.lower() not in seen}
    reason = "the source does not have this term"
    return [TermResult(entry.source, entry.target, Status.SKIPPED, reason) for entry in reversed(absent.values())]


def _result(term: Term, verdict: Verdict, used: Entry | None = None) -> TermResult:
    return TermResult(term.preferred.source, (used or term.preferred).target, *verdict)
