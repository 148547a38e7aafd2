"""Layers that Transformers share."""

from collections.abc import Callable
from functools import partial

import torch
from torch import Tensor, nn
from torch.nn import functional

from redraft.learning.networks.sparse import sparse_feed_forward
from redraft.models.seq2seq.shape import TransformerConfig

MASKED = -1e9
KeysAndValues = tuple[Tensor, Tensor]

# By their names in Hugging Face configs.
ACTIVATIONS: dict[str, Callable[[Tensor], Tensor]] = {
    "relu": functional.relu,
    "gelu": functional.gelu,
    "gelu_new": partial(functional.gelu, approximate="tanh"),
    "silu": functional.silu,
    "swish": functional.silu,
}


def _linear(config: TransformerConfig, inputs: int, outputs: int) -> nn.Linear:
    return nn.Linear(inputs, outputs, bias=config.layout == "vaswani")


def _norm(config: TransformerConfig) -> nn.Module:
    return (nn.LayerNorm if config.layout == "vaswani" else nn.RMSNorm)(config.width, config.norm_epsilon)


def final_norm(config: TransformerConfig) -> nn.Module:
    return _norm(config) if config.layout == "t5" else nn.Identity()


class Past:
    """A decoder layer's keys and values for the pieces that it has read, so that it need not read them again."""

    def __init__(self) -> None:
        self._kept: KeysAndValues | None = None

    @property
    def length(self) -> int:
        return self._kept[0].shape[-2] if self._kept else 0

    def extended(self, keys: Tensor, values: Tensor) -> KeysAndValues:
        if self._kept:
            keys, values = torch.cat([self._kept[0], keys], -2), torch.cat([self._kept[1], values], -2)
        self._kept = keys, values
        return self._kept

    def keep_only(self, rows: Tensor) -> None:
        self._kept = self._kept and (self._kept[0][rows], self._kept[1][rows])


class Attention(nn.Module):
    """Multi-head attention. T5 has the scaling of the scores folded into its weights."""

    def __init__(self, config: TransformerConfig) -> None:
        super().__init__()
        self.heads, self.head_width = config.heads, config.head_width
        self.scaled = config.layout == "vaswani"
        self.query = _linear(config, config.width, self.heads * self.head_width)
        self.key = _linear(config, config.width, self.heads * self.head_width)
        self.value = _linear(config, config.width, self.heads * self.head_width)
        self.output = _linear(config, self.heads * self.head_width, config.width)

    def keys_and_values(self, states: Tensor) -> tuple[Tensor, Tensor]:
        return self._split(self.key(states)), self._split(self.value(states))

    def forward(self, states: Tensor, keys: Tensor, values: Tensor, bias: Tensor | None) -> tuple[Tensor, Tensor]:
        """The new states, and the attention weights by head."""
        scores = self._split(self.query(states)) @ keys.transpose(-1, -2)
        if self.scaled:
            scores = scores * self.head_width**-0.5
        weights = (scores if bias is None else scores + bias).softmax(-1)
        return self.output((weights @ values).transpose(-3, -2).flatten(-2)), weights

    def _split(self, states: Tensor) -> Tensor:
        return torch.unflatten(states, -1, (self.heads, self.head_width)).transpose(-3, -2)


class FeedForward(nn.Module):
    def __init__(self, config: TransformerConfig) -> None:
        super().__init__()
        self.activation = ACTIVATIONS[config.activation]
        self.up = _linear(config, config.width, config.inner_width)
        self.gate = _linear(config, config.width, config.inner_width) if config.gated else None
        self.down = _linear(config, config.inner_width, config.width)
        self.is_sparse = (config.layout, config.activation, config.gated) == ("t5", "relu", False)
        if self.is_sparse:
            # With a unit's weights side by side in memory, no step needs to transpose them.
            self.down.weight.data = self.down.weight.data.T.contiguous().T

    def forward(self, states: Tensor) -> Tensor:
        if self.is_sparse and self.training and states.is_cpu and not torch.is_autocast_enabled("cpu"):
            return sparse_feed_forward(states, self.up.weight, self.down.weight)
        inner = self.activation(self.up(states))
        result: Tensor = self.down(inner if self.gate is None else inner * self.gate(states))
        return result


class _Layer(nn.Module):
    """Self-attention and a feed-forward block, each with a residual connection and a norm before or after it."""

    def __init__(self, config: TransformerConfig) -> None:
        super().__init__()
        self.norms_first = config.layout == "t5"
        self.dropout = nn.Dropout(0.0)
        self.attention_norm, self.attention = _norm(config), Attention(config)
        self.feed_forward_norm, self.feed_forward = _norm(config), FeedForward(config)

    def _before(self, norm: nn.Module, states: Tensor) -> Tensor:
        result: Tensor = norm(states) if self.norms_first else states
        return result

    def _after(self, norm: nn.Module, states: Tensor, update: Tensor) -> Tensor:
        states = states + self.dropout(update)
        result: Tensor = states if self.norms_first else norm(states)
        return result

    def _self_attention(self, states: Tensor, bias: Tensor | None, past: Past | None = None) -> Tensor:
        normed = self._before(self.attention_norm, states)
        keys_and_values = self.attention.keys_and_values(normed)
        update, _ = self.attention(normed, *(past.extended(*keys_and_values) if past else keys_and_values), bias)
        return self._after(self.attention_norm, states, update)

    def _feed_forward(self, states: Tensor) -> Tensor:
        update = self.feed_forward(self._before(self.feed_forward_norm, states))
        return self._after(self.feed_forward_norm, states, update)


class EncoderLayer(_Layer):
    def forward(self, states: Tensor, bias: Tensor | None) -> Tensor:
        return self._feed_forward(self._self_attention(states, bias))


class DecoderLayer(_Layer):
    def __init__(self, config: TransformerConfig) -> None:
        super().__init__(config)
        self.cross_attention_norm, self.cross_attention = _norm(config), Attention(config)

    def forward(
        self, states: Tensor, bias: Tensor, memory: KeysAndValues, memory_mask: Tensor | None, past: Past | None = None
    ) -> tuple[Tensor, Tensor]:
        """The new states, and their attention to the memory."""
        states = self._self_attention(states, bias, past)
        context, weights = self.cross_attention(self._before(self.cross_attention_norm, states), *memory, memory_mask)
        return self._feed_forward(self._after(self.cross_attention_norm, states, context)), weights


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


def relative_positions(config: TransformerConfig, bidirectional: bool) -> RelativePositionBias | None:
    return RelativePositionBias(config, bidirectional) if config.layout == "t5" else None
