"""Levenshtein refinement (Gu et al. 2019): delete, insert placeholders, fill them, and again until nothing changes."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from redraft.core.arrays import Flags
from redraft.models.seq2seq.protocols import Pieces
from redraft.research.levt.decoder import LevenshteinDecoder

_MOST_ROUNDS = 10
# A gap that stays open costs the word after it too. Tuned on wmt-pbmt dev.
_EAGER_INSERTION = 1.4


class OutputPiece(NamedTuple):
    """A piece, or None for a placeholder. Pieces of one protected `term` can be neither deleted nor parted."""

    piece: int | None
    term: int | None = None


@dataclass(frozen=True, slots=True)
class Refinement:
    """Not editing gets `keep_bonus`. What is put directly after a protected term must be a `boundary` piece.

    With `left_to_right`, a deleted piece takes the rest of its word along, and each gap is filled piece by piece.
    The result is then the likeliest of all rounds, since a round that leaves a gap open misleads the next.
    """

    keep_bonus: float
    boundary: Flags
    left_to_right: bool = False

    def run(self, decoder: LevenshteinDecoder, start: Sequence[OutputPiece], longest: int) -> Pieces | None:
        """None if the output grows beyond `longest` pieces."""
        versions = [list(start)]
        for _ in range(_MOST_ROUNDS):
            output = self._with_placeholders(decoder, self._kept(decoder, versions[-1]))
            if len(output) > longest:
                break
            versions.append(self._filled(decoder, output))
            if versions[-1] in versions[:-1]:
                break
        if self.left_to_right:
            output = max(versions, key=lambda version: decoder.likelihood(_pieces(version)))
        return None if len(output) > longest else tuple(one.piece for one in output if one.piece is not None)

    def _kept(self, decoder: LevenshteinDecoder, output: list[OutputPiece]) -> list[OutputPiece]:
        kept: list[OutputPiece] = []
        follows_term = follows_deletion = False
        for one, (keep, delete) in zip(output, decoder.deletions(_pieces(output)), strict=True):
            is_inside_word = one.piece is not None and not self.boundary[one.piece]
            is_stranded = is_inside_word and (follows_term or (follows_deletion and self.left_to_right))
            follows_deletion = one.term is None and (is_stranded or delete > keep + self.keep_bonus)
            if not follows_deletion:
                kept.append(one)
                follows_term = one.term is not None
        return kept

    def _with_placeholders(self, decoder: LevenshteinDecoder, output: list[OutputPiece]) -> list[OutputPiece]:
        scores = decoder.insertions(_pieces(output))
        eagerness = _EAGER_INSERTION if self.left_to_right else 0
        # A gap that surely lacks a word may be unsure of its length, so all numbers above 0 count together.
        lacks = np.logaddexp.reduce(scores[:, 1:], axis=1) > scores[:, 0] + self.keep_bonus - eagerness
        counts = np.where(lacks, scores[:, 1:].argmax(axis=1) + 1, 0).tolist()
        for gap, (left, right) in enumerate(pairwise(output), start=1):
            if left.term is not None and left.term == right.term:
                counts[gap] = 0
        result = [OutputPiece(None)] * int(counts[0])
        for one, count in zip(output, counts[1:], strict=True):
            result += [one, *[OutputPiece(None)] * count]
        return result

    def _filled(self, decoder: LevenshteinDecoder, output: list[OutputPiece]) -> list[OutputPiece]:
        while empty := [index for index, one in enumerate(output) if one.piece is None]:
            for index, row in zip(empty, decoder.fillings(_pieces(output)), strict=True):
                if self.left_to_right and index - 1 in empty:
                    continue
                follows_term = index > 0 and output[index - 1].term is not None
                scores = np.where(self.boundary, row, -np.inf) if follows_term else row
                output[index] = OutputPiece(int(scores.argmax()))
        return output


def _pieces(output: Sequence[OutputPiece]) -> tuple[int | None, ...]:
    return tuple(one.piece for one in output)
