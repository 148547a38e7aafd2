"""A request's files, which are on disk only while they are read."""

import re
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from pathlib import Path
from typing import BinaryIO, NamedTuple

from redraft.formats.options import NO_OPTIONS, ReadOptions
from redraft.jobs.inputs import Input


class _UploadedInput(Input):
    """Results name it as its client does."""

    @property
    def name(self) -> str:
        return self.within.as_posix()


class Upload(NamedTuple):
    """An app's resource file has the file in the source language as its `source`. MT may have a `reviewed` version."""

    name: str
    content: BinaryIO
    options: ReadOptions = NO_OPTIONS
    source: "Upload | None" = None
    reviewed: "Upload | None" = None

    @contextmanager
    def saved(self) -> Iterator[Path]:
        with temporary_folder() as folder:
            with (path := folder / name_on_disk(self.name)).open("wb") as file:
                self.content.seek(0)
                shutil.copyfileobj(self.content, file)
            yield path

    @contextmanager
    def as_input(self) -> Iterator[tuple[Input, ReadOptions]]:
        with self.saved() as path, self.source.saved() if self.source else nullcontext() as source:
            yield _UploadedInput(path, Path(self.name or path.name)), replace(self.options, source_file=source)


def name_on_disk(name: str) -> str:
    """The readers go by a file's name too, and put it into their messages."""
    return re.sub(r"[^\w. ()-]", "_", name)[-60:].strip(". ") or "file"


@contextmanager
def temporary_folder() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="redraft-") as folder:
        yield Path(folder)


def without_folder(message: str) -> str:
    """An upload is known by its name alone."""
    return re.sub(re.escape(str(Path(tempfile.gettempdir(), "redraft-"))) + r"\w+.", "", message)
