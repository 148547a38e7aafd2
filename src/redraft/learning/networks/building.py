"""A network of any shape, from scratch or from the weights of one with another shape."""

import torch
from torch import nn

from redraft.learning.networks.transformer import Transformer
from redraft.models.seq2seq.shape import Factor, TransformerConfig
from redraft.research.gru.network import Gru, GruConfig
from redraft.research.levt.network import LevenshteinTransformer

# A decoder that has never seen later pieces starts by attending to them this many nats less.
_LATER_HANDICAP = 3.0


def build(config: TransformerConfig) -> Transformer:
    return LevenshteinTransformer(config) if config.most_insertions else Transformer(config)


def from_scratch(config: TransformerConfig) -> Transformer:
    """Initialised as in fairseq."""
    network = build(config)
    for module in network.modules():
        if isinstance(module, nn.Linear):
            nn.init.xavier_uniform_(module.weight, gain=2**-0.5)
    nn.init.normal_(network.embedding.weight, std=config.width**-0.5)
    return network


@torch.no_grad()
def adapted(base: Transformer, config: TransformerConfig) -> Transformer:
    """What the base lacks starts so as to disturb it little: a draft encoder as a copy of its encoder."""
    network, weights = build(config), base.state_dict()
    if config.factor_width and config.factor_width != base.config.factor_width:
        network.encoder_factors.weight.mul_(base.embedding.weight.std() * config.embedding_scale)
        network.encoder_factors.weight[[Factor.SOURCE, Factor.DRAFT]] = 0
        network.encoder_input.weight[:, : config.width] = torch.eye(config.width)
        network.encoder_input.weight[:, config.width :].normal_(std=0.5 * config.factor_width**-0.5)
    for name, tensor in network.state_dict().items():
        given = weights.get(name, weights.get(name.replace("encoder_draft_", "encoder_")))
        if given is not None and given.shape == tensor.shape:
            tensor.copy_(given)
    if config.most_insertions and not base.config.most_insertions and network.decoder_positions:
        assert base.decoder_positions
        network.decoder_positions.mirror(base.decoder_positions, _LATER_HANDICAP)
    return network


@torch.no_grad()
def gru_from(base: Transformer | Gru, config: GruConfig) -> Gru:
    """Of a Transformer it takes the embedding's main directions, and of a GRU all weights that fit."""
    network = Gru(config)
    if isinstance(base, Gru):
        own = network.state_dict()
        fitting = {name: one for name, one in base.state_dict().items() if name in own and one.shape == own[name].shape}
        network.load_state_dict(fitting, strict=False)
    else:
        table = base.embedding.weight - base.embedding.weight.mean(0)
        _, directions = torch.linalg.eigh(table.T @ table)
        main = table @ directions[:, -config.width :]
        network.embedding.weight.copy_(nn.functional.rms_norm(main / main.std(0).clamp(min=1e-6), [config.width]))
    return network
