"""One call of a Transformer's graphs: the inputs of several segments are joined, and the outputs dealt out again."""

from collections.abc import Sequence
from itertools import accumulate, chain
from typing import NamedTuple

import numpy as np

from redraft.core.arrays import Floats
from redraft.core.options import Device
from redraft.models.folder import Weights
from redraft.models.seq2seq.graph_layers import Layers, Precision
from redraft.models.seq2seq.graphs import build_decoder, build_encoder
from redraft.models.seq2seq.shape import TransformerConfig
from redraft.models.sessions import open_session

# Keys and values, layer by layer.
Cache = Sequence[Floats]


class Reading(NamedTuple):
    """One segment's share of a call of the decoder.

    It wants the output layer for some rows, which it counts through its new `states` and then the `known` ones.
    """

    states: Floats
    bias: Floats
    memory: Cache
    past: Cache
    wanted: Sequence[int] = ()
    known: Sequence[Floats] = ()


class Decoded(NamedTuple):
    """The output layer's `products` still lack their rows' `peaks`. `queries` are those to the memory, by layer."""

    states: Floats
    products: Floats
    peaks: Floats
    queries: Sequence[Floats]
    present: Cache


def zero_cache(shape: TransformerConfig, length: int) -> Cache:
    return [np.zeros((1, shape.heads, length, shape.head_width), np.float32)] * (2 * shape.decoder_layers)


class Calls:
    """Each runs on `threads`. The decoder takes up to `batch` segments."""

    def __init__(
        self, shape: TransformerConfig, weights: Weights, device: Device, int8: bool, threads: int, batch: int
    ) -> None:
        precisions = (Precision.BY_TENSOR, Precision.BY_ROW) if int8 else (Precision.FLOAT,) * 2
        encoder, decoder = (Layers(shape, weights, precision) for precision in precisions)
        self._memory, self._names = build_encoder(encoder), build_decoder(decoder, batch)
        self._encoder, self._decoder = (open_session(one.graph, device, threads) for one in (encoder, decoder))
        # Even in a slot that nobody uses, attention needs a query and a key.
        states, bias = np.ones((1, shape.width), np.float32), np.zeros((1, shape.heads, 1, 1), np.float32)
        self._idle = Reading(states, bias, zero_cache(shape, 1), zero_cache(shape, 0))

    def encode(self, inputs: dict[str, Floats]) -> Cache:
        memory: Cache = self._encoder.run(self._memory, inputs)
        return memory

    def decode(self, readings: Sequence[Reading]) -> list[Decoded]:
        names, idle = self._names, self._idle
        filled = [one if len(one.states) else idle for one in readings] + [idle] * (len(names.slots) - len(readings))
        counts = [len(one.states) for one in filled]
        rows = _ranges(counts + [len(one.known) for one in readings])
        new = [span[: len(one.states)] for span, one in zip(rows, readings, strict=False)]
        own_rows = map(list, map(chain, new, rows[len(filled) :]))
        wanted = [own[row] for one, own in zip(readings, own_rows, strict=True) for row in one.wanted]
        inputs = {
            "states": np.concatenate([one.states for one in filled])[None],
            "counts": np.array(counts, np.int64),
            "known": np.vstack([idle.states[:0], *(row for one in readings for row in one.known)])[None],
            "wanted": np.array(wanted, np.int64),
        }
        for slot, one in zip(names.slots, filled, strict=True):
            inputs.update(zip([slot.bias, *slot.memory, *slot.past], [one.bias, *one.memory, *one.past], strict=True))

        shared = [names.states, names.products, names.peaks, *names.queries]
        presents = [name for slot in names.slots[: len(readings)] for name in slot.present]
        outputs = self._decoder.run([*shared, *presents], inputs)
        states, products, peaks, *queries = (output[0] for output in outputs[: len(shared)])

        decoded, caches = [], iter(outputs[len(shared) :])
        for one, own, asked in zip(readings, new, _ranges([len(one.wanted) for one in readings]), strict=True):
            read, scored = slice(own.start, own.stop), slice(asked.start, asked.stop)
            present = [next(caches) for _ in one.past]
            own_queries = [layer[read] for layer in queries]
            decoded.append(
                Decoded(states[read], products[scored], peaks[scored], own_queries, present if own else one.past)
            )
        return decoded


def _ranges(lengths: Sequence[int]) -> list[range]:
    return [range(stop - length, stop) for length, stop in zip(lengths, accumulate(lengths), strict=True)]
