"""A model folder's `config.json`."""

import json
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, ValidationError

from redraft.errors import InputError
from redraft.formats.fields import describe
from redraft.formats.files import TextFile

FORMAT_VERSION = 1
CONFIG_FILE = "config.json"


class Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class Preparation(Strict):
    """How text becomes a network's input."""

    kind: Literal["marked-terms"] = "marked-terms"
    prefix: str = ""


class ModelConfig(Strict):
    format_version: int = FORMAT_VERSION
    kind: Literal["transformer"] = "transformer"
    source_lang: str
    target_lang: str
    preparation: Preparation
    # Added to the log probability of the draft's next piece in full scope. The higher, the fewer edits.
    keep_bonus: float
    # Only PyTorch reads the shape of the network; the graphs carry their own.
    network: dict[str, Any]

    @classmethod
    def read(cls, folder: Path) -> "ModelConfig":
        path = folder / CONFIG_FILE
        try:
            fields = json.loads(TextFile.read(path).text)
        except json.JSONDecodeError as error:
            raise InputError(path, f"not valid JSON: {error.msg}", error.lineno) from error
        version = fields.get("format_version") if isinstance(fields, dict) else None
        if not isinstance(version, int):
            raise InputError(path, "not a redraft model; `redraft train` makes one from a pretrained model")
        if version > FORMAT_VERSION:
            raise InputError(path, f"model format {version} needs a newer redraft; this one reads {FORMAT_VERSION}")
        try:
            return cls.model_validate(fields)
        except ValidationError as error:
            raise InputError(path, describe(error)) from error
