"""What sacreBLEU measures, as statistics of segments, which significance tests can reshuffle."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import LCSseq
from sacrebleu.metrics.base import Metric
from sacrebleu.metrics.bleu import BLEU
from sacrebleu.metrics.chrf import CHRF
from sacrebleu.metrics.lib_ter import _MAX_SHIFT_CANDIDATES, BeamEditDistance, _shift, translation_edit_rate
from sacrebleu.metrics.ter import TER

Statistics = NDArray[np.float64]


@dataclass(frozen=True, slots=True)
class Measured:
    """One system by one metric: a row of statistics for each segment, and how their sum becomes a score."""

    statistics: Statistics
    from_sum: Callable[[Statistics], float]
    signature: str

    @property
    def score(self) -> float:
        return self.from_sum(self.statistics.sum(axis=0))


def text_metrics() -> dict[str, Metric]:
    # `force` silences a warning about tokenised text, which post-editing data often is.
    return {"TER": TER(case_sensitive=True), "BLEU": BLEU(force=True), "chrF2++": CHRF(word_order=2)}


def measure(metric: Metric, outputs: Sequence[str], references: Sequence[str]) -> Measured:
    # sacreBLEU has no public way to segment statistics; its own significance tests use these two methods.
    statistics = np.array(metric._extract_corpus_statistics(outputs, [references]), dtype=np.float64)
    return Measured(
        statistics,
        lambda total: float(metric._compute_score_from_stats(total.tolist()).score),
        str(metric.get_signature()),
    )


def edits_needed(output: str, reference: str) -> int:
    """TER's count for one segment."""
    return int(translation_edit_rate(output.split(), reference.split())[0])


def percentage(counts: Sequence[tuple[int, int]], signature: str) -> Measured:
    """From each segment's hits and chances."""
    return Measured(np.array(counts, dtype=np.float64), lambda total: float(100 * total[0] / total[1]), signature)


class EditProfile(NamedTuple):
    """The post-edit's words, the draft's words that were shifted, and all edits."""

    words: int
    shifted: int
    errors: int

    @classmethod
    def of(cls, draft: str, reference: str) -> "EditProfile":
        # sacreBLEU reports only the sum of all edits, so its steps are taken here one by one.
        words, wanted = draft.split(), reference.split()
        if not wanted:
            return cls(0, 0, len(words))
        distance, shifts, shifted, checked = BeamEditDistance(wanted), 0, 0, 0
        while True:
            gain, moved, checked = _shift(words, wanted, distance, checked)
            if gain <= 0 or checked >= _MAX_SHIFT_CANDIDATES:
                return cls(len(wanted), shifted, shifts + distance(words)[0])
            shifts, shifted, words = shifts + 1, shifted + LCSseq.distance(words, moved), moved
