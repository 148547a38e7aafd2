"""A Transformer run by ONNX Runtime."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

import numpy as np

from redraft.core.arrays import Floats
from redraft.core.options import Device
from redraft.core.ports import Hint
from redraft.models.seq2seq.calls import Cache, Decoded, DecoderRequest
from redraft.models.seq2seq.engine import Engine
from redraft.models.seq2seq.protocols import Alignment, Choices, Pieces, ScorerState
from redraft.models.seq2seq.scoring_model import ScoringModel

_MASKED = np.float32(-1e9)
# Attention on reading a piece knows its meaning. Attention on predicting it knows its place, even for an odd word.
_PREDICTING_SHARE = 0.35


class OnnxModel(ScoringModel):
    """A `Model`. The int8 operators exist only for the CPU."""

    def __init__(self, folder: Path, device: Device = Device.CPU, int8: bool = True) -> None:
        super().__init__(folder)
        self.engine = Engine(folder, self.config, device, int8 and device is Device.CPU)
        self.translator = self if self.config.aligns else None

    def expect_many(self) -> None:
        self.engine.expect_many()

    def _new_state(self, source: str, hints: Sequence[Hint], draft: str | None) -> "PrefixTree":
        memory = self.engine.encode(self.prompt(source, hints, draft))
        terms = tuple(piece for hint in hints for piece in self.tokenizer.encode(hint.target))
        return PrefixTree(self.engine, memory, self.tokenizer.start, terms)

    def align(self, source: str, draft: str) -> Alignment:
        prompt, shape = self.prompt(source), self.engine.shape
        memory = self.engine.encode(prompt)
        decoded = PrefixTree(self.engine, memory, self.tokenizer.start).read([self.tokenizer.encode(draft)], ())
        of_head = partial(self.engine.attention, decoded, memory)
        on_reading = of_head(shape.alignment_layer, shape.alignment_head)
        on_predicting = np.mean([of_head(layer, head) for layer, head in shape.next_word_heads], axis=0)
        attention = (1 - _PREDICTING_SHARE) * on_reading[1:] + _PREDICTING_SHARE * on_predicting[:-1]
        columns = {index: span for index, span in enumerate(prompt.spans) if span}
        return Alignment(list(columns.values()), self.tokenizer.spans(draft), attention[:, list(columns)])


class PrefixTree(ScorerState):
    """The decoder's state for one input. Prefixes share their common start, and all new pieces go in one call."""

    def __init__(self, engine: Engine, memory: Cache, start: int, terms: Pieces = ()) -> None:
        self._engine, self._memory, self._start, self._terms = engine, memory, start, terms
        self._nodes: dict[Pieces, int] = {}
        self._parents: list[int] = []
        self._positions: list[int] = []
        self._masks: list[Floats] = []
        self._states: list[Floats] = []
        self._past: Cache = ()

    def next_log_probs(self, prefixes: Sequence[Pieces]) -> Floats:
        decoded = self.read(prefixes, prefixes)
        for row in self._engine.logits(decoded):
            row -= row.max()
            row -= np.log(np.exp(row).sum())
        return decoded.products

    def next_choices(self, prefixes: Sequence[Pieces], draft: Pieces) -> Choices:
        """A draft or a term with a piece beyond the shortlist is unlike the training data, and gets all pieces."""
        is_shortlisted = self._engine.are_shortlisted(draft + self._terms)
        return self._engine.choices(self.read(prefixes, prefixes, is_shortlisted), draft, is_shortlisted)

    def read(self, prefixes: Sequence[Pieces], scored: Sequence[Pieces], is_shortlisted: bool = False) -> Decoded:
        """Run the decoder over the pieces that it has not seen, and the output layer after the `scored` prefixes."""
        seen, embeddings = len(self._states), self._engine.embeddings
        pieces = [piece for prefix in prefixes for piece in self._add(prefix)]
        positions = np.array(self._positions, np.int64)
        bias = embeddings.bias("decoder", positions[seen:], positions)
        bias += self._mask(seen)
        known: list[Floats] = []
        wanted = []
        for node in map(self._nodes.__getitem__, scored):
            wanted.append(node - seen if node >= seen else len(pieces) + len(known))
            known += self._states[node : node + 1]
        states = embeddings.states(pieces, positions[seen:])
        request = DecoderRequest(states, bias, self._memory, self._past, wanted, known, is_shortlisted)
        decoded = self._engine.decode(request)
        self._past = decoded.present
        self._states.extend(decoded.states)
        return decoded

    def _add(self, prefix: Pieces) -> list[int]:
        """Add the nodes that are missing on the way to a prefix, and return their pieces."""
        first = len(prefix) + 1
        while first and prefix[: first - 1] not in self._nodes:
            first -= 1
        for length in range(first, len(prefix) + 1):
            self._parents.append(self._nodes[prefix[: length - 1]] if length else -1)
            self._nodes[prefix[:length]] = len(self._positions)
            self._positions.append(length)
        return [prefix[length - 1] if length else self._start for length in range(first, len(prefix) + 1)]

    def _mask(self, seen: int) -> Floats:
        """Each new node sees itself and what its parent sees."""
        mask = np.full((len(self._parents) - seen, len(self._parents)), _MASKED)
        for node, (row, parent) in enumerate(zip(mask, self._parents[seen:], strict=True), start=seen):
            if parent >= 0:
                row[: parent + 1] = self._masks[parent][: parent + 1]
            row[node] = 0
            self._masks.append(row)
        return mask
