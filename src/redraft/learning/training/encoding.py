"""Examples as pieces, kept on disk so that their number does not matter."""

import marshal
import tempfile
from array import array
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from redraft.models.seq2seq.protocols import Pieces

Links = list[tuple[int, int]]


class Encoded(NamedTuple):
    """`output` runs from the start piece to the end piece, as does the `first_guess` of a Levenshtein Transformer.

    A link is a position in the output, or for that kind in the draft, and a position in the input.
    """

    input: Pieces
    factors: Pieces
    draft: Pieces
    first_guess: Pieces
    output: Pieces
    links: Links


class Store:
    """Encoded examples by number, in a nameless file. Memory holds 16 bytes for each."""

    def __init__(self, folder: Path) -> None:
        self._file = tempfile.TemporaryFile(dir=folder)  # noqa: SIM115
        self._offsets = array("q")
        self.input_lengths, self.output_lengths = array("i"), array("i")
        self.output_pieces: set[int] = set()

    def add(self, examples: Iterable[Encoded]) -> range:
        """The numbers that the examples get."""
        first = len(self._offsets)
        for example in examples:
            self._offsets.append(self._file.tell())
            marshal.dump(tuple(example), self._file)
            self.input_lengths.append(len(example.input) + len(example.draft))
            self.output_lengths.append(len(example.output))
            self.output_pieces.update(example.output)
        return range(first, len(self._offsets))

    def __getitem__(self, number: int) -> Encoded:
        self._file.seek(self._offsets[number])
        return Encoded(*marshal.load(self._file))

    def close(self) -> None:
        self._file.close()
