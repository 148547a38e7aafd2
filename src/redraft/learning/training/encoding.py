"""Examples as pieces, kept on disk so that their number does not matter, and their order in training."""

import marshal
import math
import random
import tempfile
from array import array
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from redraft.core.ports import Hint
from redraft.editing.hints import hints_of
from redraft.formats.bilingual.jsonl import Example
from redraft.learning.training.recipe import Recipe
from redraft.models.seq2seq.moses import MosesPair
from redraft.models.seq2seq.protocols import Pieces
from redraft.terms.matching import Matcher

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


def prepared(example: Example, matcher: Matcher, moses: MosesPair | None) -> tuple[str, list[Hint], str, str]:
    """Source, hints, draft and reference, as a model reads and writes them."""
    source, hints, draft = example.source, hints_of(example, matcher), example.draft or ""
    if not moses:
        return source, hints, draft, example.reference
    return *moses.prepared_source(source, hints), moses.target.prepared(draft), moses.target.prepared(example.reference)


class Store:
    """Encoded examples by number, in a nameless file. Memory holds 16 bytes for each."""

    def __init__(self, folder: Path) -> None:
        self._file = tempfile.TemporaryFile(dir=folder)  # noqa: SIM115
        self._offsets = array("q")
        self.input_lengths, self.output_lengths = array("i"), array("i")
        self.output_pieces: Counter[int] = Counter()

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


class Plan:
    """The batches of some epochs, as numbers of examples. Those of a batch are of like length, and need little padding.

    An example that is in several of the `parts` is upsampled.
    """

    def __init__(self, store: Store, parts: Sequence[range], epochs: float, recipe: Recipe) -> None:
        self._store, self._parts, self._epochs, self._recipe = store, parts, epochs, recipe
        self._windows = math.ceil(sum(map(len, parts)) / recipe.shuffle_window)

    def __iter__(self) -> Iterator[list[int]]:
        rng = random.Random(self._recipe.seed)
        for epoch in range(math.ceil(self._epochs)):
            share = min(self._epochs - epoch, 1)
            for window in range(self._windows):
                batches = self._batches(self._window(window, epoch), rng)
                yield from islice(batches, math.ceil(share * len(batches)))

    def _window(self, window: int, epoch: int) -> list[int]:
        """Every so-manieth example of all the data, so that a sorted corpus is mixed too."""
        shifted = (
            part[(window + epoch + index) % self._windows :: self._windows] for index, part in enumerate(self._parts)
        )
        return [number for part in shifted for number in part]

    def _batches(self, numbers: list[int], rng: random.Random) -> list[list[int]]:
        inputs, outputs = self._store.input_lengths, self._store.output_lengths
        batches: list[list[int]] = []
        for number in sorted(rng.sample(numbers, len(numbers)), key=lambda at: (inputs[at] // 6, outputs[at])):
            if not batches or (len(batches[-1]) + 1) * (inputs[number] + outputs[number]) > self._recipe.batch_pieces:
                batches.append([])
            batches[-1].append(number)
        return rng.sample(batches, len(batches))
