"""The kinds of model. Each one's code is found by name, so that it is imported only when a model needs it."""

from abc import ABC, abstractmethod
from pathlib import Path
from pkgutil import resolve_name
from typing import Any, NamedTuple

from redraft.core.options import Device
from redraft.models.config import ModelConfig
from redraft.models.seq2seq.moses import MosesPair, MosesPostEditor
from redraft.models.seq2seq.protocols import Model, PostEditor


class Kind(NamedTuple):
    """Its `LoadedModel`, and its `Architecture` or, if it is no network, the function that writes its folder."""

    model: str
    training: str


KINDS = {
    "transformer": Kind("models.seq2seq.onnx_model:OnnxModel", "learning.training.architecture:Architecture"),
    "levenshtein": Kind("research.levt.model:LevenshteinModel", "research.levt.architecture:LevenshteinArchitecture"),
    "gru": Kind("research.gru.model:GruModel", "research.gru.training:GruArchitecture"),
    "phrase-based": Kind("research.phrase_based.model:PhraseModel", "research.phrase_based.training:train_phrases"),
    "combination": Kind("research.combining.model:Combination", "research.combining.training:combine"),
}
# For a model of any kind that is never shown terms.
_SUBSTITUTION = "research.substitution:with_substitution"


class LoadedModel(ABC):
    """What every kind provides. Only Transformers heed the device."""

    def __init__(self, folder: Path, device: Device = Device.CPU) -> None:
        self.folder, self.config = folder, ModelConfig.read(folder)
        # The model that can rank translations with their terms marked, if there is one.
        self.translator: Model | None = None

    @abstractmethod
    def bare_editor(self, config: ModelConfig) -> PostEditor:
        """For text that is prepared already. `config` is the model's, or one with other settings for decoding."""

    def post_editor(self, config: ModelConfig) -> PostEditor:
        """For ordinary text."""
        editor, moses = self.bare_editor(config), MosesPair.read(self.folder, config)
        return MosesPostEditor(editor, moses) if moses else editor

    def forcing(self, editor: PostEditor) -> PostEditor:
        """One of its editors, made able to force terms."""
        return editor if self.config.is_shown_terms else _found(_SUBSTITUTION)(editor, self)

    def remember(self) -> None:  # noqa: B027
        """A hint that each segment will be decoded again with other settings."""

    def expect_many(self) -> None:  # noqa: B027
        """A hint that many segments are coming."""


def load_model(folder: Path, device: Device = Device.CPU) -> LoadedModel:
    model: LoadedModel = _found(KINDS[ModelConfig.read(folder).kind].model)(folder, device)
    return model


def training_of(kind: str) -> Any:
    return _found(KINDS[kind].training)


def _found(name: str) -> Any:
    return resolve_name(f"redraft.{name}")
