"""Log-linear models (Junczys-Dowmunt and Grundkiewicz 2016): several scorers, and the post-editing penalty."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import reduce
from operator import iadd

import numpy as np

from redraft.core.arrays import Floats
from redraft.models.seq2seq.protocols import Pieces, ScorerState


@dataclass(frozen=True, slots=True)
class LogLinear:
    """A `ScorerState`. The states may have different inputs, but number their pieces alike."""

    states: Sequence[ScorerState]
    weights: Sequence[float]

    def next_log_probs(self, prefixes: Sequence[Pieces]) -> Floats:
        members = zip(self.weights, self.states, strict=True)
        return reduce(iadd, (np.float32(weight) * state.next_log_probs(prefixes) for weight, state in members))


@dataclass(frozen=True, slots=True)
class Penalised:
    """A `ScorerState` in which each piece earns `length_bonus`, and each that is not `given` costs `penalty`."""

    state: ScorerState
    given: Collection[int]
    penalty: float
    length_bonus: float

    def next_log_probs(self, prefixes: Sequence[Pieces]) -> Floats:
        rows = self.state.next_log_probs(prefixes) + np.float32(self.length_bonus - self.penalty)
        rows[:, list(self.given)] += self.penalty
        return rows


def log_probabilities(state: ScorerState, outputs: Sequence[Pieces]) -> list[float]:
    """Of whole outputs."""
    prefixes = list(dict.fromkeys(output[:at] for output in outputs for at in range(len(output))))
    rows = dict(zip(prefixes, state.next_log_probs(prefixes), strict=True))
    return [sum(float(rows[output[:at]][piece]) for at, piece in enumerate(output)) for output in outputs]
