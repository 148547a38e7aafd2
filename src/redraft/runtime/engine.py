"""Running a Transformer: on all cores for a segment that is alone, and in batches on one core each for many."""

import threading
from collections.abc import Sequence
from itertools import accumulate, chain
from pathlib import Path
from typing import NamedTuple

import numpy as np

from redraft.decoding.protocols import Floats
from redraft.errors import InputError
from redraft.networks.config import TransformerConfig
from redraft.runtime.config import CONFIG_FILE, ModelConfig
from redraft.runtime.embeddings import Embeddings
from redraft.runtime.folder import WEIGHT_PARTS, read_weights
from redraft.runtime.graph_layers import Layers, Precision
from redraft.runtime.graphs import build_decoder, build_encoder
from redraft.runtime.prompts import Prompt
from redraft.runtime.scheduling import BATCH, Batcher, in_background, is_crowded, model_cores
from redraft.runtime.sessions import open_session
from redraft.segment import Device, Factor

# Keys and values, layer by layer.
Cache = Sequence[Floats]


class Step(NamedTuple):
    """One segment's call of the decoder. It wants the logits of some rows among its `states`, then the `known` ones."""

    states: Floats
    bias: Floats
    memory: Cache
    past: Cache
    wanted: Sequence[int] = ()
    known: Sequence[Floats] = ()


class Decoded(NamedTuple):
    """`queries` are those to the memory, layer by layer."""

    states: Floats
    logits: Floats
    present: Cache
    queries: Sequence[Floats]


class Engine:
    def __init__(self, folder: Path, config: ModelConfig, device: Device, int8: bool) -> None:
        self.weights = {name: array for part in WEIGHT_PARTS for name, array in read_weights(folder, part).items()}
        self.device, self.int8 = device, int8
        try:
            self.shape = shape = TransformerConfig(**config.network)
            self.embeddings = Embeddings(shape, self.weights)
            self._check_shape()
        except (TypeError, LookupError, ValueError) as error:
            raise InputError(folder / CONFIG_FILE, "its 'network' does not fit the weights") from error
        self.no_past = [np.empty((1, shape.heads, 0, shape.head_width), np.float32)] * (2 * shape.decoder_layers)
        self._opened: dict[int, _Sessions] = {}
        self._opening = threading.Lock()
        self._encoder: Batcher[dict[str, Floats], Cache] = Batcher(lambda one: self._sessions(1, BATCH).encode(one), 1)
        self._decoder: Batcher[Step, Decoded] = Batcher(lambda steps: self._sessions(1, BATCH).decode(steps), BATCH)

    def encode(self, prompt: Prompt) -> Cache:
        """What the decoder attends to."""
        parts = {"encoder": (prompt.pieces, prompt.factors)}
        if self.shape.draft_encoder:
            parts["encoder_draft"] = prompt.draft, (Factor.DRAFT,) * len(prompt.draft)
        inputs = {}
        for name, (pieces, factors) in parts.items():
            positions = np.arange(len(pieces))
            inputs[name] = self.embeddings.states(pieces, positions, factors)[None]
            inputs[f"{name}_bias"] = self.embeddings.bias(name, positions, positions)
        return self._encoder(inputs) if is_crowded() else self._sessions(model_cores(), 1).encode([inputs])[0]

    def decode(self, step: Step) -> Decoded:
        return self._decoder(step) if is_crowded() else self._sessions(model_cores(), 1).decode([step])[0]

    def expect_many(self) -> None:
        """Get ready on a free core, while the first segments wait for their word lists."""
        in_background(lambda: self._sessions(1, BATCH))

    def attention(self, decoded: Decoded, memory: Cache, layer: int, head: int) -> Floats:
        """Of each new piece to the prompt. The graph's fused operators do not give it out."""
        queries = decoded.queries[layer].reshape(-1, self.shape.heads, self.shape.head_width)[:, head]
        scores = np.einsum("qd,kd->qk", queries, memory[2 * layer][0, head]) * self.shape.attention_scale
        weights = np.exp(scores - scores.max(axis=1, keepdims=True))
        shares: Floats = weights / weights.sum(axis=1, keepdims=True)
        return shares

    def _check_shape(self) -> None:
        shape = self.shape
        for stack, layers in (("encoder", shape.encoder_layers), ("decoder", shape.decoder_layers)):
            query = self.weights[f"{stack}_layers.{layers - 1}.attention.query.int8"]
            query.reshape(shape.width, shape.heads, shape.head_width)

    def _sessions(self, threads: int, batch: int) -> "_Sessions":
        """Each kind holds a copy of the weights, and so is opened only when it is needed."""
        with self._opening:
            if batch not in self._opened:
                self._opened[batch] = _Sessions(self, threads, batch)
            return self._opened[batch]


