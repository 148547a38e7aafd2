"""Training a Levenshtein Transformer to imitate the shortest way of deletions and insertions to the reference."""

from collections.abc import Collection, Sequence
from itertools import pairwise
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn.functional import cross_entropy

from redraft.learning.networks.transformer import PADDING, Memory, Network
from redraft.learning.training.encoding import Encoded
from redraft.learning.training.objectives import TransformerObjective
from redraft.learning.training.recipe import Recipe
from redraft.models.seq2seq.protocols import Pieces
from redraft.research.levt.expert import common_places, partly_edited, random_places
from redraft.research.levt.network import LevenshteinTransformer

# How often an example begins at its first guess, not at a random part of its reference. Terms show less than a draft.
_FROM_DRAFT, _FROM_TERMS = 0.85, 0.25
# Refinement mends a draft bit by bit, so each head must work beside flaws that are still there.
_FLAWS_LEFT = 0.25
# How often the deletion head judges a draft, not the network's own guesses.
_JUDGES_DRAFT = 0.7


class _Filling(NamedTuple):
    """`gaps` marks the pieces of a batch that were not kept, and `logits` has a row for each."""

    gaps: Tensor
    logits: Tensor
    loss: Tensor


class Imitation(TransformerObjective):
    """Each head learns from what the one before it in refinement leaves (Gu et al. 2019, section 3.2)."""

    network: LevenshteinTransformer

    def __init__(self, network: Network, recipe: Recipe, pieces: Collection[int], placeholder: int) -> None:
        super().__init__(network, recipe, pieces)
        self._placeholder = placeholder

    def forward(self, batch: Sequence[Encoded]) -> Tensor:
        memory, has_draft = self._memory(batch), self.recipe.copy_draft or not self.recipe.starts_from_terms
        chances = torch.rand(len(batch)).tolist()
        aims, kept = [], []
        for example, chance in zip(batch, chances, strict=True):
            if chance < (_FROM_DRAFT if has_draft else _FROM_TERMS):
                aim = partly_edited(example.first_guess, example.output, _FLAWS_LEFT * has_draft)
            else:
                aim = example.output, random_places(example.output)
            aims.append(aim[0])
            kept.append(aim[1])
        filling = self._filling(aims, kept, memory)
        filled = self._guessed(aims, filling)
        judges_first = _JUDGES_DRAFT if has_draft else _FROM_TERMS
        flawed = [
            example.first_guess if chance < judges_first else own
            for example, chance, own in zip(batch, chances, filled, strict=True)
        ]
        deletion_loss = self._deletion_loss([example.output for example in batch], flawed, memory)
        heads_loss = self._insertion_loss(aims, kept, memory) + filling.loss + deletion_loss
        return heads_loss + self._placing_loss(batch, memory)

    def _insertion_loss(self, outputs: Sequence[Pieces], kept: Sequence[list[int]], memory: Memory) -> Tensor:
        partial = self._padded([[output[at] for at in places] for output, places in zip(outputs, kept, strict=True)])
        counts = self._padded([[right - left - 1 for left, right in pairwise(places)] for places in kept])
        _, logits = self.network.edits(self.network(partial, memory).states)
        return head_loss(logits, counts.clamp(max=self.network.config.most_insertions))

    def _filling(self, outputs: Sequence[Pieces], kept: Sequence[list[int]], memory: Memory) -> _Filling:
        wanted = self._padded(outputs)
        is_kept = torch.zeros(wanted.shape, dtype=torch.bool)
        for row, places in enumerate(kept):
            is_kept[row, places] = True
        gaps = (wanted != PADDING) & ~is_kept.to(wanted.device)
        states = self.network(wanted.masked_fill(gaps, self._placeholder), memory).states
        logits = self._logits(states[:, :-1][gaps[:, 1:]])
        return _Filling(gaps, logits, self._piece_loss(logits, wanted[gaps]))

    def _guessed(self, outputs: Sequence[Pieces], filling: _Filling) -> list[Pieces]:
        """The outputs with the network's own guesses in their gaps."""
        guesses = self.pieces[filling.logits.detach().float().softmax(-1).multinomial(1)[:, 0]]
        filled = self._padded(outputs).masked_scatter(filling.gaps, guesses).tolist()
        return [tuple(row[: len(output)]) for row, output in zip(filled, outputs, strict=True)]

    def _deletion_loss(self, outputs: Sequence[Pieces], flawed: Sequence[Pieces], memory: Memory) -> Tensor:
        rows = []
        for pieces, output in zip(flawed, outputs, strict=True):
            right = set(common_places(pieces, output)[0])
            rows.append([int(at not in right) for at in range(1, len(pieces))])
        deleted = self._padded(rows)
        logits, _ = self.network.edits(self.network(self._padded(flawed), memory).states)
        return head_loss(logits, deleted)

    def _placing_loss(self, batch: Sequence[Encoded], memory: Memory) -> Tensor | float:
        """Reading the draft, the word that a term replaces is to attend to its source. A few examples teach that."""
        rows = [row for row, example in enumerate(batch) if example.links][: len(batch) // 4 + 1]
        if not rows:
            return 0.0
        drafts = self._padded([(batch[row].first_guess[0], *batch[row].draft[1:]) for row in rows])
        alignment = self.network(drafts, memory.of(rows)).alignment
        return self._alignment_loss(alignment, [batch[row].links for row in rows])


def head_loss(logits: Tensor, wanted: Tensor) -> Tensor:
    return cross_entropy(logits.flatten(0, 1), wanted.flatten(), ignore_index=PADDING)
