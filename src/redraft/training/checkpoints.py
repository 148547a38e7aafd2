"""Where a run has got to, on disk."""

import hashlib
from pathlib import Path

from pydantic import BaseModel, ValidationError
from safetensors import SafetensorError, safe_open
from safetensors.torch import load_file, save
from torch import Tensor

from redraft.errors import InputError
from redraft.formats.files import TextFile, write_atomically
from redraft.training.recipe import Recipe

CHECKPOINT_FILE = "checkpoint.safetensors"

_FIRST_RECIPE_KEYS = """
base source_lang target_lang prefix epochs batch_pieces learning_rate warmup_steps alignment_layer alignment_head
next_word_heads alignment_weight keep_bonus max_pieces checkpoint_steps seed
""".split()


class Point(BaseModel):
    """The mean training loss since the point before."""

    step: int
    loss: float
    dev_loss: float | None = None


class Progress(BaseModel):
    """`run` identifies the data and the recipe. `steps` and `seconds` count for each stage that has begun."""

    format_version: int = 2
    run: str = ""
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
            return Progress(format_version=1, run=metadata["run"], steps=[int(metadata["step"])], seconds=[0.0])
        return Progress.model_validate_json(metadata["progress"])
    except (OSError, SafetensorError, KeyError, ValidationError) as error:
        raise InputError(path, f"the checkpoint cannot be read; delete it to start again ({error})") from error


def read_tensors(path: Path) -> dict[str, Tensor]:
    return load_file(path)


def first_format_run(data: Path, recipe: Recipe, steps: int) -> str:
    """How format 1 identified a run: by the text of its data, the `repr` of its recipe, and its steps."""
    values = recipe.model_dump() | {"epochs": int(recipe.epochs)}
    fields = ", ".join(f"{key}={values[key]!r}" for key in _FIRST_RECIPE_KEYS)
    return hashlib.sha256(f"({TextFile.read(data).text!r}, Recipe({fields}), {steps})".encode()).hexdigest()
