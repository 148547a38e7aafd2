"""A Transformer run by ONNX Runtime."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from redraft.decoding.protocols import Alignment, Floats, Hint, Model, Pieces
from redraft.runtime.graphs import Graphs
from redraft.runtime.scoring_model import ScoringModel

_MASKED = np.float32(-1e9)
# Attention on reading a piece knows its meaning. Attention on predicting it knows its place, even for an odd word.
_PREDICTING_SHARE = 0.35


class OnnxModel(ScoringModel):
    """A `Model`, or the network of a Levenshtein Transformer."""

    def __init__(self, folder: Path) -> None:
        super().__init__(folder)
        self.graphs = Graphs(folder)

    @property
    def aligner(self) -> Model | None:
        return self if self.config.aligns else None

    def _new_state(self, source: str, hints: Sequence[Hint], draft: str | None) -> "PrefixTree":
        return PrefixTree(self.graphs, self.graphs.memory(self.prompt(source, hints, draft)), self.tokenizer.start)

    def align(self, source: str, draft: str) -> Alignment:
        prompt = self.prompt(source)
        on_reading, on_predicting = self._new_state(source, (), None).read([self.tokenizer.encode(draft)])
        attention = (1 - _PREDICTING_SHARE) * on_reading[1:] + _PREDICTING_SHARE * on_predicting[:-1]
        columns = {index: span for index, span in enumerate(prompt.spans) if span}
        return Alignment(list(columns.values()), self.tokenizer.spans(draft), attention[:, list(columns)])


class PrefixTree:
    """The decoder's state for one input. Prefixes share their common start, and all new pieces go in one call."""

    def __init__(self, graphs: Graphs, memory: Floats, start: int) -> None:
        self._graphs, self._memory, self._start = graphs, memory, start
        self._nodes: dict[tuple[int, int], int] = {}
        self._paths: list[list[int]] = []
        self._states: list[Floats] = []
        self._past = memory[..., :0, :]

    def next_log_probs(self, prefixes: Sequence[Pieces]) -> Floats:
        self.read(prefixes)
        return self._graphs.log_probs(np.stack([self._states[self._walk(prefix, [])] for prefix in prefixes]))

    def read(self, prefixes: Sequence[Pieces]) -> Floats:
        """Run the decoder over the pieces that it has not seen, and return their attention, of both kinds."""
        seen = len(self._paths)
        pieces: list[int] = []
        for prefix in prefixes:
            self._walk(prefix, pieces)
        if not pieces:
            return np.empty((2, 0, self._memory.shape[-2]), dtype=np.float32)
        mask = np.full((len(pieces), len(self._paths)), _MASKED)
        for row, path in enumerate(self._paths[seen:]):
            mask[row, path] = 0
        positions = np.array([len(path) - 1 for path in self._paths], dtype=np.int64)
        inputs = {
            "pieces": np.array(pieces, dtype=np.int64),
            "positions": positions[seen:],
            "key_positions": positions,
            "mask": mask,
            "memory": self._memory,
            "past": self._past,
        }
        states, self._past, attention = self._graphs.decoder.run(None, inputs)
        self._states.extend(states)
        return np.asarray(attention)

    def _walk(self, prefix: Pieces, new_pieces: list[int]) -> int:
        """The node of a prefix. Nodes that are missing on the way are added, and their pieces noted."""
        node = -1
        for piece in (self._start, *prefix):
            parent, node = node, self._nodes.setdefault((node, piece), len(self._paths))
            if node == len(self._paths):
                self._paths.append([*(self._paths[parent] if parent >= 0 else ()), node])
                new_pieces.append(piece)
        return node
