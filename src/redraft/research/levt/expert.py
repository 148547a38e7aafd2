"""What an expert who knows the reference does with a sequence. Sequences here have their start and end pieces."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
import torch
from rapidfuzz.distance import LCSseq, Levenshtein

from redraft.core.arrays import Floats
from redraft.models.seq2seq.protocols import Pieces


def common_places(pieces: Sequence[int], wanted: Sequence[int]) -> tuple[list[int], list[int]]:
    """Where each has the pieces of a longest common subsequence."""
    blocks = LCSseq.opcodes(pieces[1:-1], wanted[1:-1]).as_matching_blocks()
    pairs = [(block.a + 1 + offset, block.b + 1 + offset) for block in blocks for offset in range(block.size)]
    return [0, *(at for at, _ in pairs), len(pieces) - 1], [0, *(at for _, at in pairs), len(wanted) - 1]


def partly_edited(pieces: Pieces, wanted: Pieces, share_left: float) -> tuple[Pieces, list[int]]:
    """The wanted pieces, but with a share of the flawed stretches left in. And the places of those that are old."""
    edited, old = [wanted[0]], [0]
    for (left, wanted_left), (right, wanted_right) in pairwise(zip(*common_places(pieces, wanted), strict=True)):
        if (flawed := pieces[left + 1 : right]) and torch.rand(()) < share_left:
            old += range(len(edited), len(edited) + len(flawed))
            edited += flawed
        else:
            edited += wanted[wanted_left + 1 : wanted_right]
        old.append(len(edited))
        edited.append(wanted[wanted_right])
    return tuple(edited), old


def random_places(pieces: Pieces) -> list[int]:
    """The start, the end, and each piece between with one random chance."""
    inner = (torch.rand(len(pieces) - 2) < torch.rand(())).nonzero()[:, 0] + 1
    return [0, *inner.tolist(), len(pieces) - 1]


def affinity(term: Pieces, draft: Pieces, wanted: Pieces) -> Floats:
    """For each inner piece of the draft, how well the term would stand there. Pieces needed elsewhere come last."""
    first = min(range(len(wanted)), key=lambda at: Levenshtein.distance(term, wanted[at : at + len(term)]))
    in_draft, in_wanted = common_places(draft, wanted)
    middle = np.interp(first + (len(term) - 1) / 2, in_wanted, in_draft)
    scores = -np.abs(np.arange(len(draft)) - middle).astype(np.float32)
    needed = [at for at, other in zip(in_draft, in_wanted, strict=True) if not first <= other < first + len(term)]
    scores[needed] -= len(draft)
    return scores[1:-1]
