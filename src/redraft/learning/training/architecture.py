"""What training must know about a kind of network."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import torch

from redraft.core.errors import InputError
from redraft.core.ports import Hint
from redraft.core.spans import Span
from redraft.formats.bilingual.jsonl import Example
from redraft.learning.networks.quantisation import dequantised, network_files
from redraft.learning.networks.transformer import Network, Transformer
from redraft.learning.training.base import SCRATCH, Start
from redraft.learning.training.encoding import Encoded, Links, prepared
from redraft.learning.training.objectives import NextPiece, Objective
from redraft.learning.training.recipe import Recipe
from redraft.models.config import ModelConfig, Preparation
from redraft.models.folder import WEIGHT_PARTS, read_weights
from redraft.models.seq2seq.prompts import Prompt, build_prompt
from redraft.models.seq2seq.protocols import Pieces
from redraft.models.seq2seq.shape import TransformerConfig
from redraft.models.seq2seq.shortlist import shortlist_files
from redraft.terms.matching import Matcher


class Architecture:
    """A network in training, with its input, loss and files. It is a Transformer; other kinds override what differs."""

    network_class: type[Transformer] = Transformer
    most_insertions = 0
    # A base's prefix means something only to the layers that were pretrained with it.
    keeps_prefix = True

    def __init__(self, base: Start, recipe: Recipe) -> None:
        self.recipe, self.tokenizer, self.moses = recipe, base.tokenizer, base.moses
        self.aligns = base.aligns and (recipe.terms, recipe.draft_input) == ("marked-terms", "inline")
        prefix = base.preparation.prefix if recipe.prefix is None and self.keeps_prefix else recipe.prefix or ""
        has_moses = base.moses is not None
        self.preparation = Preparation(kind=recipe.terms, prefix=prefix, draft=recipe.draft_input, moses=has_moses)
        self.network = self._network_from(base.network)

    @classmethod
    def read(cls, folder: Path) -> Network:
        """A model folder's network, with its weights as floats."""
        network = cls.network_class(TransformerConfig(**ModelConfig.read(folder).network))
        parts = (read_weights(folder, part) for part in WEIGHT_PARTS)
        return dequantised(network, {name: torch.from_numpy(array) for part in parts for name, array in part.items()})

    def files(self) -> dict[str, bytes]:
        return network_files(self.network)

    def shortlist_files(self, written: Counter[int]) -> dict[str, bytes]:
        """`written` counts the pieces of the training data's outputs. Only a greedy post-editor has a use for it."""
        recipe = self.recipe
        is_greedy_editor = recipe.kind == "transformer" and recipe.beam == 1 and not recipe.translates
        return shortlist_files(written, len(self.tokenizer)) if is_greedy_editor else {}

    def objective(self, pieces: Collection[int]) -> Objective:
        return NextPiece(self.network, self.recipe, pieces)

    def encode(self, examples: Iterable[Example], matcher: Matcher) -> Iterator[Encoded]:
        """Terms go in just as editing puts them in. Examples beyond the recipe's length are left out."""
        tokenizer = self.tokenizer
        for example in examples:
            source, hints, draft, reference = prepared(example, matcher, self.moses)
            prompt = build_prompt(tokenizer, self.preparation, source, hints, None if example.draft is None else draft)
            output = (tokenizer.start, *tokenizer.encode(reference), tokenizer.end)
            guess, links = self._guidance(example, prompt, hints, draft, output)
            if max(len(prompt.pieces) + len(prompt.draft), len(output), len(guess)) <= self.recipe.max_pieces:
                yield Encoded(prompt.pieces, prompt.factors, prompt.draft, guess, output, links)

    def _guidance(
        self, example: Example, prompt: Prompt, hints: Sequence[Hint], draft: str, output: Pieces
    ) -> tuple[Pieces, Links]:
        """The `first_guess` and the `links` of an encoded example."""
        if not (example.links and self.aligns) or self.moses:
            return (), []
        spans = self.tokenizer.spans(example.reference)
        return (), [
            (output_position, input_position)
            for link in example.links
            for output_position, span in enumerate(spans, start=1)
            if span.overlaps(Span(*link[2:]))
            for input_position in prompt.positions(Span(*link[:2]))
        ]

    def _network_from(self, base: Network) -> Network:
        recipe = self.recipe
        if not isinstance(base, Transformer):
            raise InputError(recipe.base, "is a GRU, from which no Transformer can start")
        shape = replace(
            base.config,
            draft_encoder=recipe.draft_input == "encoder",
            factor_width=recipe.factor_width * (recipe.terms in ("append", "replace")),
            most_insertions=self.most_insertions,
        )
        network = self.network_class(shape)
        if recipe.base == SCRATCH:
            network.initialise()
        else:
            network.adopt(base)
        return network
