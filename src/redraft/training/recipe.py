"""The settings of a training run."""

import tomllib
from pathlib import Path
from typing import Annotated

from pydantic import Field, NonNegativeFloat, NonNegativeInt, PositiveFloat, PositiveInt, ValidationError

from redraft.errors import InputError
from redraft.formats.fields import describe
from redraft.formats.files import TextFile
from redraft.runtime.config import Strict

_SHIPPED = Path(__file__).parent / "recipes"


class Recipe(Strict):
    base: str
    source_lang: str
    target_lang: str
    prefix: str
    epochs: PositiveInt
    batch_pieces: PositiveInt
    learning_rate: PositiveFloat
    warmup_steps: NonNegativeInt
    alignment_layer: NonNegativeInt
    alignment_head: NonNegativeInt
    next_word_heads: Annotated[list[tuple[NonNegativeInt, NonNegativeInt]], Field(min_length=1)]
    alignment_weight: NonNegativeFloat
    keep_bonus: float
    max_pieces: PositiveInt = 256
    checkpoint_steps: PositiveInt = 100
    seed: int = 1

    @classmethod
    def read(cls, name_or_path: str) -> "Recipe":
        """A shipped recipe, or a TOML file. What a file leaves out comes from the recipe `default`."""
        shipped = {path.stem: path for path in _SHIPPED.glob("*.toml")}
        path = shipped.get(name_or_path, Path(name_or_path))
        if not path.exists():
            raise InputError(path, f"is neither a file nor a shipped recipe ({', '.join(sorted(shipped))})")
        try:
            return cls.model_validate(_settings(shipped["default"]) | _settings(path))
        except ValidationError as error:
            raise InputError(path, describe(error)) from error


def _settings(path: Path) -> dict[str, object]:
    try:
        return tomllib.loads(TextFile.read(path).text)
    except tomllib.TOMLDecodeError as error:
        raise InputError(path, f"not valid TOML: {error}") from error
