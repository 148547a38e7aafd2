"""What a left-to-right network is trained to do."""

from collections.abc import Collection, Sequence

import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy, linear

from redraft.learning.networks.transformer import PADDING, Memory, Network, Transformer, padded
from redraft.learning.training.encoding import Encoded, Links
from redraft.learning.training.recipe import Recipe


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
        loss = self._piece_loss(self._logits(decoded.states[real]), outputs[:, 1:][real])
        return loss + self._alignment_loss(decoded.alignment, [example.links for example in batch])
