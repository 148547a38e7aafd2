"""How a draft differs from its post-edit, in TER's terms."""

from typing import NamedTuple

from rapidfuzz.distance import LCSseq

# sacreBLEU reports only the sum of all edits, so its steps are taken here one by one.
from sacrebleu.metrics.lib_ter import _MAX_SHIFT_CANDIDATES, BeamEditDistance, _shift


class EditProfile(NamedTuple):
    """The post-edit's words, the draft's words that were shifted, and all edits."""

    words: int
    shifted: int
    errors: int

    @classmethod
    def of(cls, draft: str, reference: str) -> "EditProfile":
        words, wanted = draft.split(), reference.split()
        if not wanted:
            return cls(0, 0, len(words))
        distance, shifts, shifted, checked = BeamEditDistance(wanted), 0, 0, 0
        while True:
            gain, moved, checked = _shift(words, wanted, distance, checked)
            if gain <= 0 or checked >= _MAX_SHIFT_CANDIDATES:
                return cls(len(wanted), shifted, shifts + distance(words)[0])
            shifts, shifted, words = shifts + 1, shifted + LCSseq.distance(words, moved), moved
