"""Whether a stretch of the draft stands where one of the source does, whatever the two mean."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from redraft.core.spans import Span
from redraft.core.trees import Token, Tree
from redraft.languages.language import WordPart
from redraft.terms.links import Links
from redraft.terms.syntax import dependants, head_of, other_role


class Surroundings(NamedTuple):
    """Of a stretch of either side. The numbers are indices of that side's parts, and may lie outside it."""

    before: int
    after: int
    governor: list[int]
    dependants: list[int]
    # None for the first part of a compound, and without a parse.
    head: Token | None


class SurroundingEvidence(NamedTuple):
    """How well the words before and after two stretches, their heads and their dependants are linked."""

    linked_before: float
    linked_after: float
    linked_head: float
    linked_dependants: float
    other_role: float


def surroundings(tree: Tree, parts: Sequence[WordPart], span: Span) -> Surroundings:
    inside = _indices(parts, [span]) or [0]
    before, after = inside[0] - 1, inside[-1] + 1
    modifiers = [before] if is_joined(tree.text, parts, before) else []
    if is_joined(tree.text, parts, inside[-1]):
        return Surroundings(before, after, [after], modifiers, None)
    head = head_of(tree, span)
    governor = _indices(parts, _word_spans([tree.at(head.head) if head else None]))
    return Surroundings(before, after, governor, modifiers + _indices(parts, _word_spans(dependants(tree, span))), head)


def is_joined(text: str, parts: Sequence[WordPart], index: int) -> bool:
    """Whether a part and the next are content of one word."""
    if not (0 <= index < len(parts) - 1 and parts[index].is_content and parts[index + 1].is_content):
        return False
    return text[parts[index].span.end : parts[index + 1].span.start] in ("", "-")


def surrounding_evidence(links: Links, in_source: Surroundings, in_draft: Surroundings) -> SurroundingEvidence:
    def beside(row: int, column: int) -> float:
        """The start of the draft is linked to that of the source, and so are their ends."""
        is_inside = 0 <= row < len(links.parts), 0 <= column < len(links.source_parts)
        return links.mutual.item(row, column) if all(is_inside) else float(not any(is_inside))

    def between(rows: Sequence[int], columns: Sequence[int]) -> float:
        return min(sum(links.mutual.item(row, column) for row in rows for column in columns), 2.0)

    return SurroundingEvidence(
        beside(in_draft.before, in_source.before),
        beside(in_draft.after, in_source.after),
        between(in_draft.governor, in_source.governor),
        between(in_draft.dependants, in_source.dependants),
        other_role(in_draft.head, in_source.head),
    )


def _word_spans(tokens: Iterable[Token | None]) -> list[Span]:
    return [token.span for token in tokens if token and token.text[0].isalnum()]


def _indices(parts: Sequence[WordPart], spans: Iterable[Span]) -> list[int]:
    return [at for start, end in spans for at, (part, _) in enumerate(parts) if part.start < end and start < part.end]
