"""The ONNX graphs of a Transformer, which are built from its shape when it is loaded."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from redraft.models.seq2seq.graph_layers import Layers, Operand

_CACHED = ("key", "value")


class Lane(NamedTuple):
    """The names of one segment's inputs and outputs in the decoder. Keys and values alternate, layer by layer."""

    bias: str
    memory: list[str]
    past: list[str]
    present: list[str]


class OutputLayer(NamedTuple):
    """The names of the input that says which rows it is `wanted` for, and of its outputs."""

    wanted: str
    products: str
    peaks: str


class DecoderNames(NamedTuple):
    """Of its outputs. `queries` are those to the memory, layer by layer. An output layer has its weights' name."""

    states: str
    output_layers: dict[str, OutputLayer]
    queries: list[str]
    lanes: list[Lane]


def build_encoder(layers: Layers) -> list[str]:
    """For one segment, whose rows are enough to keep a core busy. It gives what the decoder attends to."""
    graph, shape = layers.graph, layers.shape

    def attend(name: str, bias: str, operand: Operand) -> str:
        queries, keys, values = (layers.linear(f"{name}.{part}", operand) for part in ("query", *_CACHED))
        return _attended(layers, name, layers.attention(queries, keys, values, bias))

    encoded = []
    for encoder in ("encoder", "encoder_draft")[: 1 + shape.draft_encoder]:
        states, bias = graph.input(encoder), graph.input(f"{encoder}_bias")
        for index in range(shape.encoder_layers):
            name = f"{encoder}_layers.{index}"
            states = layers.block(f"{name}.attention", states, partial(attend, f"{name}.attention", bias))
            states = _feed_forward(layers, name, states)
        encoded.append(_final_norm(layers, encoder, states))
    operand = layers.operand(graph.op("Concat", *encoded, axis=1))
    names = (f"decoder_layers.{at}.cross_attention.{part}" for at in range(shape.decoder_layers) for part in _CACHED)
    split = (layers.reshaped(layers.linear(name, operand), 1, -1, shape.heads, shape.head_width) for name in names)
    return [graph.output(graph.op("Transpose", one, perm=[0, 2, 1, 3])) for one in split]


def build_decoder(layers: Layers, size: int, output_layers: Sequence[str]) -> DecoderNames:
    """For `size` segments.

    Segments share the matrix products, but each has attention operators of its own, so that nothing is padded.
    Each output layer runs for its `wanted` rows, among the new states and then the `known` ones.
    """
    graph, shape = layers.graph, layers.shape
    states, counts = graph.input("states"), graph.input("counts", np.int64)

    # With defaults, a lane that nobody uses needs no inputs. ONNX Runtime's `run` also checks only inputs without one,
    # which takes time by the square of their number.
    def cache(name: str, length: int) -> list[str]:
        zeros = np.zeros((1, shape.heads, length, shape.head_width))
        return [graph.input(f"{name}.{index}", default=zeros) for index in range(2 * shape.decoder_layers)]

    biases = [graph.input(f"bias{at}", default=np.zeros((1, shape.heads, 1, 1))) for at in range(size)]
    lanes = [Lane(bias, cache(f"memory{at}", 1), cache(f"past{at}", 0), []) for at, bias in enumerate(biases)]
    memory_queries: list[str] = []

    def by_lane(rows: str) -> Sequence[str]:
        return graph.ops("Split", (rows, counts), size, axis=1) if size > 1 else [rows]

    def attend_to_past(name: str, layer: slice, operand: Operand) -> str:
        contexts = []
        projections = (by_lane(layers.linear(f"{name}.{part}", operand)) for part in ("query", *_CACHED))
        for lane, queries, keys, values in zip(lanes, *projections, strict=True):
            context, *present = layers.attention(queries, keys, values, lane.bias, lane.past[layer])
            lane.present.extend(map(graph.output, present))
            contexts.append(context)
        return _attended(layers, name, contexts)

    def attend_to_memory(name: str, layer: slice, operand: Operand) -> str:
        memory_queries.append(queries := graph.output(layers.linear(f"{name}.query", operand)))
        pairs = zip(by_lane(queries), (lane.memory[layer] for lane in lanes), strict=True)
        return _attended(layers, name, [layers.attention(own, keys, values)[0] for own, (keys, values) in pairs])

    for index in range(shape.decoder_layers):
        name, layer = f"decoder_layers.{index}", slice(2 * index, 2 * index + 2)
        for block, attend in ((f"{name}.attention", attend_to_past), (f"{name}.cross_attention", attend_to_memory)):
            states = layers.block(block, states, partial(attend, block, layer))
        states = _feed_forward(layers, name, states)
    states = _final_norm(layers, "decoder", states)
    if shape.layout == "t5" and shape.tied_output:
        states = graph.op("Mul", states, graph.constant(shape.width**-0.5))
    rows = graph.op("Concat", states, graph.input("known"), axis=1)
    outputs = {name: _output_layer(layers, name, rows) for name in output_layers}
    return DecoderNames(graph.output(states), outputs, memory_queries, lanes)


def _output_layer(layers: Layers, name: str, rows: str) -> OutputLayer:
    graph = layers.graph
    wanted = graph.input(f"wanted.{name}", np.int64)
    operand = layers.operand(graph.op("Gather", rows, wanted, axis=1))
    return OutputLayer(wanted, graph.output(layers.product(name, operand)), graph.output(layers.peaks_of(operand)))


def _attended(layers: Layers, name: str, contexts: Sequence[str]) -> str:
    joined = layers.graph.op("Concat", *contexts, axis=1) if len(contexts) > 1 else contexts[0]
    return layers.linear(f"{name}.output", layers.operand(joined))


def _feed_forward(layers: Layers, layer: str, states: str) -> str:
    return layers.block(f"{layer}.feed_forward", states, partial(layers.feed_forward, f"{layer}.feed_forward"))


def _final_norm(layers: Layers, stack: str, states: str) -> str:
    return layers.norm(f"{stack}_norm", states) if layers.shape.layout == "t5" else states
