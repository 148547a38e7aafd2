"""An encoder-decoder Transformer with T5's layout, one of whose attention heads aligns output and input."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import torch
from torch import Tensor, nn

from redraft.networks.layers import Attention, FeedForward, RelativePositionBias

MASKED = -1e9
KeysAndValues = tuple[Tensor, Tensor]


@dataclass(frozen=True, slots=True)
class TransformerConfig:
    vocabulary: int
    width: int
    inner_width: int
    heads: int
    head_width: int
    encoder_layers: int
    decoder_layers: int
    position_buckets: int = 32
    max_distance: int = 128
    norm_epsilon: float = 1e-6
    alignment_layer: int = 0
    alignment_head: int = 0
    # Layer and head of those heads that attend to what is to be translated next.
    next_word_heads: Sequence[Sequence[int]] = ((0, 0),)


class Decoded(NamedTuple):
    """Attention from each position: `alignment` for the piece that it reads, `next_word` for the one it predicts."""

    states: Tensor
    present: list[KeysAndValues]
    alignment: Tensor
    next_word: Tensor


class EncoderLayer(nn.Module):
    def __init__(self, config: TransformerConfig) -> None:
        super().__init__()
        self.attention_norm = nn.RMSNorm(config.width, config.norm_epsilon)
        self.attention = Attention(config.width, config.heads, config.head_width)
        self.feed_forward_norm = nn.RMSNorm(config.width, config.norm_epsilon)
        self.feed_forward = FeedForward(config.width, config.inner_width)

    def forward(self, states: Tensor, bias: Tensor) -> Tensor:
        normed = self.attention_norm(states)
        states = states + self.attention(normed, *self.attention.keys_and_values(normed), bias)[0]
        result: Tensor = states + self.feed_forward(self.feed_forward_norm(states))
        return result


class DecoderLayer(nn.Module):
    def __init__(self, config: TransformerConfig) -> None:
        super().__init__()
        self.attention_norm = nn.RMSNorm(config.width, config.norm_epsilon)
        self.attention = Attention(config.width, config.heads, config.head_width)
        self.cross_attention_norm = nn.RMSNorm(config.width, config.norm_epsilon)
        self.cross_attention = Attention(config.width, config.heads, config.head_width)
        self.feed_forward_norm = nn.RMSNorm(config.width, config.norm_epsilon)
        self.feed_forward = FeedForward(config.width, config.inner_width)

    def forward(
        self,
        states: Tensor,
        bias: Tensor,
        memory: KeysAndValues,
        memory_mask: Tensor | None,
        past: KeysAndValues | None,
    ) -> tuple[Tensor, KeysAndValues, Tensor]:
        normed = self.attention_norm(states)
        keys, values = self.attention.keys_and_values(normed)
        if past is not None:
            keys, values = torch.cat([past[0], keys], -2), torch.cat([past[1], values], -2)
        states = states + self.attention(normed, keys, values, bias)[0]
        context, weights = self.cross_attention(self.cross_attention_norm(states), *memory, memory_mask)
        states = states + context
        return states + self.feed_forward(self.feed_forward_norm(states)), (keys, values), weights


class Transformer(nn.Module):
    """Every method takes one sequence or a batch of them. Masks are added to attention scores."""

    def __init__(self, config: TransformerConfig) -> None:
        super().__init__()
        self.config = config
        positions = (config.heads, config.position_buckets, config.max_distance)
        self.embedding = nn.Embedding(config.vocabulary, config.width)
        self.encoder_positions = RelativePositionBias(*positions, bidirectional=True)
        self.encoder_layers = nn.ModuleList(EncoderLayer(config) for _ in range(config.encoder_layers))
        self.encoder_norm = nn.RMSNorm(config.width, config.norm_epsilon)
        self.decoder_positions = RelativePositionBias(*positions, bidirectional=False)
        self.decoder_layers = nn.ModuleList(DecoderLayer(config) for _ in range(config.decoder_layers))
        self.decoder_norm = nn.RMSNorm(config.width, config.norm_epsilon)

    def encode(self, pieces: Tensor, mask: Tensor | None = None) -> list[KeysAndValues]:
        """What each decoder layer attends to."""
        positions = torch.arange(pieces.shape[-1], device=pieces.device)
        bias = self.encoder_positions(positions, positions)
        states = self.embedding(pieces)
        for layer in self.encoder_layers:
            states = layer(states, bias if mask is None else bias + mask)
        states = self.encoder_norm(states)
        return [layer.cross_attention.keys_and_values(states) for layer in self.decoder_layers]  # type: ignore[operator, union-attr]

    def decode(
        self,
        pieces: Tensor,
        bias: Tensor,
        memory: Sequence[KeysAndValues],
        memory_mask: Tensor | None = None,
        past: Sequence[KeysAndValues] | None = None,
    ) -> Decoded:
        """`bias` holds the positions of the pieces, and which earlier ones each may see."""
        states = self.embedding(pieces)
        present, attention = [], []
        for index, layer in enumerate(self.decoder_layers):
            states, cache, weights = layer(states, bias, memory[index], memory_mask, past[index] if past else None)
            present.append(cache)
            attention.append(weights)
        alignment = attention[self.config.alignment_layer].select(-3, self.config.alignment_head)
        next_word = torch.stack([attention[layer].select(-3, head) for layer, head in self.config.next_word_heads])
        return Decoded(self.decoder_norm(states) * self.config.width**-0.5, present, alignment, next_word.mean(0))

    def forward(self, inputs: Tensor, outputs: Tensor, input_padding: Tensor | None = None) -> Decoded:
        """Read whole outputs, which begin with the start piece. Logits are `states @ embedding.weight.T`."""
        mask = None if input_padding is None else input_padding[..., None, None, :] * MASKED
        positions = torch.arange(outputs.shape[-1], device=outputs.device)
        bias = self.decoder_positions(positions, positions) + (positions[None, :] > positions[:, None]) * MASKED
        return self.decode(outputs, bias, self.encode(inputs, mask), mask)
