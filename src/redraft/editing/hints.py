"""What a model is told about a segment's terms."""

from collections.abc import Iterable

from redraft.decoding.protocols import Hint
from redraft.segment import Span
from redraft.terminology.language import Language
from redraft.terminology.matching import Term


def hints_for(terms: Iterable[Term], language: Language, within: Span | None = None) -> list[Hint]:
    """A hint at each occurrence of a binding term. With `within`, only for those inside it, relative to its start."""
    return [
        Hint(occurrence.span.shifted(-within.start if within else 0), language.hint(term.preferred))
        for term in terms
        if term.admitted and not term.skip_reason
        for occurrence in term.occurrences
        if within is None or within.contains(occurrence.span)
    ]
