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


class OutputPiece(NamedTuple):
    """A piece, or None for a placeholder. Pieces of one protected `term` can be neither deleted nor parted."""

    piece: int | None
    term: int | None = None


@dataclass(frozen=True, slots=True)
class Refinement:
    """Not editing gets `keep_bonus`. What is put directly after a protected term must be a `boundary` piece."""

    keep_bonus: float
    boundary: Flags

    def run(self, decoder: LevenshteinDecoder, start: Sequence[OutputPiece], longest: int) -> Pieces | None:
        """None if the output grows beyond `longest` pieces."""
        output, seen = list(start), {tuple(start)}
        for _ in range(_MOST_ROUNDS):
            output = self._with_placeholders(decoder, self._kept(decoder, output))
            if len(output) > longest:
                return None
            output = self._filled(decoder, output)
            if tuple(output) in seen:
                break
            seen.add(tuple(output))
        return tuple(one.piece for one in output if one.piece is not None)

    def _kept(self, decoder: LevenshteinDecoder, output: list[OutputPiece]) -> list[OutputPiece]:
        kept: list[OutputPiece] = []
        follows_term = False
        for one, (keep, delete) in zip(output, decoder.deletions(_pieces(output)), strict=True):
            joins_term = follows_term and one.piece is not None and not self.boundary[one.piece]
            if one.term is not None or (keep + self.keep_bonus >= delete and not joins_term):
                kept.append(one)
                follows_term = one.term is not None
        return kept

    def _with_placeholders(self, decoder: LevenshteinDecoder, output: list[OutputPiece]) -> list[OutputPiece]:
        scores = decoder.insertions(_pieces(output))
        # A gap that surely lacks a word may be unsure of its length, so all numbers above 0 count together.
        lacks = np.logaddexp.reduce(scores[:, 1:], axis=1) > scores[:, 0] + self.keep_bonus
        counts = np.where(lacks, scores[:, 1:].argmax(axis=1) + 1, 0).tolist()
        for gap, (left, right) in enumerate(pairwise(output), start=1):
            if left.term is not None and left.term == right.term:
                counts[gap] = 0
        result = [OutputPiece(None)] * int(counts[0])
        for one, count in zip(output, counts[1:], strict=True):
            result += [one, *[OutputPiece(None)] * count]
        return result

    def _filled(self, decoder: LevenshteinDecoder, output: list[OutputPiece]) -> list[OutputPiece]:
        if not (gaps := [index for index, one in enumerate(output) if one.piece is None]):
            return output
        for index, row in zip(gaps, decoder.fillings(_pieces(output)), strict=True):
            follows_term = index > 0 and output[index - 1].term is not None
            output[index] = OutputPiece(int((np.where(self.boundary, row, -np.inf) if follows_term else row).argmax()))
        return output


def _pieces(output: Sequence[OutputPiece]) -> tuple[int | None, ...]:
    return tuple(one.piece for one in output)
