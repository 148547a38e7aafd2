"""int8 weights with one scale for each output, and the way back to floats."""

from collections.abc import Mapping

import torch
from torch import Tensor, nn

from redraft.learning.networks.building import build
from redraft.learning.networks.transformer import Transformer
from redraft.models.seq2seq.shape import TransformerConfig

# Seven bits: on processors without VNNI, sums of full eight-bit products saturate.
_LARGEST = 63
# These are small, and each decides much.
_KEPT_AS_FLOATS = ("encoder_input", "decoder_deletion", "decoder_insertion")


def quantised(network: Transformer) -> dict[str, Tensor]:
    """Its state, in which each large `weight` is replaced by its transpose as `int8`, and by `scale`."""
    state = {name: tensor.detach().cpu().contiguous() for name, tensor in network.state_dict().items()}
    for name, module in network.named_modules():
        if name.endswith("embedding") or (isinstance(module, nn.Linear) and name not in _KEPT_AS_FLOATS):
            weight = state.pop(f"{name}.weight")
            scale = state[f"{name}.scale"] = weight.abs().amax(dim=1).clamp(min=1e-8) / _LARGEST
            state[f"{name}.int8"] = (weight.T / scale).round().to(torch.int8).contiguous()
    return state


def dequantised(config: TransformerConfig, weights: Mapping[str, Tensor]) -> Transformer:
    """A trainable network from a quantised state."""
    network = build(config)

    def restore(name: str) -> Tensor:
        layer = name.removesuffix(".weight")
        return weights[name] if name in weights else (weights[f"{layer}.int8"] * weights[f"{layer}.scale"]).T

    network.load_state_dict({name: restore(name) for name in network.state_dict()})
    return network
