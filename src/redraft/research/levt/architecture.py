"""What training must know about a Levenshtein Transformer."""

from collections.abc import Collection, Sequence
from itertools import product

import torch

from redraft.core.ports import Hint
from redraft.formats.bilingual.jsonl import Example
from redraft.learning.networks.transformer import Network
from redraft.learning.training.architecture import Architecture
from redraft.learning.training.encoding import Links
from redraft.models.seq2seq.prompts import Prompt
from redraft.models.seq2seq.protocols import Pieces
from redraft.research.levt.expert import affinity
from redraft.research.levt.left_to_right import LeftToRight
from redraft.research.levt.network import LevenshteinTransformer
from redraft.research.levt.placing import Placing, starting_parts
from redraft.research.levt.training import Imitation


class LevenshteinArchitecture(Architecture):
    network_class = LevenshteinTransformer
    most_insertions = 255

    def objective(self, pieces: Collection[int]) -> Imitation:
        if self.recipe.left_to_right:
            return LeftToRight(self.network, self.recipe, pieces, self.tokenizer)
        return Imitation(self.network, self.recipe, pieces, self.tokenizer.unknown)

    def _network_from(self, base: Network) -> Network:
        network = super()._network_from(base)
        if self.recipe.left_to_right and not isinstance(base, LevenshteinTransformer):
            # Long gaps are rare. Else the first steps would wreck a pretrained decoder to say so.
            lengths = torch.arange(self.most_insertions + 1.0).clamp(min=1)
            network.get_parameter("decoder_insertion.bias").data = -2 * lengths.log()
        return network

    def _guidance(
        self, example: Example, prompt: Prompt, hints: Sequence[Hint], draft: str, output: Pieces
    ) -> tuple[Pieces, Links]:
        """Editing places a term by attention. Here the reference places it, and links teach that attention."""
        tokenizer = self.tokenizer
        hints, kept = starting_parts(tokenizer, self.preparation, self.recipe.copy_draft, hints, draft)
        terms = [tokenizer.encode(hint.target) for hint in hints]
        affinities = [affinity(term, (tokenizer.start, *kept, tokenizer.end), output) for term in terms]
        placing = Placing(tokenizer.boundary, tokenizer.marks)
        places = placing.places(kept, terms, affinities)
        links = [
            (at + 1, input_position)
            for hint, place in zip(hints, places, strict=True)
            for at, input_position in product(place, prompt.positions(hint.span))
        ]
        pieces = (piece for piece, _ in placing.placed(kept, terms, places) if piece is not None)
        return (tokenizer.start, *pieces, tokenizer.end), links
