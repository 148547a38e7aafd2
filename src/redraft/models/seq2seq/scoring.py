"""Choosing among outputs that are given in full, such as a draft with a term in each of its valid forms."""

from collections.abc import Sequence

import numpy as np
from rapidfuzz.distance import Postfix, Prefix

from redraft.core.arrays import Floats
from redraft.models.seq2seq.protocols import Pieces, ScorerState


def score_alternatives(state: ScorerState, outputs: Sequence[Pieces], lookahead: int) -> Floats:
    """The log probability of each output, up to a constant that all share.

    Only the stretch in which they differ is scored, and `lookahead` pieces after it.
    """
    shortest = min(map(len, outputs))
    start = min(shortest - 1, *(Prefix.similarity(outputs[0], output) for output in outputs))
    same_end = min(shortest - start, *(Postfix.similarity(outputs[0], output) for output in outputs))
    unscored = max(same_end - lookahead, 0)
    return log_probabilities(state, [output[: len(output) - unscored] for output in outputs], start)


def log_probabilities(state: ScorerState, outputs: Sequence[Pieces], start: int = 0) -> Floats:
    """Of each output's pieces from `start` on."""
    steps = [[(output[:at], output[at]) for at in range(start, len(output))] for output in outputs]
    rows = {prefix: row for row, prefix in enumerate(dict.fromkeys(prefix for path in steps for prefix, _ in path))}
    log_probs = state.next_log_probs(list(rows))
    return np.array([sum(log_probs[rows[prefix], piece] for prefix, piece in path) for path in steps], dtype=np.float32)
