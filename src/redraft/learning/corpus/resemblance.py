"""Keeping the synthetic triplets whose edits resemble those of real ones."""

from collections import deque
from collections.abc import Iterable
from itertools import starmap
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from redraft.core.arrays import Flags
from redraft.formats.bilingual.jsonl import Example
from redraft.jobs.journal import Journal
from redraft.learning.evaluation.scores import EditProfile

# A row of words, shifted words and errors for each triplet.
Profiles = NDArray[np.int32]

_BATCH = 500


class Statistics(NamedTuple):
    """The slides' columns: Sent., NumWd, WdSh, NumEr and TER."""

    segments: int
    words: float
    shifted: float
    errors: float
    ter: float

    @classmethod
    def of(cls, profiles: Profiles) -> "Statistics":
        words, shifted, errors = (profiles.sum(axis=0) / max(len(profiles), 1)).tolist()
        return cls(len(profiles), words, shifted, errors, 100 * errors / words if words else 0.0)


def profiles_of(examples: Iterable[Example], name: str, journal: Journal | None = None) -> Profiles:
    pairs = ((example.draft or "", example.reference) for example in examples)
    rows: Iterable[EditProfile] = starmap(EditProfile.of, pairs)
    if journal:
        done = journal.mapped(f"profiles {name}", pairs, lambda batch: list(starmap(EditProfile.of, batch)), _BATCH)
        rows = (row for _, row in done)
    return np.fromiter((value for row in rows for value in row), np.int32).reshape(-1, 3)


def nearest(synthetic: Profiles, real: Profiles, neighbours: int, radius: float, seed: int) -> Flags:
    """In each of `neighbours` rounds, every real triplet takes the nearest synthetic one that is left.

    Distance is over the three counts and TER, each in standard deviations of the real data.
    """
    kinds, kind_of, counts = np.unique(synthetic, axis=0, return_inverse=True, return_counts=True)
    real_kinds, real_kind_of = np.unique(real, axis=0, return_inverse=True)
    scale = np.maximum(_points(real).std(axis=0), [1, 1, 1, 0.05])
    points, queues = _points(kinds) / scale, []
    for point in _points(real_kinds) / scale:
        distances = np.linalg.norm(points - point, axis=1)
        near = np.flatnonzero(distances <= radius)
        queues.append(deque(near[distances[near].argsort(kind="stable")].tolist()))

    generator, left = np.random.default_rng(seed), counts.tolist()
    for _ in range(neighbours):
        for queue in (queues[kind] for kind in generator.permutation(real_kind_of.ravel())):
            while queue and not left[queue[0]]:
                queue.popleft()
            if queue:
                left[queue[0]] -= 1
    # Triplets of one kind are equally near, so chance picks among them.
    order = np.lexsort((generator.random(len(synthetic)), kind_of.ravel()))
    is_kept = np.empty(len(synthetic), bool)
    is_kept[order] = np.arange(len(synthetic)) < np.repeat(counts.cumsum() - left, counts)
    return is_kept


def _points(profiles: Profiles) -> NDArray[np.float64]:
    return np.column_stack([profiles, profiles[:, 2] / np.maximum(profiles[:, 0], 1)])
