"""A Levenshtein Transformer in a folder, and its `PostEditor`."""

from collections.abc import Sequence

from redraft.core.ports import Hint
from redraft.models.config import ModelConfig
from redraft.models.seq2seq.onnx_model import OnnxModel
from redraft.research.levt.decoder import LevenshteinDecoder
from redraft.research.levt.placing import Placing, starting_parts
from redraft.research.levt.refinement import OutputPiece, Refinement


class LevenshteinModel(OnnxModel):
    def bare_editor(self, config: ModelConfig) -> "LevenshteinEditor":
        return LevenshteinEditor(self, config)


class LevenshteinEditor:
    """Starts from the draft, or from the terms if an encoder reads the draft. Only then can it force them."""

    def __init__(self, model: OnnxModel, config: ModelConfig) -> None:
        self._model, self._config, self.words = model, config, model.tokenizer.words

    def post_edit(self, source: str, hints: Sequence[Hint], draft: str, forced: Sequence[str] = ()) -> str | None:
        config, tokenizer = self._config, self._model.tokenizer
        prompt = self._model.prompt(source, hints, draft)
        decoder = LevenshteinDecoder(self._model, prompt, config.left_to_right)
        hints, kept = starting_parts(tokenizer, config.preparation, config.copy_draft, hints, draft)
        terms = [hint.target for hint in hints]
        affinities = []
        if hints and kept:
            alignment = decoder.alignment(kept)
            affinities = [alignment[:, prompt.positions(hint.span)].sum(axis=1) for hint in hints]
        pieces, placing = list(map(tokenizer.encode, terms)), Placing(tokenizer.boundary, tokenizer.marks)
        protected = {number for number, term in enumerate(terms) if config.protect_terms or term in forced}
        placed = placing.placed(kept, pieces, placing.places(kept, pieces, affinities))
        start = [one if one.term in protected else OutputPiece(one.piece) for one in placed]
        refinement = Refinement(config.keep_bonus, tokenizer.boundary, config.left_to_right)
        output = refinement.run(decoder, start, self._model.longest_output(source, draft, terms))
        # A space can be a piece of its own, and outlive its word.
        return None if output is None else " ".join(filter(None, tokenizer.decode(output).split(" ")))
