"""A new Transformer's first weights: random ones, or those of a base with another shape."""

import torch
from torch import nn

from redraft.learning.networks.transformer import Transformer
from redraft.models.seq2seq.shape import Factor

# A decoder that has never seen later pieces starts by attending to them this many nats less.
_LATER_HANDICAP = 3.0


def initialise(network: Transformer) -> None:
    """As in fairseq."""
    for module in network.modules():
        if isinstance(module, nn.Linear):
            nn.init.xavier_uniform_(module.weight, gain=2**-0.5)
    nn.init.normal_(network.embedding.weight, std=network.config.width**-0.5)


@torch.no_grad()
def adopt(network: Transformer, base: Transformer) -> None:
    """What the base lacks starts so as to disturb it little: a draft encoder as a copy of its encoder."""
    config, weights = network.config, base.state_dict()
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
