"""Training examples as pieces, and batches of them."""

import random
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from redraft.decoding.protocols import Pieces
from redraft.editing.hints import hints_for
from redraft.formats.jsonl import Example
from redraft.runtime.config import Preparation
from redraft.runtime.prompts import build_prompt
from redraft.runtime.tokenizer import Tokenizer
from redraft.segment import Span
from redraft.terminology.languages import language_for
from redraft.terminology.matching import Matcher, TermIndex
from redraft.training.recipe import Recipe

PADDING = -1


class Encoded(NamedTuple):
    """`output` runs from the start piece to the end piece. A link is an output position and an input position."""

    input: Pieces
    output: Pieces
    links: list[tuple[int, int]]


class Batch(NamedTuple):
    inputs: Tensor
    outputs: Tensor
    links: Tensor


def encode(examples: Iterable[Example], tokenizer: Tokenizer, recipe: Recipe) -> Iterator[Encoded]:
    """Terms are marked just as editing marks them. Examples beyond the recipe's length are left out."""
    matcher = Matcher(language_for(recipe.source_lang), language_for(recipe.target_lang))
    preparation = Preparation(prefix=recipe.prefix)
    for example in examples:
        terms = matcher.match(example.source, [TermIndex(example.entries())]) if example.glossary else []
        hints = hints_for(terms, matcher.target_language)
        prompt = build_prompt(tokenizer, preparation, example.source, hints, example.draft)
        output = (tokenizer.start, *tokenizer.encode(example.reference), tokenizer.end)
        links = [
            (output_position, input_position)
            for link in example.links
            for output_position, span in enumerate(tokenizer.spans(example.reference), start=1)
            if span.overlaps(Span(*link[2:]))
            for input_position, source_span in enumerate(prompt.spans)
            if source_span and source_span.overlaps(Span(*link[:2]))
        ]
        if max(len(prompt.pieces), len(output)) <= recipe.max_pieces:
            yield Encoded(prompt.pieces, output, links)


def plan_batches(examples: Sequence[Encoded], recipe: Recipe) -> list[list[Encoded]]:
    """Every batch of the run, in order. A batch holds examples of like length, and so needs little padding."""
    rng = random.Random(recipe.seed)
    plan = []
    for _ in range(recipe.epochs):
        ordered = sorted(rng.sample(examples, len(examples)), key=lambda item: (len(item.input) // 6, len(item.output)))
        batches: list[list[Encoded]] = [[]]
        for example in ordered:
            if (
                batches[-1]
                and (len(batches[-1]) + 1) * (len(example.input) + len(example.output)) > recipe.batch_pieces
            ):
                batches.append([])
            batches[-1].append(example)
        plan += rng.sample(batches, len(batches))
    return plan


def collate(examples: Sequence[Encoded], device: torch.device) -> Batch:
    inputs = pad_sequence([torch.tensor(item.input) for item in examples], batch_first=True, padding_value=PADDING)
    outputs = pad_sequence([torch.tensor(item.output) for item in examples], batch_first=True, padding_value=PADDING)
    links = torch.zeros(len(examples), outputs.shape[1] - 1, inputs.shape[1], dtype=torch.bool)
    for row, item in enumerate(examples):
        for output_position, input_position in item.links:
            links[row, output_position, input_position] = True
    return Batch(inputs.to(device), outputs.to(device), links.to(device))
