"""A segment made ready for judging: its literals hidden, and its terms matched in what is left."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from redraft.core.options import Scope, Settings
from redraft.core.segments import Segment, Status, TermResult
from redraft.core.spans import Span
from redraft.editing.literals import Hidden, hidden_in
from redraft.editing.parts import Part, parts_of
from redraft.editing.results import skipped
from redraft.markup.concealing import Concealed
from redraft.markup.masking import written_span
from redraft.terms.glossary import Glossary
from redraft.terms.judging import Judge

_LONGEST_QUOTATION = 60


@dataclass(frozen=True, slots=True)
class Prepared:
    """The `parts` refer to the concealed texts. `in_literals` has the terms that occur nowhere else."""

    source: Concealed
    draft: Concealed
    parts: list[Part]
    in_literals: tuple[TermResult, ...] = ()

    def revealed(self, results: Iterable[TermResult]) -> tuple[TermResult, ...]:
        """All of the segment's results, once each, and about the texts as they were given."""
        if self.source.hidden or self.draft.hidden:
            results = map(self._revealed, results)
        return tuple(dict.fromkeys([*results, *self.in_literals]))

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
    indexes = glossary.indexes_for(segment)
    parts = parts_of(segment.source, segment.draft, judge.matcher, indexes)
    may_change = settings.scope == Scope.FULL or settings.only_forbidden or any(part.terms for part in parts)
    hidden = hidden_in(segment, parts, settings.protect, judge) if may_change and segment.draft.strip() else Hidden()
    source = Concealed.of(segment.source, hidden.in_source)
    draft = Concealed.of(segment.draft, hidden.in_draft)
    if not (source.hidden or draft.hidden):
        return Prepared(source, draft, parts)
    left = parts_of(source.text, draft.text, judge.matcher, indexes)
    return Prepared(source, draft, left, tuple(_in_literals(parts, left, source, hidden)))


def _in_literals(parts: list[Part], left: list[Part], source: Concealed, hidden: Hidden) -> Iterator[TermResult]:
    seen = {term.preferred.source for part in left for term in part.terms}
    for part in parts:
        for term in part.terms:
            if term.preferred.source not in seen:
                seen.add(term.preferred.source)
                span = written_span(source.original, part.source_branch, term.occurrences[0].span)
                yield skipped(term, term.skip_reason or _reason(span, source.original, hidden))


def _reason(term: Span, source: str, hidden: Hidden) -> str:
    literal = max(filter(term.overlaps, hidden.in_source), key=lambda span: span.length, default=term)
    quotation = " ".join(literal.of(source).split())[:_LONGEST_QUOTATION]
    return f"the source has it only in '{quotation}', which is {hidden.in_source.get(literal, 'a literal')}"


def absent(segment: Segment, results: Iterable[TermResult], judge: Judge) -> list[TermResult]:
    """A segment's own entries were chosen for it, so those that do not occur are worth a word."""
    seen = {term.source.lower() for term in results}
    lacking = {entry.source.lower(): entry for entry in reversed(segment.glossary) if entry.source.lower() not in seen}
    if not lacking:
        return []
    own = Glossary(lacking.values())
    in_markup = {term.preferred for term in judge.matcher.match(segment.source.replace("_", " "), [own.index])}
    reasons = dict.fromkeys(lacking.values(), "the entry's target is not a term")
    reasons |= dict.fromkeys(own, "the source does not have this term")
    reasons |= {entry: "the source has it only in a placeholder or other markup" for entry in own if entry in in_markup}
    return [TermResult(entry.source, entry.target, Status.SKIPPED, reasons[entry], 0.0) for entry in reversed(reasons)]
