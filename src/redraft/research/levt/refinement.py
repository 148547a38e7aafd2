"""Levenshtein refinement (Gu et al. 2019): delete, insert placeholders, fill them, and again until nothing changes."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from redraft.core.arrays import Flags
from redraft.models.seq2seq.protocols import Pieces, RefinerState

_MOST_ROUNDS = 10


class Slot(NamedTuple):
    """A piece, or None for a placeholder. Pieces of one protected `term` can be neither deleted nor parted."""

    piece: int | None
    term: int | None = None


@dataclass(frozen=True, slots=True)
class Refinement:
    """Not editing gets `keep_bonus`. What is put directly after a protected term must be a `boundary` piece."""

    keep_bonus: float
    boundary: Flags

    def run(self, state: RefinerState, start: Sequence[Slot], longest: int) -> Pieces | None:
        """None if the output grows beyond `longest` pieces."""
        slots, seen = list(start), {tuple(start)}
        for _ in range(_MOST_ROUNDS):
            slots = self._with_placeholders(state, self._kept(state, slots))
            if len(slots) > longest:
                return None
            slots = self._filled(state, slots)
            if tuple(slots) in seen:
                break
            seen.add(tuple(slots))
        return tuple(slot.piece for slot in slots if slot.piece is not None)

    def _kept(self, state: RefinerState, slots: list[Slot]) -> list[Slot]:
        kept: list[Slot] = []
        follows_term = False
        for slot, (keep, delete) in zip(slots, state.deletions(_pieces(slots)), strict=True):
            joins_term = follows_term and slot.piece is not None and not self.boundary[slot.piece]
            if slot.term is not None or (keep + self.keep_bonus >= delete and not joins_term):
                kept.append(slot)
                follows_term = slot.term is not None
        return kept

    def _with_placeholders(self, state: RefinerState, slots: list[Slot]) -> list[Slot]:
        scores = state.insertions(_pieces(slots))
        # A gap that surely lacks a word may be unsure of its length, so all numbers above 0 count together.
        lacks = np.logaddexp.reduce(scores[:, 1:], axis=1) > scores[:, 0] + self.keep_bonus
        counts = np.where(lacks, scores[:, 1:].argmax(axis=1) + 1, 0).tolist()
        for gap, (left, right) in enumerate(pairwise(slots), start=1):
            if left.term is not None and left.term == right.term:
                counts[gap] = 0
        result = [Slot(None)] * int(counts[0])
        for slot, count in zip(slots, counts[1:], strict=True):
            result += [slot, *[Slot(None)] * count]
        return result

    def _filled(self, state: RefinerState, slots: list[Slot]) -> list[Slot]:
        if not (gaps := [index for index, slot in enumerate(slots) if slot.piece is None]):
            return slots
        for index, row in zip(gaps, state.fillings(_pieces(slots)), strict=True):
            follows_term = index > 0 and slots[index - 1].term is not None
            slots[index] = Slot(int((np.where(self.boundary, row, -np.inf) if follows_term else row).argmax()))
        return slots


def _pieces(slots: Sequence[Slot]) -> tuple[int | None, ...]:
    return tuple(slot.piece for slot in slots)
