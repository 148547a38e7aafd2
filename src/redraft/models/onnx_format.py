"""Writing an ONNX graph. The `onnx` package does it too, but importing it would take longer than loading a model."""

import struct
from itertools import count
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

_IR_VERSION = 8
_OPSETS = {"": 18, "com.microsoft": 1}
_TYPES = {"float32": 1, "uint8": 2, "int8": 3, "int64": 7}


class Graph:
    """Values are known by their names. The numbers in this file are those of the fields in onnx.proto."""

    def __init__(self) -> None:
        self.weights: dict[str, NDArray[Any]] = {}
        self._fields: list[bytes] = []
        self._constants: dict[bytes, str] = {}
        self._names = map("v{}".format, count())

    def input(self, name: str, dtype: DTypeLike = np.float32, default: NDArray[Any] | None = None) -> str:
        self._fields.append(_field(11, _value(name, dtype)))
        if default is not None:
            self._fields.append(_field(5, _field(8, name) + _filled_tensor(default.astype(dtype))))
        return name

    def output(self, name: str) -> str:
        self._fields.append(_field(12, _value(name, np.float32)))
        return name

    def constant(self, values: ArrayLike, dtype: DTypeLike = np.float32) -> str:
        tensor = _filled_tensor(np.array(values, dtype))
        if tensor not in self._constants:
            name = self._constants[tensor] = next(self._names)
            self._fields.append(_field(5, _field(8, name) + tensor))
        return self._constants[tensor]

    def weight(self, name: str, array: NDArray[Any]) -> str:
        """The graph only refers to it. Whoever runs the graph hands in `weights`."""
        if name not in self.weights:
            self.weights[name] = array
            outside = _field(13, _field(1, "location") + _field(2, "weights")) + _field(14, 1)
            self._fields.append(_field(5, _field(8, name) + _tensor(array) + outside))
        return name

    def op(self, operator: str, *inputs: str, **attributes: float | list[int]) -> str:
        return self.ops(operator, inputs, 1, **attributes)[0]

    def ops(
        self, operator: str, inputs: tuple[str, ...], outputs: int, /, **attributes: float | list[int]
    ) -> list[str]:
        """An operator of ONNX Runtime's own is named with its domain: `com.microsoft.Gelu`."""
        domain, _, operator = operator.rpartition(".")
        names = [next(self._names) for _ in range(outputs)]
        node = [*(_field(1, name) for name in inputs), *(_field(2, name) for name in names)]
        node += [_field(5, _field(1, name) + _attribute(value)) for name, value in attributes.items()]
        self._fields.append(_field(1, b"".join([*node, _field(4, operator), _field(7, domain)])))
        return names

    def model(self) -> bytes:
        opsets = (_field(8, _field(1, domain) + _field(2, version)) for domain, version in _OPSETS.items())
        return b"".join([_field(1, _IR_VERSION), *opsets, _field(7, b"".join([_field(2, "redraft"), *self._fields]))])


def _value(name: str, dtype: DTypeLike) -> bytes:
    return _field(1, name) + _field(2, _field(1, _field(1, _TYPES[np.dtype(dtype).name])))


def _tensor(array: NDArray[Any]) -> bytes:
    return b"".join(_field(1, length) for length in array.shape) + _field(2, _TYPES[array.dtype.name])


def _filled_tensor(array: NDArray[Any]) -> bytes:
    return _tensor(array) + _field(9, array.astype(array.dtype.newbyteorder("<")).tobytes())


def _attribute(value: float | list[int]) -> bytes:
    match value:
        case int():
            return _field(20, 2) + _field(3, value)
        case list():
            return _field(20, 7) + b"".join(_field(8, one) for one in value)
        case _:
            return _field(20, 1) + _varint(2 << 3 | 5) + struct.pack("<f", value)


def _field(number: int, value: int | str | bytes) -> bytes:
    """In the wire format of Protocol Buffers."""
    if isinstance(value, int):
        return _varint(number << 3) + _varint(value % 2**64)
    content = value.encode() if isinstance(value, str) else value
    return _varint(number << 3 | 2) + _varint(len(content)) + content


def _varint(number: int) -> bytes:
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + _varint(number >> 7)
