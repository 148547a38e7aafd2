"""A network as files: int8 weights in safetensors, and ONNX graphs that refer to them."""

import logging
import warnings
from collections.abc import Mapping

import onnx
import torch
from safetensors.torch import save
from torch import Tensor, nn

from redraft.networks.layers import KeysAndValues
from redraft.networks.levenshtein import LevenshteinTransformer
from redraft.networks.quantisation import Int8Embedding, quantised
from redraft.networks.transformer import Memory, Transformer
from redraft.runtime.folder import WEIGHT_PARTS


class _Graph(nn.Module):
    def __init__(self, network: Transformer) -> None:
        super().__init__()
        self.network = network


class _Encoder(_Graph):
    def forward(self, pieces: Tensor, factors: Tensor | None = None, draft: Tensor | None = None) -> Tensor:
        return _stacked(self.network.encode(pieces, factors, draft).layers)


class _Decoder(_Graph):
    def forward(
        self, pieces: Tensor, positions: Tensor, key_positions: Tensor, mask: Tensor, memory: Tensor, past: Tensor
    ) -> tuple[Tensor, Tensor, Tensor]:
        decoded = self.network.decode(pieces, positions, key_positions, mask, Memory(_pairs(memory)), _pairs(past))
        return decoded.states, _stacked(decoded.present), torch.stack([decoded.alignment, decoded.next_word])


class _Refiner(_Graph):
    def forward(self, pieces: Tensor, memory: Tensor) -> tuple[Tensor, Tensor, Tensor, Tensor]:
        assert isinstance(self.network, LevenshteinTransformer)
        decoded = self.network(pieces, Memory(_pairs(memory)))
        return decoded.states, *self.network.edits(decoded.states), decoded.alignment


class _Output(_Graph):
    def forward(self, states: Tensor) -> Tensor:
        layer, bias = self.network.output_layer, self.network.output_bias
        assert isinstance(layer, Int8Embedding)
        logits: Tensor = layer.multiply(states)
        return (logits if bias is None else logits + bias).log_softmax(-1)


def _stacked(pairs: list[KeysAndValues]) -> Tensor:
    return torch.stack([tensor for pair in pairs for tensor in pair])


def _pairs(stacked: Tensor) -> list[KeysAndValues]:
    return [(stacked[index], stacked[index + 1]) for index in range(0, stacked.shape[0], 2)]


def network_files(network: Transformer) -> dict[str, bytes]:
    network = quantised(network)
    shape, weights = network.config, network.state_dict()

    def cache(length: int) -> Tensor:
        return torch.zeros(2 * shape.decoder_layers, shape.heads, length, shape.head_width)

    new, keys = torch.arange(3), torch.arange(8)
    prompt = {"pieces": keys}
    if shape.factor_width:
        prompt["factors"] = torch.zeros_like(keys)
    if shape.draft_encoder:
        prompt["draft"] = new
    if shape.most_insertions:
        canvas = {"pieces": keys, "memory": cache(7)}
        decoder = _graph(_Refiner(network), canvas, ["states", "deletions", "insertions", "alignment"], weights)
    else:
        step = {"pieces": new, "positions": new + 5, "key_positions": keys, "mask": torch.zeros(3, 8)}
        step |= {"memory": cache(7), "past": cache(5)}
        decoder = _graph(_Decoder(network), step, ["states", "present", "attention"], weights)
    parts = {part: {name: tensor for name, tensor in weights.items() if _part(name) == part} for part in WEIGHT_PARTS}
    return {
        "encoder.onnx": _graph(_Encoder(network), prompt, ["memory"], weights),
        "decoder.onnx": decoder,
        "output.onnx": _graph(_Output(network), {"states": torch.zeros(3, shape.width)}, ["log_probs"], weights),
        **{f"{part}.safetensors": save(tensors) for part, tensors in parts.items() if tensors},
    }


def _part(name: str) -> str:
    """The encoder's graph also computes what the decoder attends to."""
    if ".cross_attention.key." in name or ".cross_attention.value." in name:
        return "encoder"
    return next(part for part in WEIGHT_PARTS if name.startswith(part))


def _graph(module: _Graph, inputs: dict[str, Tensor], outputs: list[str], weights: Mapping[str, Tensor]) -> bytes:
    lengths = {"mask": (0, 1), "memory": (2,), "past": (2,)}
    dynamic = {name: dict.fromkeys(lengths.get(name, (0,)), torch.export.Dim.DYNAMIC) for name in inputs}
    logging.getLogger("torch.onnx").setLevel(logging.ERROR)
    with warnings.catch_warnings(action="ignore"):
        # The exporter's optimiser would merge and rename weights; ONNX Runtime optimises on loading anyway.
        program = torch.onnx.export(
            module.eval(),
            kwargs=inputs,
            output_names=outputs,
            dynamic_shapes=dynamic,
            dynamo=True,
            optimize=False,
            opset_version=18,
            verbose=False,
        )
    assert program is not None
    model = program.model_proto
    graph = model.graph
    used = {name for node in graph.node for name in node.input}
    kept = [tensor for tensor in graph.initializer if tensor.name in used]
    names = {f"network.{name}": name for name in weights}
    for tensor in kept:
        if tensor.name in names:
            tensor.name = names[tensor.name]
            onnx.external_data_helper.set_external_data(tensor, f"{_part(tensor.name)}.safetensors")
            tensor.ClearField("raw_data")
    del graph.initializer[:]
    graph.initializer.extend(kept)
    for node in graph.node:
        node.input[:] = [names.get(name, name) for name in node.input]
        # These hold stack traces, with the paths of the machine that exported.
        node.ClearField("metadata_props")
    graph.ClearField("metadata_props")
    graph.ClearField("value_info")
    return bytes(model.SerializeToString())
