"""What all left-to-right models in a folder share, and how they write a whole post-edit."""

import threading
from abc import abstractmethod
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import numpy as np

from redraft.core.arrays import Floats
from redraft.core.options import Device
from redraft.core.ports import Hint
from redraft.models.config import ModelConfig
from redraft.models.kinds import LoadedModel
from redraft.models.seq2seq.beam import BeamSearch
from redraft.models.seq2seq.guided import STRIDE, guided_greedy
from redraft.models.seq2seq.prompts import Prompt, build_prompt
from redraft.models.seq2seq.protocols import Pieces, PostEditor, ScorerState
from redraft.models.seq2seq.tokenizer import Tokenizer

_LEAST_FORCING_WIDTH = 3


class ScoringModel(LoadedModel):
    """It scores the next piece after any prefix of an output."""

    # The most prefixes that greedy search asks for at once.
    stride = STRIDE

    def __init__(self, folder: Path, device: Device = Device.CPU) -> None:
        super().__init__(folder)
        self.tokenizer = Tokenizer.of_folder(folder)
        self._state: Callable[[str, tuple[Hint, ...], str | None], ScorerState] = self._new_state

    def bare_editor(self, config: ModelConfig) -> PostEditor:
        return Searcher(self, config)

    def start(self, source: str, hints: Sequence[Hint] = (), draft: str | None = None) -> ScorerState:
        return self._state(source, tuple(hints), draft)

    def remember(self) -> None:
        """Each segment has a thread, and so each thread has its own states."""
        own = threading.local()

        def state(source: str, hints: tuple[Hint, ...], draft: str | None) -> ScorerState:
            if not hasattr(own, "state"):
                own.state = lru_cache(maxsize=4)(self._new_state)
            remembered: ScorerState = own.state(source, hints, draft)
            return remembered

        self._state = state

    def prompt(self, source: str, hints: Sequence[Hint] = (), draft: str | None = None) -> Prompt:
        return build_prompt(self.tokenizer, self.config.preparation, source, hints, draft)

    def pieces(self, text: str) -> Pieces:
        return (*self.tokenizer.encode(text), self.tokenizer.end)

    def longest_output(self, source: str, draft: str, terms: Sequence[str] = ()) -> int:
        """In pieces. Beyond this, it has derailed."""
        return 2 * max(len(self.tokenizer.encode(text)) for text in (source, draft)) + 10 + len("".join(terms))

    @abstractmethod
    def _new_state(self, source: str, hints: Sequence[Hint], draft: str | None) -> ScorerState: ...


@dataclass(frozen=True, slots=True)
class Penalised(ScorerState):
    """The post-editing penalty: each piece earns `length_bonus`, and each that is not `given` costs `penalty`."""

    state: ScorerState
    given: Collection[int]
    penalty: float
    length_bonus: float

    def next_log_probs(self, prefixes: Sequence[Pieces]) -> Floats:
        rows = self.state.next_log_probs(prefixes) + np.float32(self.length_bonus - self.penalty)
        rows[:, list(self.given)] += self.penalty
        return rows


class Searcher:
    """A `PostEditor` by greedy search, or by beam search if the config asks for it or terms are forced."""

    def __init__(self, model: ScoringModel, config: ModelConfig) -> None:
        self._model, self._config, self._tokenizer = model, config, model.tokenizer
        self.words = model.tokenizer.words

    def post_edit(self, source: str, hints: Sequence[Hint], draft: str, forced: Sequence[str] = ()) -> str | None:
        config, tokenizer = self._config, self._tokenizer
        pieces, shown = self._model.pieces(draft), self._shown(hints)
        state = self._model.start(source, hints, draft)
        if config.penalty or config.length_bonus:
            state = Penalised(state, set(pieces).union(*shown), config.penalty, config.length_bonus)
        if config.beam == 1 and not forced and draft:
            output = guided_greedy(state, pieces, config.keep_bonus, self._model.stride)
        else:
            width = max(config.beam, _LEAST_FORCING_WIDTH) if forced else config.beam
            search = BeamSearch(width, config.keep_bonus, tokenizer.boundary, stride=self._model.stride)
            phrases = [tokenizer.encode(term) for term in forced]
            found = search.ranked(state, pieces, self._model.longest_output(source, draft, forced), phrases, shown)
            output = found[0].output if found else None
        return None if output is None or tokenizer.unknown in output else tokenizer.decode(output[:-1])

    def _shown(self, hints: Sequence[Hint]) -> list[Pieces]:
        return [self._tokenizer.encode(hint.target) for hint in hints if self._config.is_shown_terms]
