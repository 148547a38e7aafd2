"""Minimum error rate training (Och 2003): the weights under which the best candidates need the fewest edits."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Vector = NDArray[np.float64]

# Candidates were found under the present weights, and say little about very different ones.
_LONGEST_STEP = 1.0
_NARROWEST = 1e-4
_RANDOM_DIRECTIONS, _MOST_MOVES = 10, 20


class Option(NamedTuple):
    """An output, and what it scores on each feature that has a weight."""

    text: str
    features: tuple[float, ...]


@dataclass(frozen=True, slots=True)
class Mert:
    """`decode` gives each segment's candidates under some weights, the best first. `errors` takes a segment's number.

    The first `models` weights are not negative, and sum to 1. That keeps the scale at which a search prunes.
    Unless it `tunes_all`, only those are tuned.
    """

    decode: Callable[[Vector], Iterable[Sequence[Option]]]
    errors: Callable[[int, str], float]
    models: int
    tunes_all: bool = True

    def run(self, weights: Vector, rounds: int) -> Vector:
        """Of the weights that it decodes with, those with the fewest errors. It stops when nothing new is found."""
        pools: dict[int, dict[Option, float]] = {}
        tried: list[tuple[float, Vector]] = []
        weights = self._scaled(weights)
        while True:
            known, total = sum(map(len, pools.values())), 0.0
            for segment, options in enumerate(self.decode(weights)):
                pool = pools.setdefault(segment, {})
                pool |= {option: self.errors(segment, option.text) for option in options if option not in pool}
                total += pool[options[0]]
            tried.append((total, weights))
            if len(tried) > rounds or sum(map(len, pools.values())) == known:
                return min(tried, key=lambda pair: pair[0])[1]
            weights = self._optimised(list(pools.values()), weights)

    def _optimised(self, pools: Sequence[dict[Option, float]], weights: Vector) -> Vector:
        size, generator = max(map(len, pools)), np.random.default_rng(0)
        # Repeating its candidates gives each segment as many.
        features = np.stack([np.resize([one.features for one in pool], (size, len(weights))) for pool in pools])
        errors = np.stack([np.resize(list(pool.values()), size) for pool in pools])
        least = float(np.take_along_axis(errors, (features @ weights).argmax(axis=1)[:, None], axis=1).sum())
        is_free = (np.arange(len(weights)) < self.models) | self.tunes_all
        for _ in range(_MOST_MOVES):
            by_chance = generator.normal(0, 0.5, (_RANDOM_DIRECTIONS, len(weights)))
            directions = [*np.eye(len(weights))[is_free], *by_chance * is_free]
            moves = (self._moved(features, errors, weights, direction) for direction in directions)
            total, moved = min(moves, key=lambda pair: pair[0])
            if total >= least:
                break
            least, weights = total, moved
        return weights

    def _moved(self, features: Vector, errors: Vector, weights: Vector, direction: Vector) -> tuple[float, Vector]:
        bounded = list(zip(weights[: self.models], direction, strict=False))
        low = max([-_LONGEST_STEP, *(-weight / slope for weight, slope in bounded if slope > 0)])
        high = min([_LONGEST_STEP, *(-weight / slope for weight, slope in bounded if slope < 0)])
        total, step = line_search(features @ weights, features @ direction, errors, low, high)
        return total, self._scaled(weights + step * direction)

    def _scaled(self, weights: Vector) -> Vector:
        scaled: Vector = weights / weights[: self.models].sum()
        return scaled


def line_search(scores: Vector, slopes: Vector, errors: Vector, low: float, high: float) -> tuple[float, float]:
    """The fewest errors for a step between `low` and `high`, and the middle of the widest stretch that has them.

    The arguments have a row of candidates for each segment. All rows' upper envelopes are walked at once.
    """
    rows, best = np.arange(len(scores)), (scores + low * slopes).argmax(axis=1)
    points, changes = [np.array([low])], [np.array([errors[rows, best].sum()])]
    while True:
        gains = slopes - slopes[rows, best, None]
        behind = scores[rows, best, None] - scores
        crossings = np.divide(behind, gains, out=np.full_like(behind, np.inf), where=gains > 1e-9)
        rival = crossings.argmin(axis=1)
        if not (overtakes := crossings[rows, rival] < high).any():
            break
        points.append(np.maximum(crossings[rows, rival][overtakes], low))
        changes.append((errors[rows, rival] - errors[rows, best])[overtakes])
        best = np.where(overtakes, rival, best)
    order = np.concatenate(points).argsort(kind="stable")
    starts, totals = np.concatenate(points)[order], np.concatenate(changes)[order].cumsum()
    widths = np.diff(starts, append=high)
    totals = np.where(widths > _NARROWEST, totals, np.inf)
    chosen = np.lexsort((-widths, totals))[0]
    return float(totals[chosen]), float(starts[chosen] + widths[chosen] / 2)
