"""What a left-to-right network is trained to do."""

from collections.abc import Collection, Sequence
from itertools import groupby

import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy, linear

from redraft.learning.networks.transformer import PADDING, Memory, Network, Transformer, padded
from redraft.learning.training.encoding import Encoded, Links
from redraft.learning.training.recipe import Recipe
from redraft.models.seq2seq.shape import Factor


class Objective(nn.Module):
    """From a batch of examples to their loss. A softmax over the corpus's `pieces` only makes a step much cheaper."""

    pieces: Tensor

    def __init__(self, network: Network, recipe: Recipe, pieces: Collection[int]) -> None:
        super().__init__()
        self.network, self.recipe = network, recipe
        self.register_buffer("pieces", torch.tensor(sorted(pieces)), persistent=False)

    def _padded(self, rows: Sequence[Sequence[int]]) -> Tensor:
        return padded(rows, self.pieces.device)

    def _logits(self, states: Tensor) -> Tensor:
        weight, bias = self.network.output_layer.weight, self.network.output_bias
        return linear(states, weight[self.pieces], None if bias is None else bias[self.pieces])

    def _piece_loss(self, logits: Tensor, wanted: Tensor) -> Tensor:
        """Without any row it is 0, and still has a gradient, as every process must."""
        columns, smoothing = torch.searchsorted(self.pieces, wanted), self.recipe.label_smoothing
        return cross_entropy(logits, columns, label_smoothing=smoothing) if len(wanted) else logits.sum()


class TransformerObjective(Objective):
    network: Transformer

    def _memory(self, batch: Sequence[Encoded]) -> Memory:
        inputs, factors, drafts = ([getattr(one, name) for one in batch] for name in ("input", "factors", "draft"))
        return self.network.encode(self._padded(inputs), self._padded(factors), self._padded(drafts))

    def _alignment_loss(self, alignment: Tensor, links: Sequence[Links]) -> Tensor | float:
        """Guided alignment (Garg et al. 2019): the aligning head is to attend to the linked pieces of the source."""
        if not (places := [(row, *link) for row, own in enumerate(links) for link in own]):
            return 0.0
        linked = torch.zeros_like(alignment, dtype=torch.bool)
        linked[tuple(torch.tensor(places, device=linked.device).T)] = True
        attended = (alignment * linked).sum(-1)[linked.any(-1)]
        return -self.recipe.alignment_weight * (attended + 1e-3).log().mean()


class NextPiece(TransformerObjective):
    def forward(self, batch: Sequence[Encoded]) -> Tensor:
        outputs = self._padded([example.output for example in batch])
        decoded = self.network(outputs[:, :-1], self._memory(batch))
        real = outputs[:, 1:] != PADDING
        logits, wanted = self._logits(decoded.states[real]), outputs[:, 1:][real]
        loss = self._piece_loss(logits, wanted) + self._term_loss(logits, wanted, batch)
        return loss + self._alignment_loss(decoded.alignment, [example.links for example in batch])

    def _term_loss(self, logits: Tensor, wanted: Tensor, batch: Sequence[Encoded]) -> Tensor | float:
        """What the terms' pieces count beyond any other piece. They are too rare to teach obedience quickly."""
        if self.recipe.term_weight == 1:
            return 0.0
        flags = [is_term for example in batch for is_term in term_flags(example)[1:]]
        rows = self._padded([[row for row, is_term in enumerate(flags) if is_term]])[0]
        return (self.recipe.term_weight - 1) * len(rows) / len(flags) * self._piece_loss(logits[rows], wanted[rows])


def term_flags(example: Encoded) -> list[bool]:
    """For each piece of the output, whether it spells a term that the input shows, or is the first after one."""
    flags, output = [False] * len(example.output), example.output
    for factor, run in groupby(zip(example.factors, example.input, strict=True), lambda pair: pair[0]):
        if factor == Factor.TARGET_TERM:
            term = tuple(piece for _, piece in run)
            for at in range(len(output) - len(term)):
                if output[at : at + len(term)] == term:
                    flags[at : at + len(term) + 1] = [True] * (len(term) + 1)
    return flags
