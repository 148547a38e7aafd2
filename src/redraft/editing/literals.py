"""Which stretches of a segment to hide: its literals, unless the glossary is about them, and what a team protects."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import filterfalse

from redraft.core.protecting import protected_spans
from redraft.core.segments import Segment
from redraft.core.spans import Span
from redraft.editing.overruling import Overruling
from redraft.editing.parts import Part
from redraft.languages.language import Language
from redraft.markup import icu
from redraft.markup.literals.finding import literals_of
from redraft.markup.literals.pairs import Certainty, Literal
from redraft.markup.masking import plain_text, written_span
from redraft.terms.judging import Judge
from redraft.terms.passages import passages

DESCRIPTIONS = {
    Certainty.CODE: "a literal",
    Certainty.PHRASE: "a name or command that the draft keeps",
    Certainty.WORD: "a keyword or name that the draft keeps",
    Certainty.NOT_A_NOUN: "a keyword that the draft keeps",
}
_CAPITALISING_NOUNS = frozenset(["de", "lb"])
# Each candidate is looked for in the whole draft. Beyond this length that is done by passages, to stay linear.
_LONGEST_WHOLE = 3000
_LONGEST_QUOTATION = 60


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
        found = list(candidates(part.source, draft, judge.matcher.target_language))
        for literal in filterfalse(Overruling(part, draft).overrules, found) if found else ():
            sources = (written_span(segment.source, part.source_branch, span) for span in literal.in_source)
            hidden.in_source.update(dict.fromkeys(sources, DESCRIPTIONS[literal.certainty]))
            hidden.in_draft.extend(written_span(segment.draft, part.branch, span) for span in literal.in_draft)
        # A term whose translation is protected must not look for another word to replace.
        for finding in judge.findings(part.source, draft, part.binding, own) if protected and part.binding else ():
            if finding.span and any(map(written_span(segment.draft, part.branch, finding.span).overlaps, protected)):
                term = written_span(segment.source, part.source_branch, finding.use.occurrence.span)
                hidden.in_source.setdefault(term, "translated by protected text")
    hidden.in_source.update(dict.fromkeys(_protected(segment.source, protect), "protected"))
    hidden.in_draft.extend(protected)
    return hidden


def reason_to_skip(term: Span, source: str, literals: dict[Span, str]) -> str:
    literal = max(filter(term.overlaps, literals), key=lambda span: span.length, default=term)
    quotation = " ".join(literal.of(source).split())[:_LONGEST_QUOTATION]
    return f"the source has it only in '{quotation}', which is {literals.get(literal, 'a literal')}"


def candidates(source: str, draft: str, language: Language) -> Iterator[Literal]:
    """The literals of two plain texts, before the glossary has its say. `language` is the draft's."""
    capitalises_nouns = language.code in _CAPITALISING_NOUNS
    if max(len(source), len(draft)) <= _LONGEST_WHOLE:
        yield from literals_of(source, draft, capitalises_nouns)
        return
    for in_source, in_draft, _ in passages(source, draft):
        for certainty, sources, drafts in literals_of(in_source.of(source), in_draft.of(draft), capitalises_nouns):
            sources = [span.shifted(in_source.start) for span in sources]
            yield Literal(certainty, sources, [span.shifted(in_draft.start) for span in drafts])


def _protected(text: str, patterns: Sequence[str]) -> list[Span]:
    """A pattern may be for the text as it is written, or as it reads."""
    if not patterns:
        return []
    spans = protected_spans(text, patterns)
    for branch in icu.branches(text).values():
        if (plain := plain_text(text, branch)[0]) != text:
            spans += (written_span(text, branch, span) for span in protected_spans(plain, patterns))
    return spans
