"""Results kept beside a job's output, so that the job resumes after an interruption."""

import glob
import hashlib
import json
import os
import tempfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any, BinaryIO, Self, TypeAlias, TypeVar

from redraft.formats.writing import remove_partial_files_of, reporting_write_faults

T = TypeVar("T")
R = TypeVar("R")

# Begins the work on a batch, and gives a function that waits for its results.
Start: TypeAlias = Callable[[list[T]], Callable[[], Sequence[R]]]

_DIGEST_LENGTH = 16


class Journal:
    """Its hidden files are deleted once the job is done."""

    def __init__(self, output: Path) -> None:
        is_device = output.exists() and not output.is_file()
        self._output = output
        self._beside = Path(tempfile.gettempdir(), output.name) if is_device else output.resolve()
        self._books: dict[str, _Book] = {}
        self.reused = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error: object, *_: object) -> None:
        if not error:
            self.discard()

    def discard(self) -> None:
        folder, name = self._beside.parent, self._beside.name
        for path in folder.glob(f".{glob.escape(name)}.{'?' * _DIGEST_LENGTH}.journal"):
            path.unlink(missing_ok=True)
        remove_partial_files_of([self._beside])

    def mapped(
        self, settings: str, items: Iterable[T], work: Callable[[list[T]], Sequence[R]], batch_size: int
    ) -> Iterator[tuple[T, R]]:
        """Each item with its result."""
        start: Start[T, R] = self.remembering(settings, lambda batch: partial(work, batch))
        for batch in batched(items, batch_size):
            yield from zip(batch, start(batch)(), strict=True)

    def remembering(self, settings: str, start: Start[T, R]) -> Start[T, R]:
        """Starts only the batches that no earlier run finished with these items. Results must survive JSON.

        Other `settings` have a file of their own, so that a mistyped command destroys nothing.
        """
        if settings not in self._books:
            name = f".{self._beside.name}.{_digest(settings).decode()}.journal"
            self._books[settings] = _Book(self._beside.with_name(name), self._output)
        book = self._books[settings]

        def start_unless_done(batch: list[T]) -> Callable[[], Sequence[R]]:
            key = _digest(batch)
            if (results := book.read(key)) is not None:
                self.reused += len(batch)
                return lambda: results
            wait = start(batch)
            return lambda: book.write(key, wait())

        return start_unless_done


class _Book:
    """A line for each batch: its key, and its results. Of lines with one key, the last counts."""

    def __init__(self, path: Path, output: Path) -> None:
        self._path, self._output = path, output
        self._offsets: dict[bytes, int] = {}
        with self._opened() as file:
            offset = file.seek(0)
            for line in file:
                self._offsets[line[:_DIGEST_LENGTH]] = offset
                offset += len(line)

    def read(self, key: bytes) -> Any:
        if key not in self._offsets:
            return None
        with self._opened() as file:
            file.seek(self._offsets[key])
            line = file.readline()
        try:
            # Someone may have deleted the file meanwhile.
            return json.loads(line.removeprefix(key)) if line.startswith(key) else None
        except ValueError:  # a crash damaged the line
            return None

    def write(self, key: bytes, results: Sequence[R]) -> Sequence[R]:
        with self._opened() as file:
            # The line end comes first, since a killed run may have left half a line.
            file.write(b"\n" + key + json.dumps(results).encode())
        return results

    @contextmanager
    def _opened(self) -> Iterator[BinaryIO]:
        # It holds the user's text, and may lie in a shared folder.
        private = partial(os.open, mode=0o600)
        with reporting_write_faults(self._output), open(self._path, "a+b", opener=private) as file:
            yield file


def batched(items: Iterable[T], size: int) -> Iterator[list[T]]:
    remaining = iter(items)
    return iter(lambda: list(islice(remaining, size)), [])


def _digest(value: object) -> bytes:
    return hashlib.blake2b(ascii(value).encode(), digest_size=_DIGEST_LENGTH // 2).hexdigest().encode()
