"""The ONNX graphs of the encoder. Each takes one text, so that no text affects another's rounding."""

from functools import partial

from redraft.models.seq2seq.graph_layers import Layers, Operand

PARSER_OUTPUTS = ("features", "links")


def build_lower(layers: Layers, count: int) -> list[str]:
    states = layers.norm("embedding_norm", layers.graph.input("states"))
    return [layers.graph.output(_stack(layers, "lower", count, states))]


def build_upper(layers: Layers, count: int) -> list[str]:
    return [layers.graph.output(_stack(layers, "upper", count, layers.graph.input("states")))]


def build_parser(layers: Layers, count: int) -> list[str]:
    """`states` has a vector for each word, and `extras` the vectors of its last piece and of its spelling."""
    graph = layers.graph
    states = graph.op("Add", graph.input("states"), layers.linear("extras", layers.operand(graph.input("extras"))))
    operand = layers.operand(_stack(layers, "parser", count, states))
    return [graph.output(layers.linear(name, operand)) for name in PARSER_OUTPUTS]


def _stack(layers: Layers, stack: str, count: int, states: str) -> str:
    def attend(name: str, operand: Operand) -> str:
        queries, keys, values = (layers.linear(f"{name}.{part}", operand) for part in ("query", "key", "value"))
        (context,) = layers.attention(queries, keys, values)
        return layers.linear(f"{name}.output", layers.operand(context))

    for index in range(count):
        for block, update in (("attention", attend), ("feed_forward", layers.feed_forward)):
            name = f"{stack}.{index}.{block}"
            states = layers.block(name, states, partial(update, name))
    return states
