"""Where in the draft the terms that a Levenshtein Transformer starts from belong."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from redraft.core.arrays import Flags, Floats
from redraft.core.ports import Hint
from redraft.models.config import Preparation
from redraft.models.seq2seq.protocols import Pieces
from redraft.models.seq2seq.tokenizer import Tokenizer
from redraft.research.levt.refinement import OutputPiece


@dataclass(frozen=True, slots=True)
class Placing:
    """A word ends before a `boundary` piece. The `marks` are the pieces without a letter or digit."""

    boundary: Flags
    marks: Flags

    def places(self, draft: Pieces, terms: Sequence[Pieces], affinities: Sequence[Floats]) -> list[range]:
        """A term stays where the draft has it, or else goes to one word or one run of marks.

        Of several places it takes the one whose pieces have the highest mean in its row of `affinities`.
        """
        ends = (0, len(draft))
        edges = [at for at in range(len(draft) + 1) if at in ends or self.boundary[draft[at]]]
        word_edges = [at for at in edges if at in ends or not self._are_marks(draft[at - 1 : at + 1])]
        words = [range(*pair) for pair in pairwise(word_edges)]
        present = [_occurrences(term, draft, edges) for term in terms]
        places = [range(len(draft), len(draft))] * len(terms)
        for number in sorted(range(len(terms)), key=lambda number: not present[number]):
            is_free = {at for place in places for at in place}.isdisjoint
            if free := list(filter(is_free, present[number])) or list(filter(is_free, words)):
                places[number] = free[int(np.argmax([affinities[number][place].mean() for place in free]))]
        return places

    def placed(self, draft: Pieces, terms: Sequence[Pieces], places: Sequence[range]) -> list[OutputPiece]:
        """The draft with each term in the place of a word, or before marks. A term's pieces have its number."""
        output = [OutputPiece(piece) for piece in draft]
        for number in sorted(range(len(terms)), key=lambda number: (places[number].start, number), reverse=True):
            start, stop = places[number].start, places[number].stop
            if draft[start:stop] != terms[number] and self._are_marks(draft[start:stop]):
                stop = start
            output[start:stop] = [OutputPiece(piece, number) for piece in terms[number]]
        return output

    def _are_marks(self, pieces: Pieces) -> bool:
        return all(self.marks[piece] for piece in pieces)


def starting_parts(
    tokenizer: Tokenizer, preparation: Preparation, copy_draft: bool, hints: Sequence[Hint], draft: str
) -> tuple[list[Hint], Pieces]:
    """What refinement starts from: the terms in source order, the draft's pieces, or both."""
    if preparation.draft == "none":
        return [], tokenizer.encode(draft)
    return sorted(hints), tokenizer.encode(draft) if copy_draft else ()


def _occurrences(term: Pieces, draft: Pieces, edges: Sequence[int]) -> list[range]:
    spans = (range(at, at + len(term)) for at in edges)
    return [span for span in spans if span and span.stop in edges and draft[span.start : span.stop] == term]
