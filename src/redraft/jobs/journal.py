"""Results kept beside a job's output, so that the job resumes after an interruption."""

import glob
import hashlib
import json
import logging
import os
import tempfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any, Self, TypeAlias, TypeVar

from redraft.formats.writing import hidden_name, remove_partial_files_of

T = TypeVar("T")
R = TypeVar("R")

# Begins the work on a batch, and gives a function that waits for its results.
Start: TypeAlias = Callable[[list[T]], Callable[[], Sequence[R]]]

_DIGEST_LENGTH = 16

_log = logging.getLogger(__name__)


class Journal:
    """Its hidden files are deleted once the job is done."""

    def __init__(self, output: Path) -> None:
        is_device = output.exists() and not output.is_file()
        self._beside = Path(tempfile.gettempdir(), output.name) if is_device else output.resolve()
        self._files: dict[str, _JournalFile] = {}
        self.reused = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error: object, *_: object) -> None:
        if not error:
            self.discard()

    def discard(self) -> None:
        start = glob.escape(hidden_name(self._beside))
        for path in self._beside.parent.glob(f"{start}.{'?' * _DIGEST_LENGTH}.journal"):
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
        if settings not in self._files:
            name = f"{hidden_name(self._beside)}.{_digest(settings).decode()}.journal"
            self._files[settings] = _JournalFile(self._beside.with_name(name))
        file = self._files[settings]

        def start_unless_done(batch: list[T]) -> Callable[[], Sequence[R]]:
            key = _digest(batch)
            if (results := file.read(key)) is not None:
                self.reused += len(batch)
                return lambda: results
            wait = start(batch)
            return lambda: file.write(key, wait())

        return start_unless_done


class _JournalFile:
    """A line for each batch: its key, and its results. Of lines with one key, the last counts.

    A job can do without it, so no fault of this file stops the job.
    """

    def __init__(self, path: Path) -> None:
        self._path, self._is_writable = path, True
        self._offsets: dict[bytes, int] = {}
        with suppress(OSError), path.open("rb") as file:
            offset = 0
            for line in file:
                self._offsets[line[:_DIGEST_LENGTH]] = offset
                offset += len(line)

    def read(self, key: bytes) -> Any:
        # A crash may have damaged the line, and someone may have deleted or replaced the file meanwhile.
        with suppress(KeyError, OSError, ValueError), self._path.open("rb") as file:
            file.seek(self._offsets[key])
            if file.read(_DIGEST_LENGTH) == key:
                return json.loads(file.readline())
        return None

    def write(self, key: bytes, results: Sequence[R]) -> Sequence[R]:
        try:
            if self._is_writable:
                # It holds the user's text, and may lie in a shared folder.
                with open(self._path, "ab", opener=partial(os.open, mode=0o600)) as file:
                    # The line end comes first, since a killed run may have left half a line.
                    file.write(b"\n" + key + json.dumps(results).encode())
        except OSError as error:
            self._is_writable = False
            _log.warning("%s: cannot be written: %s; the run goes on without this journal", self._path, error.strerror)
        return results


def batched(items: Iterable[T], size: int) -> Iterator[list[T]]:
    remaining = iter(items)
    return iter(lambda: list(islice(remaining, size)), [])


def _digest(value: object) -> bytes:
    return hashlib.blake2b(ascii(value).encode(), digest_size=_DIGEST_LENGTH // 2).hexdigest().encode()
