"""An expert who edits whole words and endings. Sequences here have their start and end pieces."""

import random
from itertools import pairwise
from typing import NamedTuple

from redraft.core.arrays import Flags
from redraft.learning.networks.transformer import PADDING
from redraft.models.seq2seq.protocols import Pieces
from redraft.research.levt.expert import common_places


class Stretch(NamedTuple):
    """A piece that is right, the `flawed` ones that follow it, and those that are `wanted` in their place."""

    piece: int
    flawed: Pieces
    wanted: Pieces


class Labels(NamedTuple):
    """For each piece but the end: what is to follow it, whether its follower is to go, and how many are missing."""

    following: list[int]
    deleted: list[int]
    missing: list[int]


def stretches(pieces: Pieces, wanted: Pieces, boundary: Flags) -> list[Stretch]:
    """Right are a longest common subsequence of words, and the pieces that still agree after each of them.

    A subsequence of pieces would keep stray syllables of wrong words.
    """
    (edges, words), (wanted_edges, wanted_words) = _words(pieces, boundary), _words(wanted, boundary)
    found = []
    for (word, other), (next_word, next_other) in pairwise(zip(*common_places(words, wanted_words), strict=True)):
        own, right = pieces[edges[word] : edges[next_word]], wanted[wanted_edges[other] : wanted_edges[next_other]]
        while own[1:] and own[1:2] == right[1:2]:
            found.append(Stretch(own[0], (), ()))
            own, right = own[1:], right[1:]
        found.append(Stretch(own[0], own[1:], right[1:]))
    return [*found, Stretch(pieces[-1], (), ())]


def _words(pieces: Pieces, boundary: Flags) -> tuple[list[int], list[int]]:
    """Where each word starts, and a number that stands for it."""
    edges = sorted({0, 1, len(pieces) - 1, *(at for at, piece in enumerate(pieces) if boundary[piece])})
    return edges, [hash(pieces[start:stop]) for start, stop in pairwise([*edges, len(pieces)])]


def labels(found: list[Stretch], boundary: Flags) -> Labels:
    """Nothing is inserted beside flaws. The rest of a word goes with its deleted piece, and needs no label."""
    result = Labels([], [], [])
    for (_, flawed, wanted), following in pairwise(found):
        result.following.extend([(*wanted, following.piece)[0], *[PADDING] * len(flawed)])
        result.deleted.extend([*(1 if at == 0 or boundary[one] else PADDING for at, one in enumerate(flawed)), 0])
        result.missing.extend([0] * (len(flawed) + 1) if flawed else [len(wanted)])
    return result


def mended(found: list[Stretch], rng: random.Random, deleted: float, filled: float) -> Pieces:
    """The share `deleted` of the flawed stretches goes. Of the gaps, the share `filled` gets its first few pieces."""
    pieces: list[int] = []
    for piece, flawed, wanted in found:
        if flawed and rng.random() >= deleted:
            pieces += [piece, *flawed]
        else:
            pieces += [piece, *(wanted[: rng.randint(1, len(wanted) + 1)] if rng.random() < filled else ())]
    return tuple(pieces)


def gaps_to_fill(found: list[Stretch], rng: random.Random) -> tuple[Pieces, list[int]]:
    """The sequence with its gaps closed, and the places that are shown: the old ones, and the first few of a gap."""
    pieces: list[int] = []
    shown: list[int] = []
    for piece, flawed, wanted in found:
        given = len(flawed) or rng.randrange(max(len(wanted), 1))
        shown += range(len(pieces), len(pieces) + 1 + given)
        pieces += [piece, *(flawed or wanted)]
    return tuple(pieces), shown
