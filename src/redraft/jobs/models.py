"""Models that go to a worker by name, and are loaded there once."""

import hashlib
from collections.abc import Callable, Hashable
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any, Generic, TypeVar

from redraft.core.errors import InputError
from redraft.models.folder import find_folder

M = TypeVar("M")

_PACKAGE = Path(__file__).parents[1]
_CONTENT = (".py", ".txt", ".json", ".model", ".spm", ".safetensors", ".bin", ".gz")


class NamedModel(Generic[M]):
    """What `load(name, *arguments)` gives. `name` is a folder, a hub id, or None for the bundled model."""

    def __init__(self, load: Callable[..., M], name: str | None, *arguments: Hashable) -> None:
        self._load, self._name, self._arguments = load, name, arguments

    @cached_property
    def loaded(self) -> M:
        return self._load(self._name, *self._arguments)

    @cached_property
    def digest(self) -> str:
        """Of the model's files, and of redraft's own: its code, word tables and bundled model shape results too."""
        digest = hashlib.sha256(ascii(self._arguments).encode())
        for folder in [_PACKAGE, find_folder(self._name)] if self._name else [_PACKAGE]:
            for name in sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*")):
                if name.endswith(_CONTENT) and not name.startswith(".") and (folder / name).is_file():
                    with (folder / name).open("rb") as file:
                        digest.update(ascii(name).encode() + hashlib.file_digest(file, "sha256").digest())
        return digest.hexdigest()

    def __reduce__(self) -> tuple[Any, ...]:
        # A worker has another working directory.
        name = str(Path(self._name).absolute()) if self._name and Path(self._name).is_dir() else self._name
        return _on_worker, (self._load, name, self._arguments, self.digest)


@lru_cache(maxsize=2)
def _on_worker(load: Callable[..., M], name: str | None, arguments: tuple[Hashable, ...], digest: str) -> NamedModel[M]:
    model = NamedModel(load, name, *arguments)
    if model.digest != digest:
        raise InputError(name or "the bundled model", "the model or redraft itself differs from the one that you run")
    return model
