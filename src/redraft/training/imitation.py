"""Training a Levenshtein Transformer to imitate the shortest way of deletions and insertions to the reference."""

from collections.abc import Collection, Sequence
from itertools import pairwise

import torch
from rapidfuzz.distance import LCSseq
from torch import Tensor

from redraft.decoding.protocols import Pieces
from redraft.networks.levenshtein import LevenshteinTransformer
from redraft.networks.transformer import PADDING, Memory
from redraft.training.encoding import Encoded
from redraft.training.objectives import Objective, mean_cross_entropy
from redraft.training.recipe import Recipe

# How often an example begins at its canvas, not at a random part of its reference. Terms show less than a draft.
_FROM_DRAFT, _FROM_TERMS = 0.75, 0.25


def common_places(pieces: Sequence[int], wanted: Sequence[int]) -> tuple[list[int], list[int]]:
    """Where each has the pieces of a longest common subsequence. Both open and close with the same piece."""
    blocks = LCSseq.opcodes(pieces[1:-1], wanted[1:-1]).as_matching_blocks()
    pairs = [(block.a + 1 + offset, block.b + 1 + offset) for block in blocks for offset in range(block.size)]
    return [0, *(at for at, _ in pairs), len(pieces) - 1], [0, *(at for _, at in pairs), len(wanted) - 1]


class Imitation(Objective):
    """Each head learns from what the one before it in refinement leaves (Gu et al. 2019, section 3.2)."""

    network: LevenshteinTransformer

    def __init__(
        self, network: LevenshteinTransformer, recipe: Recipe, pieces: Collection[int], placeholder: int
    ) -> None:
        super().__init__(network, recipe, pieces)
        self._placeholder = placeholder

    def forward(self, batch: Sequence[Encoded]) -> Tensor:
        memory = self._memory(batch)
        from_canvas = (
            torch.rand(len(batch)) < (_FROM_DRAFT if self.recipe.draft_input == "none" else _FROM_TERMS)
        ).tolist()
        kept = [
            common_places(example.canvas, example.output)[1] if chosen else _random_places(example.output)
            for example, chosen in zip(batch, from_canvas, strict=True)
        ]
        outputs = [example.output for example in batch]
        fill_loss, filled = self._filling(outputs, kept, memory)
        flawed = [
            example.canvas if chosen else own for example, chosen, own in zip(batch, from_canvas, filled, strict=True)
        ]
        return self._insertion_loss(outputs, kept, memory) + fill_loss + self._deletion_loss(outputs, flawed, memory)

    def _insertion_loss(self, outputs: Sequence[Pieces], kept: Sequence[list[int]], memory: Memory) -> Tensor:
        partial = self._padded([[output[at] for at in places] for output, places in zip(outputs, kept, strict=True)])
        counts = self._padded([[right - left - 1 for left, right in pairwise(places)] for places in kept])
        _, logits = self.network.edits(self.network(partial, memory).states)
        real = counts != PADDING
        return mean_cross_entropy(logits[real], counts[real].clamp(max=self.network.config.most_insertions))

    def _filling(
        self, outputs: Sequence[Pieces], kept: Sequence[list[int]], memory: Memory
    ) -> tuple[Tensor, list[Pieces]]:
        """The loss, and the outputs with the network's own guesses for the pieces that were not kept."""
        wanted = self._padded(outputs)
        gaps = wanted != PADDING
        for row, places in enumerate(kept):
            gaps[row, places] = False
        states = self.network(wanted.masked_fill(gaps, self._placeholder), memory).states
        logits = self._logits(states[:, :-1][gaps[:, 1:]])
        guesses = self.pieces[logits.detach().float().softmax(-1).multinomial(1)[:, 0]]
        filled = wanted.masked_scatter(gaps, guesses).tolist()
        own = [tuple(row[: len(output)]) for row, output in zip(filled, outputs, strict=True)]
        return self._piece_loss(logits, wanted[gaps]), own

    def _deletion_loss(self, outputs: Sequence[Pieces], flawed: Sequence[Pieces], memory: Memory) -> Tensor:
        rows = []
        for pieces, output in zip(flawed, outputs, strict=True):
            right = set(common_places(pieces, output)[0])
            rows.append([int(at not in right) for at in range(1, len(pieces))])
        deleted = self._padded(rows)
        logits, _ = self.network.edits(self.network(self._padded(flawed), memory).states)
        return mean_cross_entropy(logits[deleted != PADDING], deleted[deleted != PADDING])


def _random_places(output: Pieces) -> list[int]:
    """The start, the end, and each piece between with one random chance."""
    inner = (torch.rand(len(output) - 2) < torch.rand(())).nonzero()[:, 0] + 1
    return [0, *inner.tolist(), len(output) - 1]
