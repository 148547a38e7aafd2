"""Where a run has got to, on disk."""

import hashlib
from collections.abc import Mapping
from pathlib import Path

from pydantic import BaseModel, JsonValue, ValidationError
from safetensors import SafetensorError, safe_open
from safetensors.torch import save
from torch import Tensor

from redraft.core.errors import InputError
from redraft.formats.files import TextFile
from redraft.formats.writing import write_atomically
from redraft.learning.training.observing import Point
from redraft.learning.training.recipe import Recipe

CHECKPOINT_FILE = "checkpoint.safetensors"

# These leave the weights alone, so a resumed run may change them.
_FREE_KEYS = {"keep_bonus", "most_changed", "beam", "protect_terms", "checkpoint_steps"}
_FIRST_IDENTITY = "data or settings"
_FIRST_RECIPE_KEYS = """
base source_lang target_lang prefix epochs batch_pieces learning_rate warmup_steps alignment_layer alignment_head
next_word_heads alignment_weight keep_bonus max_pieces checkpoint_steps seed
""".split()


class Progress(BaseModel):
    """`identity` has the data's digest and the settings. `steps` and `seconds` count for each stage that has begun."""

    format_version: int = 2
    identity: dict[str, JsonValue] = {}
    steps: list[int] = []
    seconds: list[float] = []
    finished_stages: int = 0
    curve: list[Point] = []
    unplotted_losses: list[float] = []


def write_checkpoint(path: Path, progress: Progress, tensors: dict[str, Tensor]) -> None:
    write_atomically(path, save(tensors, {"progress": progress.model_dump_json()}))


def read_progress(path: Path) -> Progress:
    try:
        with safe_open(path, "pt") as file:
            metadata = file.metadata() or {}
        if "progress" not in metadata:
            identity: dict[str, JsonValue] = {_FIRST_IDENTITY: metadata["run"]}
            return Progress(format_version=1, identity=identity, steps=[int(metadata["step"])], seconds=[0.0])
        return Progress.model_validate_json(metadata["progress"])
    except (OSError, SafetensorError, KeyError, ValidationError) as error:
        raise InputError(path, f"the checkpoint cannot be read; delete it to start again ({error})") from error


def identity_of(digest: str, recipe: Recipe, max_steps: int | None) -> dict[str, JsonValue]:
    return {"data": digest, "--max-steps": max_steps, **recipe.model_dump(mode="json", exclude=_FREE_KEYS)}


def first_identity_of(data: Path, recipe: Recipe, steps: int) -> dict[str, JsonValue]:
    """How format 1 identified a run: by the text of its data, the `repr` of its recipe, and its steps."""
    values = recipe.model_dump() | {"epochs": int(recipe.epochs)}
    fields = ", ".join(f"{key}={values[key]!r}" for key in _FIRST_RECIPE_KEYS)
    run = f"({TextFile.read(data).text!r}, Recipe({fields}), {steps})"
    return {_FIRST_IDENTITY: hashlib.sha256(run.encode()).hexdigest()}


def check_identity(path: Path, stored: Mapping[str, JsonValue], wanted: Mapping[str, JsonValue]) -> None:
    """A setting that a later release adds does not make it another run."""
    if other := [key for key, value in stored.items() if wanted.get(key) != value]:
        raise InputError(path, f"belongs to a run with other {', '.join(other)}; delete it, or choose another --out")
