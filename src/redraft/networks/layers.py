"""Layers that Transformers share."""

import math

import torch
from torch import Tensor, nn


class Attention(nn.Module):
    """Multi-head attention. As in T5, the scaling of the scores is folded into the weights."""

    def __init__(self, width: int, heads: int, head_width: int) -> None:
        super().__init__()
        self.heads, self.head_width = heads, head_width
        self.query = nn.Linear(width, heads * head_width, bias=False)
        self.key = nn.Linear(width, heads * head_width, bias=False)
        self.value = nn.Linear(width, heads * head_width, bias=False)
        self.output = nn.Linear(heads * head_width, width, bias=False)

    def keys_and_values(self, states: Tensor) -> tuple[Tensor, Tensor]:
        return self._split(self.key(states)), self._split(self.value(states))

    def forward(self, states: Tensor, keys: Tensor, values: Tensor, bias: Tensor | None) -> tuple[Tensor, Tensor]:
        """The new states, and the attention weights by head."""
        scores = self._split(self.query(states)) @ keys.transpose(-1, -2)
        weights = (scores if bias is None else scores + bias).softmax(-1)
        return self.output((weights @ values).transpose(-3, -2).flatten(-2)), weights

    def _split(self, states: Tensor) -> Tensor:
        return torch.unflatten(states, -1, (self.heads, self.head_width)).transpose(-3, -2)


class FeedForward(nn.Module):
    def __init__(self, width: int, inner_width: int) -> None:
        super().__init__()
        self.up = nn.Linear(width, inner_width, bias=False)
        self.down = nn.Linear(inner_width, width, bias=False)

    def forward(self, states: Tensor) -> Tensor:
        result: Tensor = self.down(self.up(states).relu())
        return result


class RelativePositionBias(nn.Module):
    """T5's learned bias for each head and bucket of distances. Buckets widen logarithmically."""

    bucket_of: Tensor

    def __init__(self, heads: int, buckets: int, max_distance: int, bidirectional: bool) -> None:
        super().__init__()
        self.max_distance = max_distance
        self.table = nn.Embedding(buckets, heads)
        offsets = torch.arange(-max_distance, max_distance + 1)
        buckets //= 1 + bidirectional
        distances = offsets.abs() if bidirectional else (-offsets).clamp(min=0)
        exact = buckets // 2
        far = (
            exact + ((distances.clamp(min=1) / exact).log() / math.log(max_distance / exact) * (buckets - exact)).long()
        )
        bucket_of = torch.where(distances < exact, distances, far.clamp(max=buckets - 1))
        self.register_buffer("bucket_of", bucket_of + buckets * bidirectional * (offsets > 0), persistent=False)

    def forward(self, query_positions: Tensor, key_positions: Tensor) -> Tensor:
        offsets = (key_positions[None, :] - query_positions[:, None]).clamp(-self.max_distance, self.max_distance)
        bias: Tensor = self.table(self.bucket_of[offsets + self.max_distance])
        return bias.permute(2, 0, 1)
