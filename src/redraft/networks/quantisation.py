"""int8 weights with one scale for each output, and the way back to floats."""

import copy
from collections.abc import Mapping

import torch
from torch import Tensor, nn

from redraft.networks.building import build
from redraft.networks.config import TransformerConfig
from redraft.networks.transformer import Transformer

# Seven bits: on processors without VNNI, sums of full eight-bit products saturate.
_LARGEST = 63
# These are small, and each decides much.
_KEPT_AS_FLOATS = ("encoder_input", "decoder_deletion", "decoder_insertion")


class Int8Matrix(nn.Module):
    """A linear layer for export. It runs only as an ONNX Runtime operator."""

    int8: Tensor
    scale: Tensor

    def __init__(self, weight: Tensor, bias: nn.Parameter | None = None) -> None:
        super().__init__()
        self.bias = bias
        scale = weight.detach().abs().amax(dim=1).clamp(min=1e-8) / _LARGEST
        self.register_buffer("int8", (weight.detach().T / scale).round().to(torch.int8).contiguous())
        self.register_buffer("scale", scale)

    def forward(self, states: Tensor) -> Tensor:
        return self.multiply(states) if self.bias is None else self.multiply(states) + self.bias

    def multiply(self, states: Tensor) -> Tensor:
        return torch.onnx.ops.symbolic(
            "com.microsoft::DynamicQuantizeMatMul",
            (states, self.int8, self.scale),
            dtype=states.dtype,
            shape=(*states.shape[:-1], self.scale.shape[0]),
            version=1,
        )


class Int8Embedding(Int8Matrix):
    """One matrix serves as the embedding and, through `multiply`, as the output layer."""

    def forward(self, pieces: Tensor) -> Tensor:
        return (self.int8.index_select(1, pieces).float() * self.scale.index_select(0, pieces)).T


def quantised(network: Transformer) -> Transformer:
    """A copy for export."""
    result = copy.deepcopy(network).cpu().eval()
    for name, module in list(result.named_modules()):
        if isinstance(module, nn.Linear) and name not in _KEPT_AS_FLOATS:
            result.set_submodule(name, Int8Matrix(module.weight, module.bias))
        elif isinstance(module, nn.Embedding) and name.endswith("embedding"):
            result.set_submodule(name, Int8Embedding(module.weight))
    return result


def dequantised(config: TransformerConfig, weights: Mapping[str, Tensor]) -> Transformer:
    """A trainable network from the state of a quantised one."""
    network = build(config)

    def restore(name: str) -> Tensor:
        layer = name.removesuffix(".weight")
        return weights[name] if name in weights else (weights[f"{layer}.int8"] * weights[f"{layer}.scale"]).T

    network.load_state_dict({name: restore(name) for name in network.state_dict()})
    return network
