"""Examples as pieces, kept on disk so that their number does not matter."""

import marshal
import tempfile
from array import array
from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from pathlib import Path
from typing import NamedTuple

from redraft.core.spans import Span
from redraft.editing.hints import hints_of
from redraft.formats.bilingual.jsonl import Example
from redraft.learning.training.base import AnyStart
from redraft.learning.training.recipe import Recipe
from redraft.models.seq2seq.prompts import Prompt, build_prompt, canvas_parts
from redraft.models.seq2seq.protocols import Hint, Pieces
from redraft.research.levt.expert import affinity
from redraft.research.levt.placing import Placing
from redraft.terms.matching import Matcher

Links = list[tuple[int, int]]


class Encoded(NamedTuple):
    """`output` runs from the start piece to the end piece, as does the `canvas` that refinement begins with.

    A link is a position in the output, or for refinement in the draft, and a position in the input.
    """

    input: Pieces
    factors: Pieces
    draft: Pieces
    canvas: Pieces
    output: Pieces
    links: Links


def encode(examples: Iterable[Example], start: AnyStart, recipe: Recipe, matcher: Matcher) -> Iterator[Encoded]:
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
        links: Links = []
        if recipe.kind == "levenshtein":
            canvas, links = _canvas(start, recipe, prompt, hints, draft or "", output)
        elif example.links and start.aligns and not start.moses:
            spans = tokenizer.spans(reference)
            links = [
                (output_position, input_position)
                for link in example.links
                for output_position, span in enumerate(spans, start=1)
                if span.overlaps(Span(*link[2:]))
                for input_position in prompt.positions(Span(*link[:2]))
            ]
        if max(len(prompt.pieces) + len(prompt.draft), len(output), len(canvas)) <= recipe.max_pieces:
            yield Encoded(prompt.pieces, prompt.factors, prompt.draft, canvas, output, links)


def _canvas(
    start: AnyStart, recipe: Recipe, prompt: Prompt, hints: Sequence[Hint], draft: str, output: Pieces
) -> tuple[Pieces, Links]:
    """Editing places a term by attention. Here the reference places it, and links teach that attention."""
    tokenizer = start.tokenizer
    hints, kept = canvas_parts(tokenizer, start.preparation, recipe.copy_draft, hints, draft)
    terms = [tokenizer.encode(hint.target) for hint in hints]
    affinities = [affinity(term, (tokenizer.start, *kept, tokenizer.end), output) for term in terms]
    placing = Placing(tokenizer.boundary, tokenizer.marks)
    places = placing.places(kept, terms, affinities)
    links = [
        (at + 1, input_position)
        for hint, place in zip(hints, places, strict=True)
        for at, input_position in product(place, prompt.positions(hint.span))
    ]
    pieces = (slot.piece for slot in placing.canvas(kept, terms, places) if slot.piece is not None)
    return (tokenizer.start, *pieces, tokenizer.end), links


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
