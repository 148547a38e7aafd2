"""The ways in which a model writes a whole post-edit."""

from collections.abc import Iterator, Sequence
from typing import Generic, TypeVar

from redraft.core.arrays import Floats
from redraft.models.config import ModelConfig
from redraft.models.kinds import AnyModel
from redraft.models.seq2seq.beam import BeamSearch
from redraft.models.seq2seq.guided import guided_greedy
from redraft.models.seq2seq.log_linear import LogLinear, Penalised, log_probabilities
from redraft.models.seq2seq.onnx_model import OnnxModel, PrefixTree
from redraft.models.seq2seq.prompts import canvas_parts
from redraft.models.seq2seq.protocols import Hint, Option, Pieces, PostEditor, Weighing
from redraft.models.seq2seq.scoring_model import ScoringModel
from redraft.research.levt.decoder import Canvas
from redraft.research.levt.placing import Placing
from redraft.research.levt.refinement import Refinement, Slot

M = TypeVar("M", bound=ScoringModel)

_LEAST_FORCING_WIDTH = 3
_TUNING_SLACK = 4.0


def post_editor(model: AnyModel, config: ModelConfig) -> PostEditor:
    """`config` is the model's, or one with other settings for decoding."""
    editor: PostEditor
    if config.kind == "levenshtein" and isinstance(model, OnnxModel):
        editor = _Refiner(model, config)
    else:
        editor = weighing_editor(model, config)
    if not config.preparation.moses:
        return editor
    from redraft.models.seq2seq.moses import MosesPair, MosesPostEditor

    return MosesPostEditor(editor, MosesPair.read(model.folder, config.languages))


def weighing_editor(model: AnyModel, config: ModelConfig) -> Weighing:
    """For text that is prepared already, and for any kind but a Levenshtein Transformer."""
    if isinstance(model, ScoringModel):
        return _Searcher(model, config)
    from redraft.research.phrase_based.model import PhraseEditor

    return PhraseEditor(model, config)


class _Unnormalised:
    """Greedy search compares only within a row, and so can do without the softmax."""

    def __init__(self, tree: PrefixTree) -> None:
        self._tree = tree

    def next_log_probs(self, prefixes: Sequence[Pieces]) -> Iterator[Floats]:
        return self._tree.next_logits(prefixes)


class _Writer(Generic[M]):
    def __init__(self, model: M, config: ModelConfig) -> None:
        self._model, self._config, self._tokenizer = model, config, model.tokenizer
        self.words = model.tokenizer.words

    def _longest(self, source: str, draft: str, terms: Sequence[str]) -> int:
        return 2 * max(len(self._tokenizer.encode(text)) for text in (source, draft)) + 10 + len("".join(terms))


class _Searcher(_Writer[ScoringModel]):
    def post_edit(self, source: str, hints: Sequence[Hint], draft: str, forced: Sequence[str] = ()) -> str | None:
        config, tokenizer = self._config, self._tokenizer
        pieces, shown = self._model.pieces(draft), self._shown(hints)
        state = self._model.start(source, hints, draft)
        if config.penalty or config.length_bonus:
            state = Penalised(state, set(pieces).union(*shown), config.penalty, config.length_bonus)
        if config.beam == 1 and not forced and draft:
            scorer = _Unnormalised(state) if isinstance(state, PrefixTree) else state
            output = guided_greedy(scorer, pieces, config.keep_bonus, self._model.stride)
        else:
            width = max(config.beam, _LEAST_FORCING_WIDTH) if forced else config.beam
            search = BeamSearch(width, config.keep_bonus, tokenizer.boundary, stride=self._model.stride)
            phrases = [tokenizer.encode(term) for term in forced]
            output = search.run(state, pieces, self._longest(source, draft, forced), phrases, shown)
        return None if output is None or tokenizer.unknown in output else tokenizer.decode(output[:-1])

    def options(self, source: str, hints: Sequence[Hint], draft: str) -> list[Option]:
        """The draft is always among them."""
        config, tokenizer = self._config, self._tokenizer
        pieces, shown = self._model.pieces(draft), self._shown(hints)
        state, given = self._model.start(source, hints, draft), set(pieces).union(*shown)
        search = BeamSearch(config.beam, config.keep_bonus, tokenizer.boundary, _TUNING_SLACK, self._model.stride)
        penalised = Penalised(state, given, config.penalty, config.length_bonus)
        found = search.ranked(penalised, pieces, self._longest(source, draft, ()), (), shown)
        departures = {one.output: one.departures for one in found} | {pieces: 0}
        members = state.states if isinstance(state, LogLinear) else ()
        columns = [log_probabilities(member, list(departures)) for member in members]
        return [
            Option(
                tokenizer.decode(output[:-1]), (*scores, len(output), -sum(at not in given for at in output), -count)
            )
            for (output, count), *scores in zip(departures.items(), *columns, strict=True)
        ]

    def _shown(self, hints: Sequence[Hint]) -> list[Pieces]:
        return [self._tokenizer.encode(hint.target) for hint in hints if self._config.preparation.kind != "plain"]


class _Refiner(_Writer[OnnxModel]):
    """Starts from the draft, or from the terms if an encoder reads the draft. Only then can it force them."""

    def post_edit(self, source: str, hints: Sequence[Hint], draft: str, forced: Sequence[str] = ()) -> str | None:
        config, tokenizer = self._config, self._tokenizer
        prompt = self._model.prompt(source, hints, draft)
        state = Canvas(self._model, prompt)
        hints, kept = canvas_parts(tokenizer, config.preparation, config.copy_draft, hints, draft)
        terms = [hint.target for hint in hints]
        affinities = [state.alignment(kept)[:, prompt.positions(hint.span)].sum(axis=1) for hint in hints if kept]
        pieces, placing = list(map(tokenizer.encode, terms)), Placing(tokenizer.boundary, tokenizer.marks)
        start = [
            slot if slot.term is None or config.protect_terms or terms[slot.term] in forced else Slot(slot.piece)
            for slot in placing.canvas(kept, pieces, placing.places(kept, pieces, affinities))
        ]
        refinement = Refinement(config.keep_bonus, tokenizer.boundary)
        output = refinement.run(state, start, self._longest(source, draft, terms))
        # A space can be a piece of its own, and outlive its word.
        return None if output is None else " ".join(filter(None, tokenizer.decode(output).split(" ")))
