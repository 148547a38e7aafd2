"""A model folder's `config.json`."""

from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, PositiveFloat, PositiveInt, ValidationError

from redraft.core.errors import InputError
from redraft.core.language_tags import Languages
from redraft.formats.fields import describe
from redraft.formats.json_files import read_object, write_object

FORMAT_VERSION = 3
CONFIG_FILE, CASINGS_FILE = "config.json", "casings.json"

TrainedKind = Literal["transformer", "levenshtein", "gru", "phrase-based"]
TermEncoding = Literal["marked-terms", "append", "replace", "plain"]
DraftInput = Literal["inline", "encoder", "alone", "none"]


class Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)


class Preparation(Strict):
    """How text becomes a network's input."""

    kind: TermEncoding | Literal["word#source"] = "marked-terms"
    prefix: str = ""
    draft: DraftInput = "inline"
    moses: bool = False


class ModelConfig(Strict):
    """The defaults are what format 1, which lacks these fields, means."""

    format_version: int = FORMAT_VERSION
    kind: TrainedKind | Literal["combination"] = "transformer"
    source_lang: str
    target_lang: str
    preparation: Preparation
    # Added to the log probability of the draft's next piece in full scope. The higher, the fewer edits.
    keep_bonus: float
    # The cost of each piece that the draft lacks, and the gain for any piece.
    penalty: float = 0
    length_bonus: float = 0
    # Of a combination's members, by their folders' names, or of a phrase-based model's features.
    weights: dict[Annotated[str, Field(pattern=r"^\w[\w.+-]*$")], float] = {}
    most_changed: PositiveFloat = 0.5
    beam: PositiveInt = 1
    protect_terms: bool = False
    copy_draft: bool = False
    left_to_right: bool = False
    # Whether its attention shows which words of a draft translate a term.
    aligns: bool = True
    # The fields of a `TransformerConfig` or a `GruConfig`.
    network: dict[str, Any] = {}

    @property
    def languages(self) -> Languages:
        return Languages(self.source_lang, self.target_lang)

    @property
    def is_shown_terms(self) -> bool:
        """Terms are part of its input, or else a Levenshtein Transformer starts its output from them."""
        starts_from_terms = self.kind == "levenshtein" and self.preparation.draft == "encoder"
        return starts_from_terms or self.preparation.kind not in ("plain", "word#source")

    @property
    def all_weights(self) -> list[float]:
        """In the order of an `Option`'s features."""
        return [*self.weights.values(), self.length_bonus, self.penalty, self.keep_bonus]

    def weighted(self, all_weights: Iterable[float]) -> "ModelConfig":
        *weights, length_bonus, penalty, keep_bonus = (round(float(weight), 4) for weight in all_weights)
        named = dict(zip(self.weights, weights, strict=True))
        return self.changed(weights=named, length_bonus=length_bonus, penalty=penalty, keep_bonus=keep_bonus)

    def check_combinable(self, folder: Path) -> None:
        if self.kind in ("levenshtein", "phrase-based"):
            raise InputError(folder, f"is a {self.kind} model; only those that write piece by piece can be combined")

    def changed(self, **settings: object) -> "ModelConfig":
        return self.model_copy(update=settings)

    def write(self, folder: Path) -> None:
        write_object(folder / CONFIG_FILE, self.model_dump())

    @classmethod
    def read(cls, folder: Path) -> "ModelConfig":
        path = folder / CONFIG_FILE
        fields = read_object(path)
        version = fields.get("format_version")
        if not isinstance(version, int):
            raise InputError(path, "not a redraft model; `redraft train` makes one from a pretrained model")
        if version > FORMAT_VERSION:
            raise InputError(path, f"model format {version} needs a newer redraft; this one reads {FORMAT_VERSION}")
        try:
            return cls.model_validate(fields)
        except ValidationError as error:
            raise InputError(path, describe(error)) from error
