"""Paired approximate randomisation (Riezler and Maxwell 2005)."""

import numpy as np

from redraft.learning.evaluation.scores import Measured

TRIALS = 2000


def p_value(baseline: Measured, system: Measured, trials: int = TRIALS, seed: int = 1) -> float:
    """How often swapping the systems' segments at random parts their scores at least as far as they are apart.

    sacreBLEU's test counts only strictly greater differences. That calls a handful of changed segments, or none,
    significant, and a post-editor often changes just a handful.
    """
    differences = system.statistics - baseline.statistics
    differences = differences[differences.any(axis=1)]
    baseline_sum, system_sum = baseline.statistics.sum(axis=0), system.statistics.sum(axis=0)
    observed = abs(system.score - baseline.score)
    generator = np.random.default_rng(seed)
    as_far = 0
    for _ in range(trials):
        swapped = generator.integers(2, size=len(differences)) @ differences
        as_far += (
            abs(system.from_sum(system_sum - swapped) - system.from_sum(baseline_sum + swapped)) >= observed - 1e-9
        )
    return (as_far + 1) / (trials + 1)


def format_p(p: float) -> str:
    return f"p = {p:.3f}" if p >= 0.001 else "p < 0.001"
