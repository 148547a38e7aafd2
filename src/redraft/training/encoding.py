"""Examples as pieces, kept on disk so that their number does not matter."""

import marshal
import tempfile
from array import array
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from redraft.decoding.protocols import Pieces
from redraft.editing.hints import hints_of
from redraft.formats.jsonl import Example
from redraft.runtime.prompts import build_prompt
from redraft.segment import Span
from redraft.terminology.matching import Matcher
from redraft.training.base import Start
from redraft.training.recipe import Recipe


class Encoded(NamedTuple):
    """`output` runs from the start piece to the end piece, as does the `canvas` that refinement begins with.

    A link is an output position and an input position.
    """

    input: Pieces
    factors: Pieces
    draft: Pieces
    canvas: Pieces
    output: Pieces
    links: list[tuple[int, int]]


def encode(examples: Iterable[Example], start: Start, recipe: Recipe, matcher: Matcher) -> Iterator[Encoded]:
    """Terms go in just as editing puts them in. Examples beyond the recipe's length are left out."""
    tokenizer = start.tokenizer
    for example in examples:
        source, hints, draft, reference = example.source, hints_of(example, matcher), example.draft, example.reference
        if start.moses:
            source, hints = start.moses.prepared_source(source, hints)
            draft, reference = draft and start.moses.target.prepared(draft), start.moses.target.prepared(reference)
        prompt = build_prompt(tokenizer, start.preparation, source, hints, draft)
        output = (tokenizer.start, *tokenizer.encode(reference), tokenizer.end)
        canvas: Pieces = ()
        if recipe.kind == "levenshtein":
            text = draft if recipe.draft_input == "none" else " ".join(hint.target for hint in sorted(hints))
            canvas = (tokenizer.start, *tokenizer.encode(text or ""), tokenizer.end)
        links = [
            (output_position, input_position)
            for link in (example.links if start.aligns and not start.moses else ())
            for output_position, span in enumerate(tokenizer.spans(reference), start=1)
            if span.overlaps(Span(*link[2:]))
            for input_position, source_span in enumerate(prompt.spans)
            if source_span and source_span.overlaps(Span(*link[:2]))
        ]
        if max(len(prompt.pieces) + len(prompt.draft), len(output), len(canvas)) <= recipe.max_pieces:
            yield Encoded(prompt.pieces, prompt.factors, prompt.draft, canvas, output, links)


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
