"""Which stretches of a segment to hide: its literals, unless the glossary is about them, and what a team protects."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from redraft.core.protecting import protected_spans
from redraft.core.segments import Segment
from redraft.core.spans import Span
from redraft.core.words import fold, has_inner_capital, token_key
from redraft.editing.parts import Part
from redraft.markup import icu
from redraft.markup.literals.finding import literals_of, may_be_in_literal
from redraft.markup.literals.pairs import Certainty, Literal
from redraft.markup.masking import plain_text, written_span
from redraft.terms.judging import Judge
from redraft.terms.matching import Term
from redraft.terms.passages import passages

_DESCRIPTIONS = {
    Certainty.CODE: "a literal",
    Certainty.PHRASE: "a name or command that the draft keeps",
    Certainty.WORD: "a keyword or name that the draft keeps",
    Certainty.NOT_A_NOUN: "a keyword that the draft keeps",
}
_CAPITALISING_NOUNS = frozenset(["de", "lb"])
# Each candidate is looked for in the whole draft. Beyond this length that is done by passages, to stay linear.
_LONGEST_WHOLE = 3000


@dataclass(frozen=True, slots=True)
class Hidden:
    """Stretches of the texts as they are written. Each of the source comes with what it is, in plain words."""

    in_source: dict[Span, str] = field(default_factory=dict)
    in_draft: list[Span] = field(default_factory=list)


def may_have_term_in_literal(segment: Segment, part: Part) -> bool:
    """A cheap test that spares most segments the search for literals."""
    words = [one.span.of(part.source) for term in part.terms for one in term.occurrences]
    return bool(words) and may_be_in_literal(words, part.source, segment.draft)


def hidden_in(segment: Segment, parts: Sequence[Part], protect: Sequence[str], judge: Judge) -> Hidden:
    hidden = Hidden()
    protected = _protected(segment.draft, protect)
    for part in parts:
        draft, own = plain_text(segment.draft, part.branch)
        terms = _Terms(part)
        for literal in _literals(part.source, draft, judge.matcher.target_language.code in _CAPITALISING_NOUNS):
            if not terms.overrule(literal):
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


def _literals(source: str, draft: str, capitalises_nouns: bool) -> Iterator[Literal]:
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


class _Terms:
    """The terms of a part, and whether they are about a literal."""

    def __init__(self, part: Part) -> None:
        self._source = part.source
        self._entries = [entry for term in part.terms for entry in term.entries]
        self._targets = [entry.target for entry in self._entries if not entry.forbidden]
        occurrences = ((term, one.span) for term in part.binding for one in term.occurrences)
        self._by_offset = {offset: (term, span) for term, span in occurrences for offset in range(*span)}

    def overrule(self, literal: Literal) -> bool:
        if not literal.in_source:
            return False
        text = literal.in_source[0].of(self._source)
        touching = [
            (*self._by_offset[offset], span)
            for span in literal.in_source
            for offset in range(*span)
            if offset in self._by_offset
        ]
        if literal.certainty is Certainty.CODE:
            is_in_a_target = not _is_plain(text) and any(text in target for target in self._targets)
            return is_in_a_target or any(_spells_out(term, text) for term, _, _ in touching)
        if literal.certainty is Certainty.PHRASE:
            fills_it = any(occurrence == span or not span.contains(occurrence) for _, occurrence, span in touching)
            return fills_it or any(_spaced(text) in _spaced(target) for target in self._targets)
        if literal.certainty is Certainty.NOT_A_NOUN:
            # An entry may be there just to give the word its capital.
            targets = [term.preferred.target for term, occurrence, span in touching if occurrence == span]
            return not any(target[0].isupper() and _spaced(target).replace(" ", "") != text for target in targets)
        is_about_it = any(text in entry.source for entry in self._entries)
        is_an_acronym_target = text.isupper() and any(text in re.split(r"\W", target) for target in self._targets)
        is_in_the_way = bool(touching) or any(fold(text) in token_key(entry.target) for entry in self._entries)
        return is_about_it or is_an_acronym_target or not is_in_the_way


def _is_plain(code: str) -> bool:
    """Whether only its context made a literal of it."""
    return code.replace(" ", "").isalpha() and not has_inner_capital(code)


def _spells_out(term: Term, code: str) -> bool:
    """Whether the entry is for this very code. For plain words, only one that keeps them shows that."""
    entry = term.preferred
    if _is_plain(code):
        return entry.source == entry.target == code
    # The entry "end user" is for "end-user" too.
    if all(word.isalpha() for word in code.split("-")):
        return _spaced(code).removesuffix("s") in _spaced(entry.source)
    return fold(code).removesuffix("s") in fold(entry.source)


def _spaced(text: str) -> str:
    return " ".join(token_key(text))
