"""One call of a Transformer's graphs: the inputs of several segments are joined, and the outputs dealt out again."""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from redraft.core.arrays import Floats
from redraft.core.options import Device
from redraft.models.folder import Weights
from redraft.models.seq2seq.graph_layers import Layers, Precision
from redraft.models.seq2seq.graphs import OutputLayer, build_decoder, build_encoder
from redraft.models.seq2seq.shape import TransformerConfig
from redraft.models.sessions import open_session

# Keys and values, layer by layer.
Cache = Sequence[Floats]
# The name among the weights of a second output layer, with only some columns of the first.
SHORTLIST = "shortlist"


class DecoderRequest(NamedTuple):
    """One segment's share of a call of the decoder.

    It wants the output layer for some rows, which it counts through its new `states` and then the `known` ones.
    """

    states: Floats
    bias: Floats
    memory: Cache
    past: Cache = ()
    wanted: Sequence[int] = ()
    known: Sequence[Floats] = ()
    is_shortlisted: bool = False


class Decoded(NamedTuple):
    """The output layer's `products` still lack their rows' `peaks`. `queries` are those to the memory, by layer."""

    states: Floats
    products: Floats
    peaks: Floats
    queries: Sequence[Floats]
    present: Cache


class _RowsToScore(NamedTuple):
    """`shares` says for each request which output layer serves it, and which of that layer's rows are its own."""

    known: Floats
    wanted: dict[OutputLayer, list[int]]
    shares: list[tuple[OutputLayer, slice]]


class Calls:
    """Each runs on `threads`. The decoder takes up to `batch` segments."""

    def __init__(
        self, shape: TransformerConfig, weights: Weights, device: Device, int8: bool, threads: int, batch: int
    ) -> None:
        precisions = (Precision.BY_TENSOR, Precision.BY_ROW) if int8 else (Precision.FLOAT,) * 2
        encoder, decoder = (Layers(shape, weights, precision) for precision in precisions)
        self._whole_layer = shape.output_layer
        output_layers = [name for name in (self._whole_layer, SHORTLIST) if f"{name}.int8" in weights]
        self._memory, self._names = build_encoder(encoder), build_decoder(decoder, batch, output_layers)
        self._encoder, self._decoder = (open_session(one.graph, device, threads) for one in (encoder, decoder))
        # Even in a lane that nobody uses, attention needs a query.
        self._filler = np.ones((1, shape.width), np.float32)

    def encode(self, inputs: dict[str, Floats]) -> Cache:
        memory: Cache = self._encoder.run(self._memory, inputs)
        return memory

    def decode(self, requests: Sequence[DecoderRequest]) -> list[Decoded]:
        """Each request gets a lane of the graph, and a block of rows in the matrices that all lanes share."""
        names = self._names
        blocks = [request.states if len(request.states) else self._filler for request in requests]
        blocks += [self._filler] * (len(names.lanes) - len(requests))
        inputs = {"states": np.concatenate(blocks)[None], "counts": np.array(list(map(len, blocks)), np.int64)}
        starts = [0, *accumulate(map(len, blocks))]
        inputs["known"], wanted, shares = self._rows_to_score(requests, starts)
        asked = [names.states, *names.queries]
        for layer, rows in wanted.items():
            inputs[layer.wanted] = np.array(rows, np.int64)
            asked += [layer.products, layer.peaks]
        for lane, request in zip(names.lanes, requests, strict=False):
            if len(request.states):
                inputs[lane.bias] = request.bias
                inputs.update(zip(lane.memory, request.memory, strict=True))
                inputs.update(zip(lane.past, request.past, strict=False))
                asked += lane.present
        outputs = dict(zip(asked, self._decoder.run(asked, inputs), strict=True))

        answers = []
        for lane, request, start, (layer, scored) in zip(names.lanes, requests, starts, shares, strict=False):
            new = slice(start, start + len(request.states))
            products, peaks = outputs[layer.products][0, scored], outputs[layer.peaks][0, scored]
            queries = [outputs[name][0, new] for name in names.queries]
            present = [outputs[name] for name in lane.present] if len(request.states) else request.past
            answers.append(Decoded(outputs[names.states][0, new], products, peaks, queries, present))
        return answers

    def _rows_to_score(self, requests: Sequence[DecoderRequest], starts: Sequence[int]) -> _RowsToScore:
        """A request numbers only its own rows. The graph numbers the rows of all blocks, and then all known ones."""
        known: list[Floats] = []
        wanted: dict[OutputLayer, list[int]] = {layer: [] for layer in self._names.output_layers.values()}
        shares = []
        for request, start in zip(requests, starts, strict=False):
            first_known = starts[-1] + len(known)
            rows = [*range(start, start + len(request.states)), *range(first_known, first_known + len(request.known))]
            layer = self._names.output_layers[SHORTLIST if request.is_shortlisted else self._whole_layer]
            shares.append((layer, slice(len(wanted[layer]), len(wanted[layer]) + len(request.wanted))))
            wanted[layer] += [rows[number] for number in request.wanted]
            known += request.known
        return _RowsToScore(np.vstack([self._filler[:0], *known])[None], wanted, shares)
