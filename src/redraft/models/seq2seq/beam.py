"""Beam search, which can force phrases into its output as grid beam search does (Hokamp and Liu 2017)."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from redraft.core.arrays import Flags, Floats
from redraft.models.seq2seq.protocols import Pieces, ScorerState

# A hypothesis this many nats behind its best rival is given up. While the draft is copied, that leaves only one.
_MARGIN = 4.0
_ROWS_AHEAD = 16


class Hypothesis(NamedTuple):
    """`distances` are its edits from each prefix of the draft, and `departures` those that it has paid for.

    `unmet` are the forced phrases that it lacks.
    """

    score: float
    output: Pieces
    distances: tuple[int, ...]
    unmet: tuple[Pieces, ...]
    departures: int = 0

    @property
    def cursor(self) -> int:
        """Its place in the draft: the longest of the nearest prefixes."""
        return len(self.distances) - 1 - self.distances[::-1].index(self.departures)

    @property
    def bank(self) -> int:
        """How far it is from meeting all phrases. Only hypotheses that are equally far compete."""
        begun = max((_begun(self.output, phrase) for phrase in self.unmet), default=0)
        return sum(len(phrase) + 1 for phrase in self.unmet) - begun


@dataclass(frozen=True, slots=True)
class BeamSearch:
    """Each piece added, replaced or dropped costs `keep_bonus`. A forced phrase needs a `boundary` piece after it."""

    width: int
    keep_bonus: float
    boundary: Flags
    # How far behind the best finished hypothesis another may be, and still be followed.
    slack: float = 0.0
    # As in greedy search, it changes only the number of calls.
    stride: int = _ROWS_AHEAD

    def ranked(
        self, state: ScorerState, draft: Pieces, longest: int, forced: Sequence[Pieces], free: Sequence[Pieces]
    ) -> list[Hypothesis]:
        """The hypotheses that reach the end piece, which closes `draft`, within `longest` pieces. The best is first.

        The `free` phrases were asked for. Unless the draft has them, they and what they replace cost no bonus.
        """
        free = [one for one in free if all(draft[at : at + len(one)] != one for at in range(len(draft)))]
        live = [
            Hypothesis(0.0, (), tuple(range(len(draft))), tuple(sorted(filter(None, forced), key=len, reverse=True)))
        ]
        finished: list[Hypothesis] = []
        rows: dict[Pieces, Floats] = {}
        for length in range(longest):
            rows = {prefix: row for prefix, row in rows.items() if len(prefix) >= length}
            if any(one.output not in rows for one in live):
                likely = _likely_prefixes(live, draft, min(self.stride, _ROWS_AHEAD))
                prefixes = [prefix for prefix in likely if prefix not in rows]
                rows |= zip(prefixes, state.next_log_probs(prefixes), strict=True)
            banks: defaultdict[int, list[Hypothesis]] = defaultdict(list)
            for new in (new for old in live for new in self._extensions(old, rows[old.output], draft, free)):
                if new.output[-1] != draft[-1]:
                    banks[new.bank].append(new)
                elif not new.unmet:
                    finished.append(new)
            least = max((one.score for one in finished), default=-np.inf) - self.slack
            live = [one for bank in banks.values() for one in self._survivors(bank) if one.score > least]
            if not live:
                break
        return sorted(finished, key=lambda one: -one.score)

    def _extensions(self, old: Hypothesis, row: Floats, draft: Pieces, free: Sequence[Pieces]) -> Iterator[Hypothesis]:
        near = np.flatnonzero(row > row.max() - _MARGIN)
        pieces = set(near[np.argsort(-row[near])[: self.width]].tolist())
        # In plain translation the end is always expected. However unlikely, it would beat a long output.
        if len(draft) > 1 or self.keep_bonus:
            pieces.update(piece for piece, edits in zip(draft, old.distances, strict=True) if edits == old.departures)
        costless = {phrase[_begun(old.output, phrase[:-1])] for phrase in free}
        complete = None
        for index, phrase in enumerate(old.unmet):
            if (begun := _begun(old.output, phrase)) < len(phrase):
                pieces.add(phrase[begun])
            elif complete is None:
                complete = index
                pieces.add(int(np.where(self.boundary, row, -np.inf).argmax()))
        for piece in sorted(pieces):
            output, unmet = (*old.output, piece), old.unmet
            if complete is not None and self.boundary[piece]:
                unmet = unmet[:complete] + unmet[complete + 1 :]
            if piece == draft[-1]:
                distances, departures = old.distances, old.distances[-1]
            else:
                ends_free = any(output[-len(phrase) :] == phrase for phrase in free)
                distances = _distances(old.distances, draft, piece, piece not in costless, not ends_free)
                departures = min(distances)
            score = old.score + float(row[piece]) - self.keep_bonus * (departures - old.departures)
            yield Hypothesis(score, output, distances, unmet, departures)

    def _survivors(self, bank: list[Hypothesis]) -> list[Hypothesis]:
        """An omission is paid for only as the output goes on, so the most faithful hypothesis always survives."""
        ranked = sorted(bank, reverse=True)
        survivors = [one for one in ranked[: self.width] if one.score > ranked[0].score - _MARGIN]
        faithful = min(ranked, key=lambda one: one.departures)
        return survivors if faithful in survivors or self.keep_bonus <= 0 else [*survivors, faithful]


def _distances(before: Sequence[int], draft: Pieces, piece: int, writing: int, dropping: int) -> tuple[int, ...]:
    """The next row of Levenshtein's table, with these costs for writing the piece and dropping one of the draft."""
    row = [before[0] + writing]
    for kept, diagonal, above in zip(draft, before, before[1:], strict=False):
        row.append(min(diagonal + writing * (kept != piece), above + writing, row[-1] + dropping))
    return tuple(row)


def _likely_prefixes(live: Sequence[Hypothesis], draft: Pieces, count: int) -> dict[Pieces, None]:
    """The hypotheses, and what they become if they follow the draft. Asking ahead saves most calls of the model."""
    ahead = max(count // len(live), 1)
    return {
        one.output + draft[one.cursor : stop]: None
        for one in live
        for stop in range(one.cursor, min(one.cursor + ahead, len(draft)))
    }


def _begun(output: Pieces, phrase: Pieces) -> int:
    """How many of the phrase's first pieces the output ends with."""
    return next((length for length in range(len(phrase), 0, -1) if output[-length:] == phrase[:length]), 0)
