"""The layers of `networks/layers.py` as ONNX operators, over weights that have their PyTorch names.

The states of all segments in a batch are the rows of one matrix. No row's result depends on another segment's rows.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from redraft.networks.config import TransformerConfig
from redraft.runtime.folder import Weights
from redraft.runtime.onnx_format import Graph

_ZERO_POINT = 128
_LEAST_PEAK = 1e-12


class Operand(NamedTuple):
    """The left side of a matrix product. In int8, `values - zero_point` is to be multiplied by each row's `scales`."""

    values: str
    scales: str = ""
    zero_point: str = ""


class Layers:
    """With `int8` off, the same weights are multiplied in float32."""

    def __init__(self, shape: TransformerConfig, weights: Weights, int8: bool) -> None:
        self.graph, self.shape, self._weights, self._int8 = Graph(), shape, weights, int8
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
        """ONNX Runtime's own dynamic quantisation has one scale for all rows, and so would mix the segments."""
        if not self._int8:
            return Operand(states)
        scales = self._scales(self._op("Abs", states), _ZERO_POINT - 1)
        zero_point = self._constant(_ZERO_POINT, np.uint8)
        values = self._op("QuantizeLinear", self._op("Div", states, scales), self._constant(1), zero_point)
        return Operand(values, scales, zero_point)

    def linear(self, name: str, operand: Operand) -> str:
        product = self._product(name, operand)
        if operand.scales:
            product = self._op("Mul", product, operand.scales)
        return self.biased(product, f"{name}.bias")

    def biased(self, states: str, name: str) -> str:
        return self._op("Add", states, self._weight(name)) if name in self._weights else states

    def feed_forward(self, name: str, operand: Operand) -> str:
        shape = self.shape
        if self._int8 and (shape.layout, shape.activation, shape.gated) == ("t5", "relu", False):
            # Without a zero point, quantising clips what is negative. That spares all other passes over the wide rows.
            inner = self._product(f"{name}.up", operand)
            scales = self._scales(inner, 255)
            values = self._op("QuantizeLinear", inner, self._reshaped(scales, -1), axis=0)
            return self.linear(f"{name}.down", Operand(values, self._op("Mul", scales, operand.scales)))
        inner = self._activated(self.linear(f"{name}.up", operand))
        if shape.gated:
            inner = self._op("Mul", inner, self.linear(f"{name}.gate", operand))
        return self.linear(f"{name}.down", self.operand(inner))

    def heads(self, name: str, operand: Operand) -> str:
        """A projection, by head."""
        split = self._reshaped(self.linear(name, operand), -1, self.shape.heads, self.shape.head_width)
        return self._op("Transpose", split, perm=[1, 0, 2])

    def attention(self, queries: str, keys: str, values: str, bias: str | None) -> tuple[str, str]:
        """One segment's contexts and weights, by head."""
        scale = 1.0 if self.shape.layout == "t5" else self.shape.head_width**-0.5
        scores = self._op("com.microsoft.FusedMatMul", queries, keys, transB=1, alpha=scale)
        weights = self._op("Softmax", self._op("Add", scores, bias) if bias else scores)
        return self._op("MatMul", weights, values), weights

    def joined(self, name: str, contexts: Sequence[str]) -> str:
        """The output of an attention layer, from the contexts of all segments."""
        by_head = self._op("Concat", *contexts, axis=1) if len(contexts) > 1 else contexts[0]
        by_row = self._op("Transpose", by_head, perm=[1, 0, 2])
        return self.linear(name, self.operand(self._reshaped(by_row, -1, self.shape.heads * self.shape.head_width)))

    def _product(self, name: str, operand: Operand) -> str:
        if not self._int8:
            matrix = np.multiply(self._weights[f"{name}.int8"], self._weights[f"{name}.scale"])
            return self._op("MatMul", operand.values, self.graph.weight(name, matrix))
        # The operator could apply the rows' scales too, but would round differently when there is only one row.
        inputs = operand.values, self._weight(f"{name}.int8"), self._constant(1), self._weight(f"{name}.scale")
        return self._op("com.microsoft.MatMulIntegerToFloat", *inputs, operand.zero_point)

    def _scales(self, states: str, largest: int) -> str:
        peaks = self._op("ReduceMax", states, self._constant([1], np.int64))
        return self._op("Mul", self._op("Clip", peaks, self._constant(_LEAST_PEAK)), self._constant(1 / largest))

    def _activated(self, states: str) -> str:
        if self.shape.activation in ("silu", "swish"):
            return self._op("Mul", states, self._op("Sigmoid", states))
        operators = {"relu": "Relu", "gelu": "com.microsoft.Gelu", "gelu_new": "com.microsoft.FastGelu"}
        return self._op(operators[self.shape.activation], states)

    def _reshaped(self, states: str, *lengths: int) -> str:
        return self._op("Reshape", states, self._constant(lengths, np.int64))

    def _weight(self, name: str) -> str:
        return self.graph.weight(name, self._weights[name])