class _Sessions:
    def __init__(self, engine: Engine, threads: int, batch: int) -> None:
        precisions = (Precision.BY_TENSOR, Precision.BY_ROW) if engine.int8 else (Precision.FLOAT,) * 2
        encoder, decoder = (Layers(engine.shape, engine.weights, precision) for precision in precisions)
        self._memory, self._names = build_encoder(encoder), build_decoder(decoder, batch)
        self._encoder, self._decoder = (open_session(one.graph, engine.device, threads) for one in (encoder, decoder))
        # Attention needs at least one query and one key.
        shape = engine.shape
        memory = [np.zeros((1, shape.heads, 1, shape.head_width), np.float32)] * len(engine.no_past)
        states, bias = np.ones((1, shape.width), np.float32), np.zeros((1, shape.heads, 1, 1), np.float32)
        self._idle = Step(states, bias, memory, engine.no_past)

    def encode(self, batch: Sequence[dict[str, Floats]]) -> list[Cache]:
        return [self._encoder.run(self._memory, inputs) for inputs in batch]

    def decode(self, steps: Sequence[Step]) -> list[Decoded]:
        names, idle = self._names, self._idle
        filled = [step if len(step.states) else idle for step in steps] + [idle] * (len(names.slots) - len(steps))
        counts = [len(step.states) for step in filled]
        rows = _ranges(counts + [len(step.known) for step in steps])
        new, known = [span[: len(step.states)] for span, step in zip(rows, steps, strict=False)], rows[len(filled) :]
        own_rows = map(list, map(chain, new, known))
        wanted = [own[row] for step, own in zip(steps, own_rows, strict=True) for row in step.wanted]
        inputs = {
            "states": np.concatenate([step.states for step in filled])[None],
            "counts": np.array(counts, np.int64),
            "known": np.vstack([idle.states[:0], *(row for step in steps for row in step.known)])[None],
            "wanted": np.array(wanted, np.int64),
        }
        for slot, step in zip(names.slots, filled, strict=True):
            inputs.update(
                zip([slot.bias, *slot.memory, *slot.past], [step.bias, *step.memory, *step.past], strict=True)
            )
        presents = [name for slot in names.slots[: len(steps)] for name in slot.present]
        states, logits, *others = self._decoder.run([names.states, names.logits, *names.queries, *presents], inputs)
        queries, *caches = (
            others[at.start : at.stop] for at in _ranges([len(names.queries), *(len(step.past) for step in steps)])
        )
        answers = _ranges([len(step.wanted) for step in steps])
        return [
            Decoded(
                _rows(states, own),
                _rows(logits, asked),
                cache if own else step.past,
                [_rows(one, own) for one in queries],
            )
            for step, own, asked, cache in zip(steps, new, answers, caches, strict=True)
        ]


def _rows(output: Floats, rows: range) -> Floats:
    return output[0, rows.start : rows.stop]


def _ranges(lengths: Sequence[int]) -> list[range]:
    return [range(stop - length, stop) for length, stop in zip(lengths, accumulate(lengths), strict=True)]
