"""What all left-to-right models in a folder share."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache
from pathlib import Path

from redraft.models.config import ModelConfig
from redraft.models.folder import LEXICON_FILE, read_packed
from redraft.models.seq2seq.guided import STRIDE
from redraft.models.seq2seq.prompts import Prompt, build_prompt
from redraft.models.seq2seq.protocols import Hint, Model, Pieces, ScorerState
from redraft.models.seq2seq.tokenizer import Tokenizer
from redraft.research.phrase_based.lexicon import Lexicon


class ScoringModel(ABC):
    """A `Scorer` with its settings and its tokenizer."""

    # The most prefixes that greedy search asks for at once.
    stride = STRIDE

    def __init__(self, folder: Path) -> None:
        self.folder, self.config, self.tokenizer = folder, ModelConfig.read(folder), Tokenizer.of_folder(folder)
        self._state: Callable[[str, tuple[Hint, ...], str | None], ScorerState] = self._new_state

    @property
    def aligner(self) -> Model | None:
        """The model that can find a term's place in a draft, if there is one."""
        return None

    @cached_property
    def lexicon(self) -> Lexicon | None:
        """Only a model that is never shown terms has one."""
        return read_packed(path, Lexicon.from_lines) if (path := self.folder / LEXICON_FILE).exists() else None

    def start(self, source: str, hints: Sequence[Hint] = (), draft: str | None = None) -> ScorerState:
        return self._state(source, tuple(hints), draft)

    def remember(self) -> None:
        """Keep the last few states, so that decoding a segment again with other settings repeats little work."""
        self._state = lru_cache(maxsize=4)(self._new_state)

    def prompt(self, source: str, hints: Sequence[Hint] = (), draft: str | None = None) -> Prompt:
        return build_prompt(self.tokenizer, self.config.preparation, source, hints, draft)

    def pieces(self, text: str) -> Pieces:
        return (*self.tokenizer.encode(text), self.tokenizer.end)

    @abstractmethod
    def _new_state(self, source: str, hints: Sequence[Hint], draft: str | None) -> ScorerState: ...
