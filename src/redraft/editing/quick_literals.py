"""Literals for a check that only counts. Looking for them costs more than that, so it waits for a fault to explain."""

from collections.abc import Sequence
from dataclasses import replace

from redraft.core.spans import Span
from redraft.core.stand_ins import PLACEHOLDER
from redraft.editing.literals import DESCRIPTIONS, candidates, reason_to_skip
from redraft.editing.overruling import Overruling
from redraft.editing.parts import Part
from redraft.languages.language import Language
from redraft.markup.literals.finding import may_be_in_literal
from redraft.markup.literals.pairs import Literal
from redraft.terms.compliance import Usage
from redraft.terms.matching import Term


def without_literals(part: Part, draft: str, usages: Sequence[Usage], language: Language) -> tuple[Part, str] | None:
    """The part and its plain draft without the literals that its faults concern. None if there are none."""
    in_source: list[Span] = []
    in_draft: list[Span] = []
    for usage in usages:
        spans = [one.span for one in usage.term.occurrences if may_be_in_literal(one.span, part.source, draft)]
        if usage.forbidden or (spans and usage.missing):
            in_source += spans
            in_draft += (span for span in usage.forbidden if may_be_in_literal(span, draft, part.source))
    if not (in_source or in_draft) or not (literals := _literals_at(in_source, in_draft, part, draft, language)):
        return None
    kinds = {span: DESCRIPTIONS[literal.certainty] for literal in literals for span in literal.in_source}
    hidden = {offset for span in kinds for offset in range(*span)}
    terms = [term if term.skip_reason else _outside(hidden, term, part.source, kinds) for term in part.terms]
    characters = list(draft)
    for span in (span for literal in literals for span in literal.in_draft):
        characters[span.start : span.end] = PLACEHOLDER * span.length
    return replace(part, terms=terms), "".join(characters)


def _literals_at(
    in_source: list[Span], in_draft: list[Span], part: Part, draft: str, language: Language
) -> list[Literal]:
    """The search ends when each of the spans is in one."""
    open_in_source, open_in_draft = ({span.start for span in spans} for spans in (in_source, in_draft))
    found: list[Literal] = []
    overruling = None
    for literal in candidates(part.source, draft, language):
        sources = open_in_source.intersection(offset for span in literal.in_source for offset in range(*span))
        drafts = open_in_draft.intersection(offset for span in literal.in_draft for offset in range(*span))
        if not (sources or drafts):
            continue
        overruling = overruling or Overruling(part, draft)
        if not overruling.overrules(literal):
            found.append(literal)
            open_in_source -= sources
            open_in_draft -= drafts
            if not (open_in_source or open_in_draft):
                break
    return found


def _outside(hidden: set[int], term: Term, source: str, kinds: dict[Span, str]) -> Term:
    if kept := tuple(one for one in term.occurrences if one.span.start not in hidden):
        return Term(term.entries, kept)
    return Term(term.entries, term.occurrences, reason_to_skip(term.occurrences[0].span, source, kinds))
