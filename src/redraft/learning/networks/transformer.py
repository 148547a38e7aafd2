"""An encoder-decoder Transformer, with source factors and a second encoder for the draft if its config asks."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import Any, NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from redraft.learning.networks.layers import (
    MASKED,
    DecoderLayer,
    EncoderLayer,
    KeysAndValues,
    Past,
    final_norm,
    relative_positions,
    sinusoids,
)
from redraft.models.seq2seq.shape import Factor, TransformerConfig

PADDING = -1


def padded(rows: Sequence[Sequence[int]], device: torch.device) -> Tensor:
    tensors = [torch.tensor(row, dtype=torch.long) for row in rows]
    return pad_sequence(tensors, batch_first=True, padding_value=PADDING).to(device)


class Memory(NamedTuple):
    """What each decoder layer attends to, and the mask that hides its padding."""

    layers: list[KeysAndValues]
    mask: Tensor | None = None

    def of(self, rows: list[int] | Tensor) -> "Memory":
        """That of some examples of a batch."""
        layers = [(keys[rows], values[rows]) for keys, values in self.layers]
        return Memory(layers, None if self.mask is None else self.mask[rows])


class Decoded(NamedTuple):
    """`alignment` is the aligning head's attention from each piece that it reads."""

    states: Tensor
    alignment: Tensor


class Network(nn.Module):
    """What training asks of any network."""

    config: Any
    embedding: nn.Embedding
    output_embedding: nn.Embedding | None
    output_bias: Tensor | None

    @property
    def output_layer(self) -> nn.Embedding:
        """Logits are `states @ output_layer.weight.T`, plus `output_bias` if there is one."""
        return self.embedding if self.output_embedding is None else self.output_embedding


class Transformer(Network):
    """Every method takes one sequence, or a batch of them that is filled up with `PADDING`."""

    config: TransformerConfig

    def __init__(self, config: TransformerConfig) -> None:
        super().__init__()
        self.config = config
        self.embedding = nn.Embedding(config.vocabulary, config.width)
        self.output_embedding = None if config.tied_output else nn.Embedding(config.vocabulary, config.width)
        self.register_buffer("output_bias", torch.zeros(config.vocabulary) if config.layout == "vaswani" else None)
        self.dropout = nn.Dropout(0.0)
        if config.factor_width:
            self.encoder_factors = nn.Embedding(len(Factor), config.factor_width)
            self.encoder_input = nn.Linear(config.width + config.factor_width, config.width, bias=False)
        for name in ("encoder", "encoder_draft")[: 1 + config.draft_encoder]:
            setattr(self, f"{name}_positions", relative_positions(config, bidirectional=True))
            setattr(self, f"{name}_layers", nn.ModuleList(EncoderLayer(config) for _ in range(config.encoder_layers)))
            setattr(self, f"{name}_norm", final_norm(config))
        self.decoder_positions = relative_positions(config, bidirectional=config.most_insertions > 0)
        self.decoder_layers = nn.ModuleList(DecoderLayer(config) for _ in range(config.decoder_layers))
        self.decoder_norm = final_norm(config)

    def initialise(self) -> None:
        """At random, as in fairseq."""
        for module in self.modules():
            if isinstance(module, nn.Linear):
                nn.init.xavier_uniform_(module.weight, gain=2**-0.5)
        nn.init.normal_(self.embedding.weight, std=self.config.width**-0.5)

    @torch.no_grad()
    def adopt(self, base: "Transformer") -> None:
        """Take a base's weights. What it lacks starts so as to disturb it little: a draft encoder as its encoder."""
        config, weights = self.config, base.state_dict()
        if config.factor_width and config.factor_width != base.config.factor_width:
            self.encoder_factors.weight.mul_(base.embedding.weight.std() * config.embedding_scale)
            self.encoder_factors.weight[[Factor.SOURCE, Factor.DRAFT]] = 0
            self.encoder_input.weight[:, : config.width] = torch.eye(config.width)
            self.encoder_input.weight[:, config.width :].normal_(std=0.5 * config.factor_width**-0.5)
        for name, tensor in self.state_dict().items():
            given = weights.get(name, weights.get(name.replace("encoder_draft_", "encoder_")))
            if given is not None and given.shape == tensor.shape:
                tensor.copy_(given)

    def encode(self, pieces: Tensor, factors: Tensor | None = None, draft: Tensor | None = None) -> Memory:
        """With a draft encoder, the decoder attends to the outputs of both, concatenated."""
        states, mask = self._encoded("encoder", pieces, factors)
        if draft is not None and self.config.draft_encoder:
            more, more_mask = self._encoded("encoder_draft", draft, torch.full_like(draft, Factor.DRAFT))
            states = torch.cat([states, more], -2)
            mask = None if mask is None or more_mask is None else torch.cat([mask, more_mask], -1)
        return Memory([layer.cross_attention.keys_and_values(states) for layer in self.decoder_layers], mask)  # type: ignore[operator, union-attr]

    def forward(self, outputs: Tensor, memory: Memory, past: Sequence[Past] = ()) -> Decoded:
        """Read outputs, which begin with the start piece. With a `past` for each layer, only the new pieces."""
        new = slice(past[0].length if past else 0, None)
        positions = torch.arange(outputs.shape[-1], device=outputs.device)
        if self.config.most_insertions:
            bias = (outputs == PADDING)[..., None, None, :] * MASKED
        else:
            bias = (positions[None, :] > positions[:, None]) * MASKED
        if self.decoder_positions is not None:
            bias = self.decoder_positions(positions) + bias
        states = self._placed(self._embedded(outputs[..., new]), positions[new])
        attention = []
        for layer, keys_and_values, own_past in zip_longest(self.decoder_layers, memory.layers, past):
            states, weights = layer(states, bias[..., new, :], keys_and_values, memory.mask, own_past)
            attention.append(weights)
        alignment = attention[self.config.alignment_layer].select(-3, self.config.alignment_head)
        scale = self.config.width**-0.5 if self.config.layout == "t5" and self.config.tied_output else 1.0
        return Decoded(self.decoder_norm(states) * scale, alignment)

    def _encoded(self, encoder: str, pieces: Tensor, factors: Tensor | None) -> tuple[Tensor, Tensor | None]:
        positions = torch.arange(pieces.shape[-1], device=pieces.device)
        states = self._embedded(pieces)
        if factors is not None and self.config.factor_width:
            # A pretrained encoder's width is fixed, so the concatenation is projected back to it.
            states = self.encoder_input(torch.cat([states, self.encoder_factors(factors.clamp(min=0))], -1))
        states = self._placed(states, positions)
        bias = mask = (pieces == PADDING)[:, None, None, :] * MASKED if pieces.dim() > 1 else None
        if (relative := getattr(self, f"{encoder}_positions")) is not None:
            bias = relative(positions) if mask is None else relative(positions) + mask
        for layer in getattr(self, f"{encoder}_layers"):
            states = layer(states, bias)
        return getattr(self, f"{encoder}_norm")(states), mask

    def _embedded(self, pieces: Tensor) -> Tensor:
        states: Tensor = self.embedding(pieces.clamp(min=0))
        return states * self.config.embedding_scale

    def _placed(self, states: Tensor, positions: Tensor) -> Tensor:
        if self.config.layout == "vaswani":
            states = states + sinusoids(positions, self.config.width)
        result: Tensor = self.dropout(states)
        return result
