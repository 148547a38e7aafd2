"""A model folder's `config.json`."""

from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, PositiveFloat, PositiveInt, ValidationError

from redraft.errors import InputError
from redraft.formats.fields import describe
from redraft.formats.jsonl import read_object
from redraft.formats.languages import Languages

FORMAT_VERSION = 2
CONFIG_FILE = "config.json"

Kind = Literal["transformer", "levenshtein"]
TermEncoding = Literal["marked-terms", "append", "replace", "plain"]
DraftInput = Literal["inline", "encoder", "none"]


class Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)


class Preparation(Strict):
    """How text becomes a network's input."""

    kind: TermEncoding = "marked-terms"
    prefix: str = ""
    draft: DraftInput = "inline"
    moses: bool = False


class ModelConfig(Strict):
    """The defaults are what format 1, which lacks these fields, means."""

    format_version: int = FORMAT_VERSION
    kind: Kind = "transformer"
    source_lang: str
    target_lang: str
    preparation: Preparation
    # Added to the log probability of the draft's next piece in full scope. The higher, the fewer edits.
    keep_bonus: float
    most_changed: PositiveFloat = 0.5
    beam: PositiveInt = 1
    protect_terms: bool = False
    copy_draft: bool = False
    # Whether its attention shows which words of a draft translate a term.
    aligns: bool = True
    # Only PyTorch reads the shape of the network; the graphs carry their own.
    network: dict[str, Any]

    @property
    def languages(self) -> Languages:
        return Languages(self.source_lang, self.target_lang)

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
