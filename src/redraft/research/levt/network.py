"""The Levenshtein Transformer (Gu et al. 2019): a decoder that sees both ways, and three heads on it."""

import torch
from torch import Tensor, nn

from redraft.learning.networks.transformer import Transformer
from redraft.models.seq2seq.shape import TransformerConfig

# A decoder that has never seen later pieces starts by attending to them this many nats less.
_LATER_HANDICAP = 3.0


class LevenshteinTransformer(Transformer):
    """The output layer is the third head. It fills a placeholder from the state of the piece before.

    That is where a pretrained decoder predicts a piece, and its judgement of the piece helps to delete it too.
    """

    def __init__(self, config: TransformerConfig) -> None:
        super().__init__(config)
        self.decoder_pair_norm = nn.LayerNorm(2 * config.width)
        self.decoder_deletion = nn.Linear(2 * config.width, 2)
        self.decoder_insertion = nn.Linear(2 * config.width, config.most_insertions + 1)

    def adopt(self, base: Transformer) -> None:
        """A left-to-right base's bias for earlier positions serves for later ones too."""
        super().adopt(base)
        own, causal = self.decoder_positions, base.decoder_positions
        if own and causal and not base.config.most_insertions:
            offsets = torch.arange(-own.max_distance, own.max_distance + 1)
            rows = causal.table.weight[causal.bucket_of[own.max_distance - offsets.abs()]]
            rows = (rows - _LATER_HANDICAP * (offsets > 0)[:, None]).detach()
            for bucket in set(own.bucket_of.tolist()):
                own.table.weight.data[bucket] = rows[own.bucket_of == bucket].mean(0)

    def edits(self, states: Tensor) -> tuple[Tensor, Tensor]:
        """For each two neighbours: logits for keeping or deleting the second, and for the placeholders between them."""
        pairs = self.decoder_pair_norm(torch.cat([states[..., :-1, :], states[..., 1:, :]], -1))
        return self.decoder_deletion(pairs), self.decoder_insertion(pairs)
