"""Logistic regression for a choice among some alternatives or none of them."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

# The share of labels that is taken to be wrong. Without it, a few of them would flatten every weight.
_NOISE = 0.02
_RIDGE = 1.0
_STEPS = 40


class Choice(NamedTuple):
    """The evidence for each alternative. `chosen` is the index of the right one, if any is right."""

    alternatives: Sequence[Mapping[str, float]]
    chosen: int | None
    weight: float = 1.0


def named(*evidence: NamedTuple) -> dict[str, float]:
    return {"constant": 1.0} | {name: float(value) for group in evidence for name, value in group._asdict().items()}


def fit(choices: Sequence[Choice]) -> dict[str, float]:
    """By Newton's method. Choosing none has a score of 0."""
    names = list(choices[0].alternatives[0])
    width = 1 + max(len(choice.alternatives) for choice in choices)
    values, is_real = np.zeros((len(choices), width, len(names))), np.zeros((len(choices), width), bool)
    for index, choice in enumerate(choices):
        values[index, 1 : 1 + len(choice.alternatives)] = [[one[name] for name in names] for one in choice.alternatives]
        is_real[index, : 1 + len(choice.alternatives)] = True
    right = np.arange(len(choices)), np.array([0 if choice.chosen is None else choice.chosen + 1 for choice in choices])
    importance = np.array([choice.weight for choice in choices])
    # Evidence with a wide spread needs only a small weight. Rare evidence must not get a large one by chance.
    ridge = _RIDGE * np.diag(values[:, 1:][is_real[:, 1:]].var(axis=0) + 0.3)

    weights = np.zeros(len(names))
    for step in range(_STEPS):
        scores = np.where(is_real, values @ weights, -np.inf)
        chances = np.exp(scores - scores.max(axis=1, keepdims=True))
        chances /= chances.sum(axis=1, keepdims=True)
        trust = importance * chances[right] / (chances[right] + _NOISE / is_real.sum(axis=1))
        expected = np.einsum("ca,can->cn", chances, values)
        gradient = trust @ (values[right] - expected) - ridge @ weights
        spread = ((values - expected[:, None]) * np.sqrt(chances * trust[:, None])[:, :, None])[is_real]
        # The first steps are short, since full ones overshoot when all weights start from 0.
        weights += min(0.1 * (step + 1), 1.0) * np.linalg.solve(spread.T @ spread + ridge, gradient)
    return {name: round(float(weight), 3) for name, weight in zip(names, weights, strict=True)}
