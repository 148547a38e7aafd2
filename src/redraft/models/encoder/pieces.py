"""Text as the encoder's pieces, each with its place in the text."""

import re
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from sentencepiece import SentencePieceProcessor

from redraft.core.errors import InputError
from redraft.core.stand_ins import BLOCK_BREAK, PLACEHOLDER

PIECES_FILE = "tokenizer.model"

# To the network, a placeholder reads like an unknown name, and the end of a block like that of a sentence.
_READ_AS = str.maketrans({PLACEHOLDER: "X", BLOCK_BREAK: "."})
_CHUNK = re.compile(r"\S+")


class Pieces(NamedTuple):
    """A row for each piece: its number, and where it starts and ends. The two that frame the text have no length."""

    numbers: NDArray[np.int64]
    starts: NDArray[np.int64]
    ends: NDArray[np.int64]


class PieceSplitter:
    def __init__(self, folder: Path) -> None:
        try:
            self._processor = SentencePieceProcessor(model_proto=(folder / PIECES_FILE).read_bytes() or b"empty")
        except (OSError, RuntimeError) as error:
            raise InputError(folder / PIECES_FILE, "is missing, or is not a SentencePiece model") from error
        self._first, self._last = (self._processor.bos_id(), 0, 0), (self._processor.eos_id(), 0, 0)
        self._split_chunk = lru_cache(maxsize=50_000)(self._split_chunk_anew)

    def split(self, text: str, most: int) -> Pieces:
        """At most `most` pieces, with the two that frame them."""
        rows = [self._first]
        for chunk in _CHUNK.finditer(text.translate(_READ_AS)):
            offset = chunk.start()
            rows += [(number, offset + start, offset + end) for number, start, end in self._split_chunk(chunk[0])]
        return Pieces(*np.array([*rows[: most - 1], self._last], np.int64).T)

    def _split_chunk_anew(self, chunk: str) -> list[tuple[int, int, int]]:
        encoded = self._processor.encode(chunk.encode(errors="replace").decode(), return_type="offset_mapping")
        return [(number, *span) for number, span in zip(encoded["ids"], encoded["offsets"], strict=True)]
