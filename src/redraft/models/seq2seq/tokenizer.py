"""Text to pieces and back, with the place of each piece in the text."""

import re
from collections.abc import Sequence
from enum import StrEnum
from functools import cached_property, lru_cache
from pathlib import Path

import numpy as np
from sentencepiece import SentencePieceProcessor

from redraft.core.arrays import Flags
from redraft.core.errors import InputError
from redraft.core.spans import Span
from redraft.core.stand_ins import PLACEHOLDER
from redraft.core.words import CHUNK, Word

TOKENIZER_FILE = "tokenizer.model"
SOURCE_TOKENIZER_FILE = "source-tokenizer.model"

_WORD_START = "▁"
# A word's start, the end of the text, punctuation, or a character of a script that has no spaces.
_BOUNDARY = re.compile(rf"{_WORD_START}|</s>|[^\w<-]|[\u0e00-\u0e7f\u3040-\u9fff]")


class Marker(StrEnum):
    """Control pieces, which no text can spell."""

    TERM = "<term>"
    TARGET = "<target>"
    TERM_END = "</term>"
    DRAFT = "<draft>"


class Tokenizer:
    """A Marian model splits its `source` language in another way, into pieces that have the same numbers."""

    def __init__(self, model: bytes, source: "Tokenizer | None" = None) -> None:
        self.model, self.source = model, self if source is None else source
        self._processor = SentencePieceProcessor(model_proto=model)
        self._encode_chunk = lru_cache(maxsize=50_000)(self._encode_chunk_anew)
        self._decode_chunk = lru_cache(maxsize=50_000)(self.decode)
        self.start: int = self._processor.pad_id()
        self.end: int = self._processor.eos_id()
        self.unknown: int = self._processor.unk_id()

    @classmethod
    def of_folder(cls, folder: Path) -> "Tokenizer":
        source = folder / SOURCE_TOKENIZER_FILE
        return cls.read(folder / TOKENIZER_FILE, cls.read(source) if source.exists() else None)

    @classmethod
    def read(cls, path: Path, source: "Tokenizer | None" = None) -> "Tokenizer":
        try:
            return cls(path.read_bytes() or b"empty", source)
        except OSError as error:
            raise InputError(path, f"cannot be read: {error.strerror}") from error
        except RuntimeError as error:
            raise InputError(path, "is not a SentencePiece model") from error

    def files(self) -> dict[str, bytes]:
        return {TOKENIZER_FILE: self.model} | (
            {} if self.source is self else {SOURCE_TOKENIZER_FILE: self.source.model}
        )

    def __len__(self) -> int:
        return int(self._processor.get_piece_size())

    def marker(self, marker: Marker) -> int:
        return int(self._processor.piece_to_id(marker.value))

    def encode(self, text: str) -> tuple[int, ...]:
        return tuple(piece for chunk in CHUNK.findall(text) for piece in self._encode_chunk(chunk)[0])

    def spans(self, text: str) -> list[Span]:
        """Where each piece of `encode(text)` stands."""
        chunks = CHUNK.finditer(text)
        return [span.shifted(chunk.start()) for chunk in chunks for span in self._encode_chunk(chunk[0])[1]]

    def decode(self, pieces: Sequence[int]) -> str:
        return str(self._processor.decode(list(pieces)))

    def words(self, text: str) -> list[Word]:
        """Each chunk, which is what stands between two spaces, as it comes back from its pieces."""
        chunks = ((self._encode_chunk(match[0])[0], Span(*match.span())) for match in CHUNK.finditer(text))
        return [Word(self._decode_chunk(pieces), span) for pieces, span in chunks if pieces]

    @cached_property
    def boundary(self) -> Flags:
        """For each piece, whether it leaves the word before it as it is."""
        return np.array([bool(_BOUNDARY.match(name)) for name in self._names()])

    @cached_property
    def marks(self) -> Flags:
        """For each piece, whether it has neither letter nor digit."""
        return np.array([not any(map(str.isalnum, name)) for name in self._names()])

    def _names(self) -> list[str]:
        return list(self._processor.id_to_piece(list(range(len(self)))))

    def _encode_chunk_anew(self, chunk: str) -> tuple[tuple[int, ...], tuple[Span, ...]]:
        # To a network, a placeholder reads like an unknown name.
        pieces = self._processor.encode(chunk.replace(PLACEHOLDER, "X").encode(errors="replace").decode())
        spans, offset = [], 0
        for piece in pieces:
            name = self._processor.id_to_piece(piece)
            is_byte = self._processor.is_byte(piece)
            continues = is_byte and 0x80 <= int(name[1:-1], 16) < 0xC0
            length = int(not continues) if is_byte else len(name.lstrip(_WORD_START))
            # Normalisation can lengthen a chunk, and a bare space piece belongs to the letter after it.
            start = min(offset - continues, len(chunk) - 1)
            spans.append(Span(start, min(start + max(length, 1), len(chunk))))
            offset += length
        return tuple(pieces), tuple(spans)
