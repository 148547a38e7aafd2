"""The ONNX graphs of a Transformer, which are built from its shape when it is loaded."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from redraft.runtime.graph_layers import Layers, Operand


class Slot(NamedTuple):
    """The names of one segment's inputs and outputs in the decoder. Keys and values alternate, layer by layer."""

    bias: str
    memory: list[str]
    past: list[str]
    present: list[str]
    attention: list[str]


def build_encoder(layers: Layers) -> list[str]:
    """For one segment, whose rows are enough to keep a core busy. It gives what the decoder attends to."""
    graph, shape = layers.graph, layers.shape

    def attend(name: str, bias: str, operand: Operand) -> str:
        queries, keys, values = (layers.heads(f"{name}.{part}", operand) for part in ("query", "key", "value"))
        return layers.joined(f"{name}.output", [layers.attention(queries, keys, values, bias)[0]])

    encoded = []
    for encoder in ("encoder", "encoder_draft")[: 1 + shape.draft_encoder]:
        states, bias = graph.input(encoder), graph.input(f"{encoder}_bias")
        for index in range(shape.encoder_layers):
            name = f"{encoder}_layers.{index}"
            states = layers.block(f"{name}.attention", states, partial(attend, f"{name}.attention", bias))
            states = _feed_forward(layers, name, states)
        encoded.append(_final_norm(layers, encoder, states))
    operand = layers.operand(graph.op("Concat", *encoded, axis=0))
    return [
        graph.output(layers.heads(f"decoder_layers.{index}.cross_attention.{part}", operand))
        for index in range(shape.decoder_layers)
        for part in ("key", "value")
    ]


def build_decoder(layers: Layers, size: int) -> tuple[str, str, list[Slot]]:
    """The names of the new states, of the logits, and of the slots for `size` segments.

    Segments share the matrix products, but each has attention operators of its own: nothing is padded or copied.
    The logits are those of the `wanted` rows, among the new states and then the `known` ones.
    """
    graph, shape = layers.graph, layers.shape
    states, counts = graph.input("states"), graph.input("counts", np.int64)

    def cache(name: str) -> list[str]:
        return [graph.input(f"{name}.{index}") for index in range(2 * shape.decoder_layers)]

    slots = [Slot(graph.input(f"bias{at}"), cache(f"memory{at}"), cache(f"past{at}"), [], []) for at in range(size)]

    def by_slot(name: str, operand: Operand) -> Sequence[str]:
        heads = layers.heads(name, operand)
        return graph.ops("Split", (heads, counts), size, axis=1) if size > 1 else [heads]

    def attend_to_past(name: str, layer: slice, operand: Operand) -> str:
        contexts = []
        projections = (by_slot(f"{name}.{part}", operand) for part in ("query", "key", "value"))
        for slot, queries, *new in zip(slots, *projections, strict=True):
            pairs = zip(slot.past[layer], new, strict=True)
            keys, values = (graph.output(graph.op("Concat", *pair, axis=1)) for pair in pairs)
            slot.present.extend([keys, values])
            contexts.append(layers.attention(queries, keys, values, slot.bias)[0])
        return layers.joined(f"{name}.output", contexts)

    def attend_to_memory(name: str, layer: slice, operand: Operand) -> str:
        contexts = []
        for slot, queries in zip(slots, by_slot(f"{name}.query", operand), strict=True):
            keys, values = slot.memory[layer]
            context, weights = layers.attention(queries, keys, values, None)
            slot.attention.append(graph.output(weights))
            contexts.append(context)
        return layers.joined(f"{name}.output", contexts)

    for index in range(shape.decoder_layers):
        name, layer = f"decoder_layers.{index}", slice(2 * index, 2 * index + 2)
        for block, attend in ((f"{name}.attention", attend_to_past), (f"{name}.cross_attention", attend_to_memory)):
            states = layers.block(block, states, partial(attend, block, layer))
        states = _feed_forward(layers, name, states)
    states = _final_norm(layers, "decoder", states)
    if shape.layout == "t5" and shape.tied_output:
        states = graph.op("Mul", states, graph.constant(shape.width**-0.5))
    rows = graph.op("Gather", graph.op("Concat", states, graph.input("known"), axis=0), graph.input("wanted", np.int64))
    logits = layers.linear("embedding" if shape.tied_output else "output_embedding", layers.operand(rows))
    return graph.output(states), graph.output(layers.biased(logits, "output_bias")), slots


def _feed_forward(layers: Layers, layer: str, states: str) -> str:
    return layers.block(f"{layer}.feed_forward", states, partial(layers.feed_forward, f"{layer}.feed_forward"))


def _final_norm(layers: Layers, stack: str, states: str) -> str:
    return layers.norm(f"{stack}_norm", states) if layers.shape.layout == "t5" else states
