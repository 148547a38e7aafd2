"""Where in the draft the terms that a Levenshtein Transformer starts from belong."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from redraft.decoding.protocols import Flags, Floats, Pieces
from redraft.decoding.refinement import Slot


def term_places(draft: Pieces, terms: Sequence[Pieces], affinities: Sequence[Floats], boundary: Flags) -> list[range]:
    """A term stays where the draft has it, or else replaces one word.

    Of several places it takes the one whose pieces have the highest mean in its row of `affinities`.
    """
    edges = [at for at in range(len(draft) + 1) if at in (0, len(draft)) or boundary[draft[at]]]
    words = [range(*pair) for pair in pairwise(edges)]
    present = [_occurrences(term, draft, edges) for term in terms]
    places = [range(len(draft), len(draft))] * len(terms)
    for number in sorted(range(len(terms)), key=lambda number: not present[number]):
        is_free = {at for place in places for at in place}.isdisjoint
        if free := list(filter(is_free, present[number])) or list(filter(is_free, words)):
            places[number] = free[int(np.argmax([affinities[number][place].mean() for place in free]))]
    return places


def first_canvas(draft: Pieces, terms: Sequence[Pieces], places: Sequence[range]) -> list[Slot]:
    """The draft with each term in its place. A term's slots have its number."""
    slots = [Slot(piece) for piece in draft]
    for number in sorted(range(len(terms)), key=lambda number: (places[number].start, number), reverse=True):
        slots[places[number].start : places[number].stop] = [Slot(piece, number) for piece in terms[number]]
    return slots


def _occurrences(term: Pieces, draft: Pieces, edges: Sequence[int]) -> list[range]:
    spans = (range(at, at + len(term)) for at in edges)
    return [span for span in spans if span and span.stop in edges and draft[span.start : span.stop] == term]
