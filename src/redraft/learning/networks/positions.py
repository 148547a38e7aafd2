"""How a Transformer knows the order of its pieces."""

import torch
from torch import Tensor, nn

from redraft.models.seq2seq.shape import TransformerConfig


def sinusoids(positions: Tensor, width: int) -> Tensor:
    """As Marian and fairseq have them: all sines, then all cosines."""
    frequencies = 10_000 ** (-torch.arange(0, width, 2, device=positions.device) / width)
    angles = positions[:, None] * frequencies
    return torch.cat([angles.sin(), angles.cos()], -1)


class RelativePositionBias(nn.Module):
    """T5's learned bias for each head and bucket of distances."""

    bucket_of: Tensor

    def __init__(self, config: TransformerConfig, bidirectional: bool) -> None:
        super().__init__()
        self.max_distance = config.max_distance
        self.table = nn.Embedding(config.position_buckets, config.heads)
        self.register_buffer("bucket_of", torch.tensor(config.buckets(bidirectional)), persistent=False)

    def forward(self, positions: Tensor) -> Tensor:
        offsets = (positions[None, :] - positions[:, None]).clamp(-self.max_distance, self.max_distance)
        bias: Tensor = self.table(self.bucket_of[offsets + self.max_distance])
        return bias.permute(2, 0, 1)

    def mirror(self, causal: "RelativePositionBias", handicap: float) -> None:
        """Take over a causal bias for earlier pieces, and the same less `handicap` for later ones."""
        offsets = torch.arange(-self.max_distance, self.max_distance + 1)
        rows = causal.table.weight[causal.bucket_of[self.max_distance - offsets.abs()]]
        rows = (rows - handicap * (offsets > 0)[:, None]).detach()
        for bucket in self.bucket_of.unique().tolist():  # type: ignore[no-untyped-call]
            self.table.weight.data[bucket] = rows[self.bucket_of == bucket].mean(0)


def relative_positions(config: TransformerConfig, bidirectional: bool) -> RelativePositionBias | None:
    return RelativePositionBias(config, bidirectional) if config.layout == "t5" else None
