"""Writing files and folders atomically."""

import filecmp
import hashlib
import os
import shutil
import stat
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import IO, Any, BinaryIO

from redraft.core.errors import InputError

# File systems allow 255 bytes, and the name of a journal adds 26.
_LONGEST_NAME = 229


@contextmanager
def atomic_writer(path: Path) -> Iterator[BinaryIO]:
    """A file that replaces `path` only once it is complete."""
    with reporting_write_faults(path):
        if path.exists() and not path.is_file():  # a device or a pipe must not be replaced
            with path.open("wb") as device, spooled_writer(device, path) as file:
                yield file
            return
    replacement = Replacement(path)
    with replacement.writing() as file:
        yield file
    replacement.commit()


class Replacement:
    """A hidden file that takes the place of `path` on `commit`, unless `path` has changed since this was made.

    With `in_place` the old file stays if its content is the same, and never loses its owner or its links.
    """

    def __init__(self, path: Path, in_place: bool = False) -> None:
        self._path, self._in_place, self._target = path, in_place, Path(os.path.realpath(path))
        self._partial = self._target.with_name(f"{hidden_name(self._target)}.{os.urandom(4).hex()}.partial")
        self._version = _version(self._target)
        check_writable(path)

    @contextmanager
    def writing(self) -> Iterator[BinaryIO]:
        # The old file may be private, and its permissions are copied only at the end.
        opener = partial(os.open, mode=0o600 if self._version else 0o666)
        try:
            with reporting_write_faults(self._path), open(self._partial, "xb", opener=opener) as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
        except BaseException:
            self.discard()
            raise

    def commit(self) -> None:
        try:
            with reporting_write_faults(self._path):
                self._check_undisturbed()
                if self._in_place and filecmp.cmp(self._partial, self._target, shallow=False):
                    return
                if self._version:
                    self._copy_attributes()
                self._check_undisturbed()  # again, since comparing large files takes a while
                self._partial.replace(self._target)
        finally:
            self.discard()

    def discard(self) -> None:
        with suppress(OSError):
            self._partial.unlink()

    def _check_undisturbed(self) -> None:
        # A run that ends removes all partial files of its outputs, taking them for those of a killed run.
        if _version(self._target) != self._version or not self._partial.exists():
            cause = "was changed by another program or another run meanwhile, and is left as it is"
            raise InputError(self._path, f"{cause}; run the command again")

    def _copy_attributes(self) -> None:
        old, new = self._target.stat(), self._partial.stat()
        if self._in_place and old.st_nlink > 1:
            raise InputError(self._path, "has another hard link, which would keep the old text; use -o")
        try:
            if (old.st_uid, old.st_gid) != (new.st_uid, new.st_gid):
                os.chown(self._partial, old.st_uid, old.st_gid)
        except OSError as error:
            if self._in_place:
                raise InputError(self._path, "would lose its owner or group; use -o") from error
        shutil.copystat(self._target, self._partial)
        os.utime(self._partial)


def _version(path: Path) -> tuple[int, ...] | None:
    """What any change to a file alters. None if there is no file."""
    with suppress(OSError):
        status = path.stat()
        return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns
    return None


def hidden_name(path: Path) -> str:
    """How the names of the hidden files that belong to an output begin."""
    name = os.fsencode(path.name)
    if len(name) <= _LONGEST_NAME:
        return f".{path.name}"
    return f".{path.name[:32]}-{hashlib.sha256(name).hexdigest()[:16]}"


def check_writable(path: Path) -> None:
    """Replacing a file needs only its folder to be writable, and root may write anything. So look at its mode."""
    with reporting_write_faults(path):
        if path.is_dir():
            raise InputError(path, "cannot be written: it is a folder")
        if path.is_file() and not (path.stat().st_mode & stat.S_IWUSR and os.access(path, os.W_OK)):
            raise InputError(path, "cannot be written: it is read-only")


def protect_inputs(output: Path, inputs: Iterable[Path | None], advice: str = "choose another name") -> None:
    if output.exists() and any(path and path.exists() and output.samefile(path) for path in inputs):
        raise InputError(output, f"is an input, and would be overwritten; {advice}")


@contextmanager
def reporting_write_faults(path: Path | str) -> Iterator[None]:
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
    stems = {target.with_name(hidden_name(target)) for target in map(Path.resolve, outputs)}
    for folder in {stem.parent for stem in stems}:
        for path in folder.glob(".*.*.partial"):
            if folder / path.name.rsplit(".", 2)[0] in stems:
                path.unlink(missing_ok=True)


@contextmanager
def spooled_writer(stream: BinaryIO, name: Path | str) -> Iterator[BinaryIO]:
    """A file that is copied to the stream only once it is complete."""
    with reporting_write_faults(name), tempfile.TemporaryFile() as spool:
        yield spool
        spool.seek(0)
        with tolerating_closed_pipe(stream):
            shutil.copyfileobj(spool, stream)


@contextmanager
def tolerating_closed_pipe(stream: IO[Any]) -> Iterator[None]:
    """Once a reader such as `head` has had enough, the rest is dropped, so that the run can still finish."""
    try:
        yield
        stream.flush()
    except BrokenPipeError:
        with Path(os.devnull).open("wb") as nowhere:
            os.dup2(nowhere.fileno(), stream.fileno())


def make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(folder, f"cannot be created: {error.strerror}") from error


def write_atomically(path: Path, data: bytes) -> None:
    with atomic_writer(path) as file:
        file.write(data)
