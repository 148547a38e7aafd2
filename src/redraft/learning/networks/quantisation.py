"""int8 weights with one scale for each output, and the way back to floats."""

from collections.abc import Mapping

import torch
from safetensors.torch import save
from torch import Tensor, nn

from redraft.learning.networks.transformer import Network, Transformer
from redraft.models.folder import WEIGHT_PARTS

# Seven bits: on processors without VNNI, sums of full eight-bit products saturate.
_LARGEST = 63
# These are small, and each decides much.
_KEPT_AS_FLOATS = ("encoder_input", "decoder_deletion", "decoder_insertion")


def quantised(network: nn.Module) -> dict[str, Tensor]:
    """Its state, in which each large `weight` is replaced by its transpose as `int8`, and by `scale`."""
    state = {name: tensor.detach().cpu().contiguous() for name, tensor in network.state_dict().items()}
    for name, module in network.named_modules():
        if name.endswith("embedding") or (isinstance(module, nn.Linear) and name not in _KEPT_AS_FLOATS):
            weight = state.pop(f"{name}.weight")
            scale = state[f"{name}.scale"] = weight.abs().amax(dim=1).clamp(min=1e-8) / _LARGEST
            state[f"{name}.int8"] = (weight.T / scale).round().to(torch.int8).contiguous()
    return state


def dequantised(network: Transformer, weights: Mapping[str, Tensor]) -> Transformer:
    """The network, filled from a quantised state."""

    def restore(name: str) -> Tensor:
        layer = name.removesuffix(".weight")
        return weights[name] if name in weights else (weights[f"{layer}.int8"] * weights[f"{layer}.scale"]).T

    network.load_state_dict({name: restore(name) for name in network.state_dict()})
    return network


def network_files(network: Network) -> dict[str, bytes]:
    weights = quantised(network)
    parts = {part: {name: one for name, one in weights.items() if _part(name) == part} for part in WEIGHT_PARTS}
    return {f"{part}.safetensors": save(tensors) for part, tensors in parts.items() if tensors}


def _part(name: str) -> str:
    """The encoder also computes what the decoder attends to."""
    if ".cross_attention.key." in name or ".cross_attention.value." in name:
        return "encoder"
    return next(part for part in WEIGHT_PARTS if name.startswith(part))
