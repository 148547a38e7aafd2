"""Beam search, which can force phrases into its output as grid beam search does (Hokamp and Liu 2017)."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from redraft.decoding.guided import resume_at
from redraft.decoding.protocols import Flags, Floats, Pieces, ScorerState

# A hypothesis this many nats behind its best rival is given up. While the draft is copied, that leaves only one.
_MARGIN = 4.0
_ROWS_AHEAD = 16


class Hypothesis(NamedTuple):
    """`cursor` is its place in the draft, `unmet` the forced phrases that it lacks, `departures` the bonuses lost."""

    score: float
    output: Pieces
    cursor: int
    unmet: tuple[Pieces, ...]
    departures: int = 0

    @property
    def bank(self) -> int:
        """How far it is from meeting all phrases. Only hypotheses that are equally far compete."""
        begun = max((_begun(self.output, phrase) for phrase in self.unmet), default=0)
        return sum(len(phrase) + 1 for phrase in self.unmet) - begun


@dataclass(frozen=True, slots=True)
class BeamSearch:
    """Each piece that is not the draft's next costs `keep_bonus`. A forced phrase needs a `boundary` piece after it."""

    width: int
    keep_bonus: float
    boundary: Flags
    # How far behind the best finished hypothesis another may be, and still be followed.
    slack: float = 0.0
    # As in greedy search, it changes only the number of calls.
    stride: int = _ROWS_AHEAD

    def run(
        self,
        state: ScorerState,
        draft: Pieces,
        longest: int,
        forced: Sequence[Pieces] = (),
        free: Sequence[Pieces] = (),
    ) -> Pieces | None:
        """The best output, up to the end piece that closes `draft`. None if none ends within `longest` pieces.

        The `free` phrases are edits that were asked for, so their pieces cost no bonus unless the draft has them.
        """
        return next((one.output for one in self.ranked(state, draft, longest, forced, free)), None)

    def ranked(
        self, state: ScorerState, draft: Pieces, longest: int, forced: Sequence[Pieces], free: Sequence[Pieces]
    ) -> list[Hypothesis]:
        """The hypotheses that end, the best first."""
        free = [one for one in free if all(draft[at : at + len(one)] != one for at in range(len(draft)))]
        live = [Hypothesis(0.0, (), 0, tuple(sorted(filter(None, forced), key=len, reverse=True)))]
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
        expected = draft[old.cursor]
        near = np.flatnonzero(row > row.max() - _MARGIN)
        pieces = set(near[np.argsort(-row[near])[: self.width]].tolist())
        # In plain translation the end is always expected. However unlikely, it would beat a long output.
        if len(draft) > 1 or self.keep_bonus:
            pieces.add(expected)
        costless = {expected, *(phrase[_begun(old.output, phrase[:-1])] for phrase in free)}
        # Which piece of the draft is due after a new term, nobody can tell.
        follows_free = any(old.output[-len(phrase) :] == phrase for phrase in free)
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
            departs = piece not in costless and not follows_free
            score = old.score + float(row[piece]) - self.keep_bonus * departs
            cursor = old.cursor + 1 if piece == expected else resume_at(output, draft, old.cursor)
            yield Hypothesis(score, output, cursor, unmet, old.departures + departs)

    def _survivors(self, bank: list[Hypothesis]) -> list[Hypothesis]:
        ranked = sorted(bank, reverse=True)[: self.width]
        return [one for one in ranked if one.score > ranked[0].score - _MARGIN]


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
