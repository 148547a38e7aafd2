"""Log-linear models (Junczys-Dowmunt and Grundkiewicz 2016): several scorers as one."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
from operator import iadd
from pathlib import Path

import numpy as np

from redraft.core.arrays import Floats
from redraft.core.errors import InputError
from redraft.core.options import Device
from redraft.core.ports import Hint
from redraft.models.config import CONFIG_FILE, ModelConfig
from redraft.models.folder import MEMBERS_FOLDER
from redraft.models.kinds import load_model
from redraft.models.seq2seq.beam import BeamSearch
from redraft.models.seq2seq.protocols import Pieces, ScorerState
from redraft.models.seq2seq.scoring import log_probabilities
from redraft.models.seq2seq.scoring_model import Penalised, ScoringModel, Searcher
from redraft.research.combining.mert import Option

_TUNING_SLACK = 4.0


@dataclass(frozen=True, slots=True)
class LogLinear(ScorerState):
    """The states may have different inputs, but number their pieces alike."""

    states: Sequence[ScorerState]
    weights: Sequence[float]

    def next_log_probs(self, prefixes: Sequence[Pieces]) -> Floats:
        members = zip(self.weights, self.states, strict=True)
        return reduce(iadd, (np.float32(weight) * state.next_log_probs(prefixes) for weight, state in members))


class Combination(ScoringModel):
    """The weighted sum of its members' log probabilities. Of a member's own settings only its `weights` count."""

    def __init__(self, folder: Path, device: Device) -> None:
        super().__init__(folder)
        if not self.config.weights:
            raise InputError(folder / CONFIG_FILE, "names no members in its 'weights'")
        self._members = [self._member(folder / MEMBERS_FOLDER / name, device) for name in self.config.weights]
        self.stride = min(member.stride for member in self._members)
        self.translator = next(filter(None, (member.translator for member in self._members)), None)

    def bare_editor(self, config: ModelConfig) -> "CombinationEditor":
        return CombinationEditor(self, config)

    def _member(self, folder: Path, device: Device) -> ScoringModel:
        member = load_model(folder, device)
        member.config.check_combinable(folder)
        assert isinstance(member, ScoringModel)
        if member.tokenizer.model != self.tokenizer.model:
            raise InputError(folder, f"has another vocabulary than {self.folder}")
        return member

    def _new_state(self, source: str, hints: Sequence[Hint], draft: str | None) -> LogLinear:
        states = [member.start(source, hints, draft) for member in self._members]
        return LogLinear(states, list(self.config.weights.values()))


class CombinationEditor(Searcher):
    def options(self, source: str, hints: Sequence[Hint], draft: str) -> list[Option]:
        """Its best output and some rivals, for tuning its weights. The draft is always among them."""
        config, tokenizer = self._config, self._tokenizer
        pieces, shown = self._model.pieces(draft), self._shown(hints)
        state, given = self._model.start(source, hints, draft), set(pieces).union(*shown)
        assert isinstance(state, LogLinear)
        search = BeamSearch(config.beam, config.keep_bonus, tokenizer.boundary, _TUNING_SLACK, self._model.stride)
        penalised = Penalised(state, given, config.penalty, config.length_bonus)
        found = search.ranked(penalised, pieces, self._model.longest_output(source, draft), (), shown)
        departures = {one.output: one.departures for one in found} | {pieces: 0}
        columns = [log_probabilities(member, list(departures)).tolist() for member in state.states]
        options = []
        for (output, departed), *scores in zip(departures.items(), *columns, strict=True):
            new = sum(piece not in given for piece in output)
            options.append(Option(tokenizer.decode(output[:-1]), (*scores, len(output), -new, -departed)))
        return options
