"""Editing a segment again, for only some of its terms."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from redraft.core.options import Scope, Settings
from redraft.core.segments import Result, Segment, Status
from redraft.editing.alternatives import Choice
from redraft.editing.changes import Step
from redraft.editing.pipeline import Pipeline
from redraft.editing.rewriter import Rewriter, Verdicts
from redraft.editing.working_draft import WorkingDraft
from redraft.terms.glossary import Glossary
from redraft.terms.matching import Term


@dataclass(frozen=True, slots=True)
class _Selective:
    """It passes on only the `chosen` terms, and holds back no repair of those that are `certain`."""

    inner: Rewriter
    chosen: Choice
    certain: Choice

    def rewrite(self, source: str, draft: WorkingDraft, terms: Sequence[Term], settings: Settings) -> Verdicts:
        chosen = [term for term in terms if term.preferred.source in self.chosen]
        certain = [term for term in chosen if term.preferred.source in self.certain]
        verdicts = self.inner.rewrite(source, draft, chosen, settings)
        if certain and any(verdict.suggestion for verdict in verdicts.values()):
            verdicts |= self.inner.rewrite(source, draft, certain, replace(settings, min_confidence=0))
        return verdicts


def steps_for(
    pipeline: Pipeline, segment: Segment, glossary: Glossary, settings: Settings, edited: Result, chosen: Choice
) -> tuple[Step, ...]:
    """The steps of an edit for the `chosen` causes alone. `edited` is the result for all."""
    # Where some of a term's repairs were made and others were held back, those stay so.
    statuses = [(term.source, one.status) for term in edited.terms for one in term.occurrences]
    fixed, unresolved = (
        {source for source, its in statuses if its is one} for one in (Status.FIXED, Status.UNRESOLVED)
    )
    certain = chosen - (fixed & unresolved)
    rewriter = pipeline.term_rewriter and _Selective(pipeline.term_rewriter, chosen, certain)
    selective = replace(pipeline, term_rewriter=rewriter)
    _, steps = selective.run(segment, glossary, settings if None in chosen else replace(settings, scope=Scope.TERMS))
    return steps
