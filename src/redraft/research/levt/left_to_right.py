"""Training a Levenshtein Transformer that goes on predicting each next piece, as its pretrained decoder did."""

import random
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn.functional import pad

from redraft.learning.networks.transformer import PADDING, Memory, Network
from redraft.learning.training.encoding import Encoded
from redraft.learning.training.recipe import Recipe
from redraft.models.seq2seq.protocols import Pieces
from redraft.models.seq2seq.tokenizer import Tokenizer
from redraft.research.levt.decoder import LEAST_DOUBT
from redraft.research.levt.training import Imitation, head_loss
from redraft.research.levt.word_expert import Stretch, gaps_to_fill, labels, mended, stretches

# How often an example begins as a later round would, with some of its flaws mended.
_LATER_ROUNDS = 0.3
# How often the second step goes on from the network's own deletions, not the expert's.
_OWN_DELETIONS = 0.4
# The shares of flawed stretches that the expert deletes, and of gaps that it starts to fill.
_BETWEEN_ROUNDS, _WITHIN_ROUND = (0.5, 0.8), (0.85, 0.25)
# A head's loss is a mean over mostly easy places, and would be drowned by those for pieces.
_NEXT_WEIGHT, _FILL_WEIGHT = 0.4, 0.15


class _Read(NamedTuple):
    """The heads' logits for some sequences, and the loss of the next pieces that the network expects in them."""

    deletion: Tensor
    insertion: Tensor
    loss: Tensor


class LeftToRight(Imitation):
    """Each example goes through one round of refinement: deleting, inserting and filling."""

    def __init__(self, network: Network, recipe: Recipe, pieces: Collection[int], tokenizer: Tokenizer) -> None:
        super().__init__(network, recipe, pieces, tokenizer.unknown)
        self._boundary = tokenizer.boundary

    def forward(self, batch: Sequence[Encoded]) -> Tensor:
        memory, rng = self._memory(batch), random.Random(int(torch.randint(2**31, ())))

        def judged(sequences: Sequence[Pieces]) -> list[list[Stretch]]:
            return [stretches(own, one.output, self._boundary) for own, one in zip(sequences, batch, strict=True)]

        guesses = [example.first_guess for example in batch]
        starts = [
            mended(found, rng, *_BETWEEN_ROUNDS) if rng.random() < _LATER_ROUNDS else guess
            for guess, found in zip(guesses, judged(guesses), strict=True)
        ]
        in_starts = judged(starts)
        following, deleted, _ = self._labels(in_starts)
        first = self._read(starts, following, memory)
        loss = first.loss + head_loss(first.deletion, deleted)

        left = [
            self._without(start, own) if rng.random() < _OWN_DELETIONS else mended(found, rng, *_WITHIN_ROUND)
            for start, found, own in zip(starts, in_starts, first.deletion.argmax(-1).tolist(), strict=True)
        ]
        in_left = judged(left)
        following, _, missing = self._labels(in_left)
        second = self._read(left, following, memory)
        loss += second.loss + head_loss(second.insertion, missing.clamp(max=self.network.config.most_insertions))

        aims, shown = zip(*(gaps_to_fill(found, rng) for found in in_left), strict=True)
        return loss + _FILL_WEIGHT * self._filling(aims, shown, memory).loss + self._placing_loss(batch, memory)

    def _labels(self, judged: Sequence[list[Stretch]]) -> Iterator[Tensor]:
        return map(self._padded, zip(*(labels(found, self._boundary) for found in judged), strict=True))

    def _read(self, sequences: Sequence[Pieces], following: Tensor, memory: Memory) -> _Read:
        pieces = self._padded(sequences)
        states = self.network(pieces, memory).states
        logits, is_known = self._logits(states[:, :-1]), following != PADDING
        expected = (logits.float().softmax(-1) * (self.pieces == pieces[:, 1:, None])).sum(-1, keepdim=True)
        for_no_edit = -(1 - expected + LEAST_DOUBT).log()
        deletion, insertion = (head + pad(for_no_edit, (0, head.shape[-1] - 1)) for head in self.network.edits(states))
        return _Read(deletion, insertion, _NEXT_WEIGHT * self._piece_loss(logits[is_known], following[is_known]))

    def _without(self, pieces: Pieces, deleted: Sequence[int]) -> Pieces:
        kept, goes = [pieces[0]], False
        for piece, is_deleted in zip(pieces[1:-1], deleted, strict=False):
            goes = bool(is_deleted) or (goes and not self._boundary[piece])
            kept += [] if goes else [piece]
        return *kept, pieces[-1]
