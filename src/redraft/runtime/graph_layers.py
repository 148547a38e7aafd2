"""The layers of `networks/layers.py` as ONNX operators, over weights that have their PyTorch names.

The states of all segments in a batch are the rows of one matrix, with a leading axis of length 1.
"""

from collections.abc import Callable, Sequence
from enum import Enum, auto
from typing import NamedTuple

import numpy as np

from redraft.networks.config import TransformerConfig
from redraft.runtime.folder import Weights
from redraft.runtime.onnx_format import Graph

_LEAST_PEAK = 1e-12


class Precision(Enum):
    """How the left side of a matrix product is quantised. The weights are the same in all."""

    FLOAT = auto()
    # One scale for all rows: the fastest, but only for the rows of one segment.
    BY_TENSOR = auto()
    BY_ROW = auto()


class Operand(NamedTuple):
    """The left side of a matrix product. By row, it is quantised already, as shares of each row's `peaks`."""

    values: str
    peaks: str = ""
    is_signed: bool = True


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
        if self._precision is not Precision.BY_ROW:
            return Operand(states)
        peaks = self._peaks(self._op("Abs", states))
        return Operand(self._op("QuantizeLinear", self._op("Div", states, peaks), *self._grid(True)), peaks)

    def linear(self, name: str, operand: Operand) -> str:
        product = self._product(name, operand)
        return self.biased(self._op("Mul", product, operand.peaks) if operand.peaks else product, f"{name}.bias")

    def biased(self, states: str, name: str) -> str:
        return self._op("Add", states, self._weight(name)) if name in self._weights else states

    def feed_forward(self, name: str, operand: Operand) -> str:
        shape = self.shape
        if operand.peaks and (shape.layout, shape.activation, shape.gated) == ("t5", "relu", False):
            # Without a zero point, quantising clips what is negative. That spares all other passes over the wide rows.
            inner = self._product(f"{name}.up", operand)
            peaks = self._op("Clip", self._peaks(inner), self._constant(_LEAST_PEAK))
            steps = self.reshaped(self._op("Mul", peaks, self._grid(False)[0]), -1)
            values = self._op("QuantizeLinear", inner, steps, axis=1)
            return self.linear(f"{name}.down", Operand(values, self._op("Mul", peaks, operand.peaks), False))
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

    def _product(self, name: str, operand: Operand) -> str:
        if self._precision is Precision.FLOAT:
            matrix = self._weights[f"{name}.int8"] * self._weights[f"{name}.scale"]
            return self._op("MatMul", operand.values, self.graph.weight(name, matrix))
        matrix_name, scales = self._weight(f"{name}.int8"), self._weight(f"{name}.scale")
        if self._precision is Precision.BY_TENSOR:
            return self._op("com.microsoft.DynamicQuantizeMatMul", operand.values, matrix_name, scales)
        # The operator could apply the rows' peaks too, but would round differently when there is only one row.
        step, zero = self._grid(operand.is_signed)
        return self._op("com.microsoft.MatMulIntegerToFloat", operand.values, matrix_name, step, scales, zero)

    def _grid(self, is_signed: bool) -> tuple[str, str]:
        """The step and the zero point of bytes that stand for values up to 1."""
        zero = 128 * is_signed
        return self._constant(1 / (255 - zero)), self._constant(zero, np.uint8)

    def _peaks(self, states: str) -> str:
        return self._op("ReduceMax", states, self._constant([2], np.int64))

    def _activated(self, states: str) -> str:
        if self.shape.activation in ("silu", "swish"):
            return self._op("Mul", states, self._op("Sigmoid", states))
        operators = {"relu": "Relu", "gelu": "com.microsoft.Gelu", "gelu_new": "com.microsoft.FastGelu"}
        return self._op(operators[self.shape.activation], states)

    def _weight(self, name: str) -> str:
        return self.graph.weight(name, self._weights[name])
