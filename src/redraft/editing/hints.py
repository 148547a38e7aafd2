"""What a model is told about a segment's terms."""

from collections.abc import Iterable

from redraft.core.ports import Hint
from redraft.core.spans import Span
from redraft.formats.bilingual.jsonl import Record
from redraft.languages.language import Language
from redraft.terms.index import TermIndex
from redraft.terms.matching import Matcher, Term


def hints_for(terms: Iterable[Term], language: Language, within: Span | None = None) -> list[Hint]:
    """A hint at each occurrence of a binding term. With `within`, only for those inside it, relative to its start."""
    start = within.start if within else 0
    return [
        Hint(occurrence.span.shifted(-start), term.preferred.target, language.hint(term.preferred))
        for term in terms
        if term.admitted and not term.skip_reason
        for occurrence in term.occurrences
        if within is None or within.contains(occurrence.span)
    ]


def hints_of(record: Record, matcher: Matcher) -> list[Hint]:
    """The hints for a record's own glossary."""
    terms = matcher.match(record.source, [TermIndex(record.entries())]) if record.glossary else []
    return hints_for(terms, matcher.target_language)
