"""Loading a model of any kind. Each kind's libraries are imported only for it."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

from redraft.core.errors import InputError
from redraft.core.options import Device
from redraft.models.config import CONFIG_FILE, ModelConfig
from redraft.models.seq2seq.log_linear import LogLinear
from redraft.models.seq2seq.onnx_model import OnnxModel
from redraft.models.seq2seq.protocols import Hint, Model
from redraft.models.seq2seq.scoring_model import ScoringModel

if TYPE_CHECKING:
    from redraft.research.phrase_based.model import PhraseModel

AnyModel: TypeAlias = "ScoringModel | PhraseModel"

MEMBERS_FOLDER = "members"


def load_model(folder: Path, device: Device = Device.CPU) -> AnyModel:
    """Only Transformers heed the device."""
    match ModelConfig.read(folder).kind:
        case "gru":
            from redraft.research.gru.model import GruModel

            return GruModel(folder)
        case "phrase-based":
            from redraft.research.phrase_based.model import PhraseModel

            return PhraseModel(folder)
        case "combination":
            return Combination(folder, device)
        case "transformer" | "levenshtein":
            return OnnxModel(folder, device)


def check_member(folder: Path, config: ModelConfig) -> None:
    if config.kind in ("levenshtein", "phrase-based"):
        raise InputError(folder, f"is a {config.kind} model; only those that write piece by piece can be combined")


class Combination(ScoringModel):
    """The weighted sum of its members' log probabilities. Of a member's own settings only its `weights` count."""

    def __init__(self, folder: Path, device: Device) -> None:
        super().__init__(folder)
        if not self.config.weights:
            raise InputError(folder / CONFIG_FILE, "names no members in its 'weights'")
        self._members = [self._member(folder / MEMBERS_FOLDER / name, device) for name in self.config.weights]
        self.stride = min(member.stride for member in self._members)

    @property
    def aligner(self) -> Model | None:
        return next(filter(None, (member.aligner for member in self._members)), None)

    def _member(self, folder: Path, device: Device) -> ScoringModel:
        member = load_model(folder, device)
        check_member(folder, member.config)
        assert isinstance(member, ScoringModel)
        if member.tokenizer.model != self.tokenizer.model:
            raise InputError(folder, f"has another vocabulary than {self.folder}")
        return member

    def _new_state(self, source: str, hints: Sequence[Hint], draft: str | None) -> LogLinear:
        states = [member.start(source, hints, draft) for member in self._members]
        return LogLinear(states, list(self.config.weights.values()))
