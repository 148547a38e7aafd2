"""A segment made ready for judging: its markup and literals hidden, and its terms matched in what is left."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from redraft.core.options import Scope, Settings
from redraft.core.segments import Segment, TermResult
from redraft.editing.literals import Hidden, hidden_in, reason_to_skip
from redraft.editing.only_forbidden import OnlyForbidden
from redraft.editing.parts import Part, parts_of
from redraft.editing.results import merged, skipped
from redraft.markup.concealing import Concealed
from redraft.markup.masking import written_span
from redraft.terms.glossary import Glossary
from redraft.terms.judging import Judge


@dataclass(frozen=True, slots=True)
class Prepared:
    """The `parts` refer to the concealed texts. So do the `settled` results, which no repair can alter."""

    source: Concealed
    draft: Concealed
    parts: list[Part]
    settled: tuple[TermResult, ...] = ()

    def revealed(self, results: Iterable[TermResult]) -> tuple[TermResult, ...]:
        """All of the segment's results, once each, and about the texts as they were given."""
        found = merged([*results, *self.settled])
        return tuple(map(self._revealed, found)) if self.source.hidden or self.draft.hidden else found

    def _revealed(self, result: TermResult) -> TermResult:
        occurrences = tuple(
            replace(
                one,
                source_span=self.source.original_span(one.source_span),
                draft_span=one.draft_span and self.draft.original_span(one.draft_span),
            )
            for one in result.occurrences
        )
        suggestion = result.suggestion and self.draft.revealed(result.suggestion)
        return replace(result, suggestion=suggestion, occurrences=occurrences)


def prepare(segment: Segment, glossary: Glossary, settings: Settings, judge: Judge) -> Prepared:
    """Terms are matched twice, since a glossary may overrule a literal."""
    parts = parts_of(segment.source, segment.draft, judge.matcher, glossary.indexes_for(segment))
    only_forbidden = OnlyForbidden.of(segment, glossary, judge) if settings.only_forbidden else None
    may_change = settings.scope == Scope.FULL or only_forbidden or any(part.terms for part in parts)
    hidden = hidden_in(segment, parts, settings.protect, judge) if may_change and segment.draft.strip() else Hidden()
    source, draft = Concealed.of(segment.source, hidden.in_source), Concealed.of(segment.draft, hidden.in_draft)
    settled: list[TermResult] = []
    if source.hidden or draft.hidden:
        left = parts_of(source.text, draft.text, judge.matcher, glossary.indexes_for(segment))
        settled += _in_literals(parts, left, segment.source, hidden)
        parts = left
    if only_forbidden and segment.draft.strip():
        parts, left_alone = only_forbidden.applied_to(parts, draft)
        settled += left_alone
    return Prepared(source, draft, [part.with_habits(glossary.habits) for part in parts], tuple(settled))


def _in_literals(parts: list[Part], left: list[Part], source: str, hidden: Hidden) -> Iterator[TermResult]:
    """The terms that the source has nowhere else."""
    seen = {term.preferred.source for part in left for term in part.terms}
    for part in parts:
        for term in part.terms:
            if term.preferred.source in seen:
                continue
            seen.add(term.preferred.source)
            span = written_span(source, part.source_branch, term.occurrences[0].span)
            yield skipped(term, term.skip_reason or reason_to_skip(span, source, hidden.in_source))
