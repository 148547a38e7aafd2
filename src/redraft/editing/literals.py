"""Which stretches of a segment to hide: its literals, unless the glossary is about them, and what a team protects."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from redraft.core.protecting import protected_spans
from redraft.core.segments import Segment
from redraft.core.spans import Span
from redraft.core.words import fold, token_key
from redraft.editing.parts import Part
from redraft.markup import icu
from redraft.markup.literals.finding import literals_of
from redraft.markup.literals.pairs import Certainty, Literal
from redraft.markup.masking import plain_text, written_span
from redraft.terms.judging import Judge
from redraft.terms.matching import Term

_DESCRIPTIONS = {
    Certainty.CODE: "a literal",
    Certainty.PHRASE: "a name or command that the draft keeps",
    Certainty.WORD: "a keyword or name that the draft keeps",
}


@dataclass(frozen=True, slots=True)
class Hidden:
    """Stretches of the texts as they are written. Each of the source comes with what it is, in plain words."""

    in_source: dict[Span, str] = field(default_factory=dict)
    in_draft: list[Span] = field(default_factory=list)


def hidden_in(segment: Segment, parts: Sequence[Part], protect: Sequence[str], judge: Judge) -> Hidden:
    hidden = Hidden()
    protected = _protected(segment.draft, protect)
    for part in parts:
        draft, own = plain_text(segment.draft, part.branch)
        for literal in literals_of(part.source, draft):
            if _holds(literal, part):
                sources = (written_span(segment.source, part.source_branch, span) for span in literal.in_source)
                hidden.in_source.update(dict.fromkeys(sources, _DESCRIPTIONS[literal.certainty]))
                hidden.in_draft.extend(written_span(segment.draft, part.branch, span) for span in literal.in_draft)
        # A term whose translation is protected must not look for another word to replace.
        for finding in judge.findings(part.source, draft, part.binding, own) if protected and part.binding else ():
            if finding.span and any(map(written_span(segment.draft, part.branch, finding.span).overlaps, protected)):
                term = written_span(segment.source, part.source_branch, finding.use.occurrence.span)
                hidden.in_source.setdefault(term, "translated by protected text")
    hidden.in_source.update(dict.fromkeys(_protected(segment.source, protect), "protected"))
    hidden.in_draft.extend(protected)
    return hidden


def _protected(text: str, patterns: Sequence[str]) -> list[Span]:
    """A pattern may be for the text as it is written, or as it reads."""
    if not patterns:
        return []
    spans = protected_spans(text, patterns)
    for branch in icu.branches(text).values():
        if (plain := plain_text(text, branch)[0]) != text:
            spans += (written_span(text, branch, span) for span in protected_spans(plain, patterns))
    return spans


def _holds(literal: Literal, part: Part) -> bool:
    if not literal.in_source:
        return True
    text, touching = literal.in_source[0].of(part.source), list(_touching(literal, part.binding))
    entries = [entry for term in part.terms for entry in term.entries]
    if literal.certainty is Certainty.WORD:
        is_about_it = any(text in entry.source or text in entry.target.split() * text.isupper() for entry in entries)
        is_a_target = any(fold(text) in token_key(entry.target) for entry in entries)
        return bool(touching or is_a_target) and not is_about_it
    if literal.certainty is Certainty.PHRASE:
        is_in_a_target = any(_spaced(text) in _spaced(entry.target) for entry in entries)
        return not (is_in_a_target or any(reaches_edges for _, reaches_edges in touching))
    return not any(_spells_out(term, text) for term, _ in touching)


def _touching(literal: Literal, terms: Sequence[Term]) -> Iterator[tuple[Term, bool]]:
    """The terms that overlap the literal, and whether each fills it or reaches beyond it."""
    for term in terms:
        for occurrence in term.occurrences:
            for span in filter(occurrence.span.overlaps, literal.in_source):
                yield term, span == occurrence.span or not span.contains(occurrence.span)


def _spells_out(term: Term, code: str) -> bool:
    """Whether the entry is for this very code. For plain words, only one that keeps them shows that."""
    entry = term.preferred
    if code.replace(" ", "").isalpha():
        return entry.source == entry.target == code
    return fold(code).removesuffix("s") in fold(entry.source)


def _spaced(text: str) -> str:
    return " ".join(token_key(text))
