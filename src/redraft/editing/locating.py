"""Which words of a draft translate a term of the source."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from redraft.decoding.protocols import Alignment, Floats
from redraft.segment import BLOCK_BREAK, PLACEHOLDER, Span
from redraft.terminology.language import Unit

# A unit belongs to a term if more than this share of its attention goes there.
_BELONGS = 0.35
_LONGEST_RENDERING = 8
_FUNCTION_WORD_COST = 0.1
_MOST_PLACES = 3
_WITHIN = 0.5


class Place(NamedTuple):
    """The higher the `evidence`, the more surely the span is the term's translation and nothing else."""

    span: Span
    evidence: float


def character_weights(alignment: Alignment, spans: Sequence[Span], length: int) -> Floats:
    """For each character of the draft, the share of its attention that goes to these spans of the source."""
    wanted = [any(piece.overlaps(span) for span in spans) for piece in alignment.source_spans]
    # Attention that rests on no word at all counts for little.
    total = alignment.weights.sum(axis=1)
    shares = alignment.weights[:, wanted].sum(axis=1) / (total + 0.3 * (1 - total))
    weights = np.zeros(length, dtype=np.float32)
    for span, share in zip(alignment.draft_spans, shares, strict=True):
        weights[span.start : span.end] = share
    return weights


def places(text: str, units: Sequence[Unit], weights: Floats, taken: Sequence[Span]) -> list[Place]:
    """The runs of units that the weights favour, best first. They begin and end with content."""
    gains = [
        float(weights[span.start : span.end].mean()) - _BELONGS if is_content else -_FUNCTION_WORD_COST
        for span, is_content in units
    ]
    found = []
    for first, unit in enumerate(units):
        if not unit.is_content or gains[first] < -_BELONGS / 2 and not _inside_word(text, unit.span.end):
            continue
        for last in range(first, min(first + _LONGEST_RENDERING, len(units))):
            span = Span(unit.span.start, units[last].span.end)
            if any(span.overlaps(other) for other in taken) or _is_barrier(units[last].span.of(text)):
                break
            if units[last].is_content and max(gains[first : last + 1]) > 0:
                found.append(Place(span, sum(gains[first : last + 1])))
    found.sort(key=lambda place: -place.evidence)
    return [place for place in found[:_MOST_PLACES] if place.evidence > found[0].evidence - _WITHIN]


def _inside_word(text: str, offset: int) -> bool:
    return text[offset : offset + 1].isalnum()


def _is_barrier(unit: str) -> bool:
    return unit in (PLACEHOLDER, BLOCK_BREAK) or not (unit[0].isalnum() or unit in "-/&'’")
