"""The layers of `learning/networks/layers.py` as ONNX operators, over weights that have their PyTorch names.

The states of all segments in a batch are the rows of one matrix, with a leading axis of length 1.
"""

from collections.abc import Callable, Sequence
from enum import Enum, auto
from typing import NamedTuple

import numpy as np

from redraft.models.folder import Weights
from redraft.models.onnx_format import Graph
from redraft.models.seq2seq.shape import TransformerConfig

_LEAST_PEAK = 1e-12


class Precision(Enum):
    """How the left side of a matrix product is quantised. The weights are the same in all."""

    FLOAT = auto()
    # One scale for all rows, except after a ReLU. The fastest, but only for the rows of one segment.
    BY_TENSOR = auto()
    BY_ROW = auto()


class Operand(NamedTuple):
    """The left side of a matrix product. Quantised, it stands for `(values - zero) * step`, times the rows' `peaks`."""

    values: str
    step: str = ""
    zero: str = ""
    peaks: str = ""


class Layers:
    def __init__(self, shape: TransformerConfig, weights: Weights, precision: Precision) -> None:
        self.graph, self.shape, self._weights, self._precision = Graph(), shape, weights, precision
        self._op, self._constant = self.graph.op, self.graph.constant

    def block(self, name: str, states: str, update: Callable[[Operand], str]) -> str:
        """A residual connection, with a norm before or after it."""
        if self.shape.layout == "t5":
            return self._op("Add", states, update(self.operand(self.norm(f"{name}_norm", states))))
        return self.norm(f"{name}_norm", self._op("Add", states, update(self.operand(states))))

    def norm(self, name: str, states: str) -> str:
        operator = "SimplifiedLayerNormalization" if self.shape.layout == "t5" else "LayerNormalization"
        weights = [self._weight(f"{name}.{part}") for part in ("weight", "bias") if f"{name}.{part}" in self._weights]
        return self._op(operator, states, *weights, epsilon=float(self.shape.norm_epsilon))

    def operand(self, states: str) -> Operand:
        match self._precision:
            case Precision.FLOAT:
                return Operand(states)
            case Precision.BY_TENSOR:
                return Operand(*self.graph.ops("DynamicQuantizeLinear", (states,), 3))
            case Precision.BY_ROW:
                peaks = self._highest(self._op("Abs", states))
                grid = self._constant(1 / 127), self._constant(128, np.uint8)
                return Operand(self._op("QuantizeLinear", self._op("Div", states, peaks), *grid), *grid, peaks)

    def linear(self, name: str, operand: Operand) -> str:
        bias = self._weight(f"{name}.bias") if f"{name}.bias" in self._weights else ""
        if operand.step and not operand.peaks:
            return self.product(name, operand, bias)
        states = self.product(name, operand)
        if operand.peaks:
            states = self._op("Mul", states, operand.peaks)
        return self._op("Add", states, bias) if bias else states

    def product(self, name: str, operand: Operand, bias: str = "") -> str:
        """Without the rows' peaks. The operator could apply them, but would round differently for a single row."""
        if self._precision is Precision.FLOAT:
            matrix = self._weights[f"{name}.int8"] * self._weights[f"{name}.scale"]
            return self._op("MatMul", operand.values, self.graph.weight(name, matrix))
        inputs = operand.values, self._weight(f"{name}.int8"), operand.step, self._weight(f"{name}.scale"), operand.zero
        return self._op("com.microsoft.MatMulIntegerToFloat", *inputs, "", bias)

    def peaks_of(self, operand: Operand) -> str:
        """One for each row. Where none are left to apply, they are 1."""
        return operand.peaks or self._op("Pow", self._highest(operand.values), self._constant(0))

    def feed_forward(self, name: str, operand: Operand) -> str:
        shape = self.shape
        if operand.step and (shape.layout, shape.activation, shape.gated) == ("t5", "relu", False):
            return self.linear(f"{name}.down", self._rectified(self.product(f"{name}.up", operand), operand.peaks))
        inner = self._activated(self.linear(f"{name}.up", operand))
        if shape.gated:
            inner = self._op("Mul", inner, self.linear(f"{name}.gate", operand))
        return self.linear(f"{name}.down", self.operand(inner))

    def attention(self, queries: str, keys: str, values: str, bias: str = "", past: Sequence[str] = ()) -> list[str]:
        """One segment's contexts. With the `past` keys and values, also the present ones."""
        inputs = queries, keys, values, "", "", bias, *past
        scale, heads = self.shape.attention_scale, self.shape.heads
        return self.graph.ops("com.microsoft.MultiHeadAttention", inputs, 1 + len(past), num_heads=heads, scale=scale)

    def reshaped(self, states: str, *lengths: int) -> str:
        return self._op("Reshape", states, self._constant(lengths, np.int64))

    def _rectified(self, inner: str, peaks: str) -> Operand:
        """Without a zero point, quantising clips what is negative. That spares all other passes over the wide rows."""
        highest = self._op("Clip", self._highest(inner), self._constant(_LEAST_PEAK))
        steps = self._op("Div", highest, self._constant(255))
        values = self._op("QuantizeLinear", inner, self.reshaped(steps, -1), axis=1)
        return Operand(values, self._constant(1), "", self._op("Mul", steps, peaks) if peaks else steps)

    def _highest(self, states: str) -> str:
        return self._op("ReduceMax", states, self._constant([2], np.int64))

    def _activated(self, states: str) -> str:
        if self.shape.activation in ("silu", "swish"):
            return self._op("Mul", states, self._op("Sigmoid", states))
        operators = {"relu": "Relu", "gelu": "com.microsoft.Gelu", "gelu_new": "com.microsoft.FastGelu"}
        return self._op(operators[self.shape.activation], states)

    def _weight(self, name: str) -> str:
        return self.graph.weight(name, self._weights[name])
