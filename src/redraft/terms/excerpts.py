"""A passage as the models read it, with the terms that it has to render."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from redraft.core.spans import Span
from redraft.terms.matching import Matcher, Occurrence, Term
from redraft.terms.passages import Passage, passages


class Use(NamedTuple):
    """One occurrence of a term. Its own span is in the whole source, and `span` is in the excerpt's."""

    term: Term
    occurrence: Occurrence
    span: Span

    @property
    def needs_term(self) -> bool:
        """Otherwise any word will do that the glossary does not forbid."""
        return bool(self.term.admitted) and not self.occurrence.only_forbids


@dataclass(frozen=True, slots=True)
class Excerpt:
    """Only words within `own` count and may change; the rest of the draft is context from outside an ICU branch."""

    source: str
    draft: str
    uses: tuple[Use, ...]
    own: Span


def passages_with_uses(source: str, draft: str, terms: Sequence[Term]) -> Iterator[tuple[Passage, tuple[Use, ...]]]:
    """Passages may overlap, and an occurrence goes to the first that has all of it."""
    remaining = [(term, occurrence) for term in terms for occurrence in term.occurrences]
    for passage in passages(source, draft):
        inside = [(term, one) for term, one in remaining if passage.source.contains(one.span)]
        remaining = [(term, one) for term, one in remaining if not passage.source.contains(one.span)]
        if inside:
            yield passage, tuple(Use(term, one, one.span.shifted(-passage.source.start)) for term, one in inside)
    for term, one in remaining:
        yield Passage(one.span, Span(0, len(draft)), exact=False), (Use(term, one, Span(0, one.span.length)),)


def excerpt_of(source: str, draft: str, uses: tuple[Use, ...], own: Span, matcher: Matcher) -> Excerpt:
    """Models and taggers read capitals badly, so a passage that is written in them gets its normal spelling."""
    if any(use.span.of(source).isupper() and not use.term.preferred.source.isupper() for use in uses):
        source, draft = matcher.source_language.recase(source), matcher.target_language.recase(draft)
    return Excerpt(source, draft, uses, own)
