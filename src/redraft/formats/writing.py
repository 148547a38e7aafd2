"""Writing files and folders atomically."""

import os
import shutil
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import BinaryIO

from redraft.core.errors import InputError


@contextmanager
def atomic_writer(path: Path, held_back: ExitStack | None = None) -> Iterator[BinaryIO]:
    """A file that replaces `path` only once it is complete, and once `held_back` has ended without an error."""
    with reporting_write_faults(path), ExitStack() as stack:
        if path.exists() and not path.is_file():  # a device or a pipe must not be replaced
            yield stack.enter_context(spooled_writer(stack.enter_context(path.open("wb"))))
            return
        with stack.enter_context(_replacement(path)).open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        if held_back:
            held_back.push(stack.pop_all())


@contextmanager
def _replacement(path: Path) -> Iterator[Path]:
    target = path.resolve()
    partial = target.parent / f".{target.name}.{os.getpid()}.partial"
    try:
        yield partial
        with reporting_write_faults(path):
            if target.exists():
                shutil.copymode(target, partial)
            partial.replace(target)
    finally:
        if partial.exists():
            partial.unlink()


@contextmanager
def reporting_write_faults(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(path, f"cannot be written: {error.strerror}") from error


@contextmanager
def staged_folder(folder: Path) -> Iterator[Path]:
    """A hidden folder, whose content moves up into the empty or new `folder` once it is complete."""
    if folder.is_dir() and any(folder.glob("[!.]*")):
        raise InputError(folder, "is not empty; choose another --out")
    stage = folder / ".staged"
    shutil.rmtree(stage, ignore_errors=True)
    make_folder(stage)
    try:
        yield stage
        for path in sorted(stage.iterdir()):
            path.replace(folder / path.name)
    finally:
        shutil.rmtree(stage, ignore_errors=True)


def remove_partial_files(folder: Path) -> None:
    """What `atomic_writer` left behind in a process that was killed."""
    for path in folder.glob(".*.*.partial"):
        path.unlink()


def remove_partial_files_of(outputs: Iterable[Path]) -> None:
    """Likewise, but other jobs may be writing other files beside these."""
    targets = {path.resolve() for path in outputs}
    for folder in {target.parent for target in targets}:
        for path in folder.glob(".*.*.partial"):
            if folder / path.name[1:].rsplit(".", 2)[0] in targets:
                path.unlink(missing_ok=True)


@contextmanager
def spooled_writer(stream: BinaryIO) -> Iterator[BinaryIO]:
    """A file that is copied to the stream only once it is complete."""
    with tempfile.TemporaryFile() as spool:
        yield spool
        spool.seek(0)
        shutil.copyfileobj(spool, stream)
        stream.flush()


def make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(folder, f"cannot be created: {error.strerror}") from error


def write_atomically(path: Path, data: bytes) -> None:
    with atomic_writer(path) as file:
        file.write(data)
