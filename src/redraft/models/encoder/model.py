"""An encoder folder, loaded."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from redraft.core.arrays import Floats, dot_products
from redraft.core.errors import InputError
from redraft.core.once import once
from redraft.core.options import Device
from redraft.core.spans import Span
from redraft.models.config import CONFIG_FILE
from redraft.models.encoder.config import EncoderConfig
from redraft.models.encoder.graphs import build_lower, build_parser, build_upper
from redraft.models.encoder.pieces import Pieces, PieceSplitter
from redraft.models.folder import read_weights
from redraft.models.scheduling import on_free_core
from redraft.models.seq2seq.graph_layers import Layers, Precision
from redraft.models.sessions import open_session

BUNDLED_ENCODER = Path(__file__).parent / "bundled"
# The pretrained encoder learnt to put the translations among these languages near each other.
ALIGNED_LANGUAGES = frozenset(
    "ar bg ca cs da de el en es et fa fi fr gl gu he hi hr hu hy id it ja ka ko ku lt lv mk mn mr ms my nb nl pl pt ro "
    "ru sk sl sq sr sv th tr uk ur vi zh".split()
)

# More than there are segments in hand at once, each with its source, its draft and a few repairs.
_REMEMBERED = 256


@dataclass(frozen=True, slots=True)
class Encoded:
    """A text's pieces, and the lower layers' state for each: [pieces, width]."""

    pieces: Pieces
    states: Floats

    def overlaps(self, spans: Sequence[Span]) -> NDArray[np.int64]:
        """How many characters each span shares with each piece: [spans, pieces]."""
        starts, ends = np.array(spans, np.int64).reshape(-1, 2).T[:, :, None]
        shared: NDArray[np.int64] = np.minimum(ends, self.pieces.ends) - np.maximum(starts, self.pieces.starts)
        return np.maximum(shared, 0)

    def vectors(self, spans: Sequence[Span]) -> Floats:
        """The mean state of the pieces in each span: [spans, width]."""
        inside = (self.overlaps(spans) > 0).astype(np.float32)
        vectors: Floats = dot_products(inside, self.states.T) / np.maximum(inside.sum(axis=1, keepdims=True), 1)
        return vectors


class Encoder:
    """Each part is read when it is first needed."""

    def __init__(self, folder: Path, device: Device = Device.CPU, int8: bool = True) -> None:
        self.folder, self.config, self._device = folder, EncoderConfig.read(folder), device
        self._precision = Precision.BY_TENSOR if int8 and device is Device.CPU else Precision.FLOAT
        self._splitter = once(partial(PieceSplitter, folder))
        self._embedding = once(partial(read_weights, folder, "embedding"))
        self._sessions = {stack: once(partial(self._open, stack)) for stack in ("lower", "parser", "upper")}
        self.encode = lru_cache(maxsize=_REMEMBERED)(self._encode)

    def load_all(self) -> None:
        for load in (self._splitter, self._embedding, *self._sessions.values()):
            load()

    def _encode(self, text: str) -> Encoded:
        pieces, states = self._embedded(text)
        (states,) = self.run("lower", states=states + self._embedding()["positions"][: len(states)])
        return Encoded(pieces, states)

    def _embedded(self, text: str) -> tuple[Pieces, Floats]:
        embedding = self._embedding()
        pieces = self._splitter().split(text, most=len(embedding["positions"]))
        return pieces, embedding["pieces.int8"][pieces.numbers] * embedding["pieces.scale"][pieces.numbers, None]

    def rough_meaning(self, word: str) -> Floats:
        """A vector of length 1 from the embeddings alone, without a pass through the layers."""
        pieces, vectors = self._embedded(word)
        return unit_length((pieces.ends - pieces.starts).astype(np.float32) @ vectors)

    def meaning(self, text: str) -> Floats:
        """A vector of length 1, which is near those of the text's translations."""
        (states,) = self.run("upper", states=self.encode(text).states)
        return unit_length(states.mean(axis=0))

    def run(self, stack: str, **inputs: Floats) -> list[Floats]:
        def call() -> list[Floats]:
            session, outputs = self._sessions[stack]()
            return [rows[0] for rows in session.run(outputs, {name: rows[None] for name, rows in inputs.items()})]

        return on_free_core(call)

    def _open(self, stack: str) -> tuple[Any, list[str]]:
        config = self.config
        build, count = {
            "lower": (build_lower, config.lower_layers),
            "upper": (build_upper, config.upper_layers),
            "parser": (build_parser, config.parser_layers),
        }[stack]
        layers = Layers(config.layer_shape, read_weights(self.folder, stack), self._precision)
        try:
            outputs = build(layers, count)
        except KeyError as error:
            raise InputError(self.folder / CONFIG_FILE, f"does not fit the weights, which lack {error}") from error
        return open_session(layers.graph, self._device, threads=1), outputs


def unit_length(vectors: Floats) -> Floats:
    scaled: Floats = vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-9)
    return scaled
