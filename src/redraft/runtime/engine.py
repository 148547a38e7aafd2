"""Running a Transformer: on all cores for a segment that is alone, and in batches on one core each for many."""

from collections.abc import Sequence
from functools import cached_property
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
from redraft.runtime.graph_layers import Layers
from redraft.runtime.graphs import build_decoder, build_encoder
from redraft.runtime.prompts import Prompt
from redraft.runtime.scheduling import BATCH, Batcher, is_crowded, model_cores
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
    wants_attention: bool = False


class Decoded(NamedTuple):
    """`attention` is that to the memory: by layer, head, new piece and piece of the prompt."""

    states: Floats
    logits: Floats
    present: Cache
    attention: Sequence[Floats]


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
        self.no_past = [np.empty((shape.heads, 0, shape.head_width), np.float32)] * (2 * shape.decoder_layers)

    def encode(self, prompt: Prompt) -> Cache:
        """What the decoder attends to."""
        parts = {"encoder": (prompt.pieces, prompt.factors)}
        if self.shape.draft_encoder:
            parts["encoder_draft"] = prompt.draft, (Factor.DRAFT,) * len(prompt.draft)
        inputs = {}
        for name, (pieces, factors) in parts.items():
            positions = np.arange(len(pieces))
            inputs[name] = self.embeddings.states(pieces, positions, factors)
            inputs[f"{name}_bias"] = self.embeddings.bias(name, positions, positions)
        return self._shared[0](inputs) if is_crowded() else self._alone.encode([inputs])[0]

    def decode(self, step: Step) -> Decoded:
        return self._shared[1](step) if is_crowded() else self._alone.decode([step])[0]

    def _check_shape(self) -> None:
        shape = self.shape
        for stack, layers in (("encoder", shape.encoder_layers), ("decoder", shape.decoder_layers)):
            query = self.weights[f"{stack}_layers.{layers - 1}.attention.query.int8"]
            query.reshape(shape.width, shape.heads, shape.head_width)

    @cached_property
    def _alone(self) -> "_Sessions":
        return _Sessions(self, model_cores(), 1)

    @cached_property
    def _shared(self) -> tuple[Batcher[dict[str, Floats], Cache], Batcher[Step, Decoded]]:
        sessions = _Sessions(self, 1, BATCH)
        return Batcher(sessions.encode, 1), Batcher(sessions.decode, BATCH)


class _Sessions:
    def __init__(self, engine: Engine, threads: int, batch: int) -> None:
        encoder, decoder = (Layers(engine.shape, engine.weights, engine.int8) for _ in range(2))
        self._memory = build_encoder(encoder)
        self._states, self._logits, self._slots = build_decoder(decoder, batch)
        self._encoder, self._decoder = (open_session(one.graph, engine.device, threads) for one in (encoder, decoder))
        no_states, no_bias = np.empty((0, engine.shape.width), np.float32), np.empty((1, 0, 0), np.float32)
        self._idle = Step(no_states, no_bias, engine.no_past, engine.no_past)

    def encode(self, batch: Sequence[dict[str, Floats]]) -> list[Cache]:
        return [self._encoder.run(self._memory, inputs) for inputs in batch]

    def decode(self, steps: Sequence[Step]) -> list[Decoded]:
        filled = [*steps, *[self._idle] * (len(self._slots) - len(steps))]
        counts = [len(step.states) for step in filled]
        rows = _ranges(counts + [len(step.known) for step in filled])
        own_rows = ([*rows[at], *rows[len(filled) + at]] for at in range(len(steps)))
        wanted = [own[row] for step, own in zip(steps, own_rows, strict=True) for row in step.wanted]
        inputs = {
            "states": np.concatenate([step.states for step in steps]),
            "counts": np.array(counts, np.int64),
            "known": np.vstack([self._idle.states, *chain.from_iterable(step.known for step in steps)]),
            "wanted": np.array(wanted, np.int64),
        }
        names = []
        for slot, step in zip(self._slots, filled, strict=True):
            inputs.update(
                zip([slot.bias, *slot.memory, *slot.past], [step.bias, *step.memory, *step.past], strict=True)
            )
            if step is not self._idle:
                names += [slot.present, slot.attention if step.wants_attention else []]
        states, logits, *others = self._decoder.run([self._states, self._logits, *chain(*names)], inputs)
        lists = [others[span.start : span.stop] for span in _ranges(list(map(len, names)))]
        answers = _ranges([len(step.wanted) for step in steps])
        return [
            Decoded(states[rows[at].start : rows[at].stop], logits[own.start : own.stop], *lists[2 * at : 2 * at + 2])
            for at, own in enumerate(answers)
        ]


def _ranges(lengths: Sequence[int]) -> list[range]:
    return [range(stop - length, stop) for length, stop in zip(lengths, accumulate(lengths), strict=True)]
