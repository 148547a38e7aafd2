"""Results kept beside a job's output, so that the job resumes after an interruption."""

import glob
import hashlib
import json
import tempfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Self, TypeVar

from redraft.errors import InputError

T = TypeVar("T")
R = TypeVar("R")


class Journal:
    """Its hidden files are deleted once the job is done."""

    def __init__(self, output: Path) -> None:
        is_device = output.exists() and not output.is_file()
        self._output, self._name = output, f".{output.name}"
        self._folder = Path(tempfile.gettempdir()) if is_device else output.parent
        self.reused = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error: object, *_: object) -> None:
        for suffix in () if error else ("journal", "partial"):
            for path in self._folder.glob(f"{glob.escape(self._name)}.*.{suffix}"):
                path.unlink()

    def mapped(
        self, settings: str, items: Iterable[T], work: Callable[[list[T]], Sequence[R]], batch_size: int
    ) -> Iterator[tuple[T, R]]:
        """Each item with its result, which must survive JSON. A batch is done anew if its items have changed.

        Other `settings` have a file of their own, so that a mistyped command destroys nothing.
        """
        remaining = iter(items)
        try:
            file = (self._folder / f"{self._name}.{_digest(settings).decode()}.journal").open("a+b")
        except OSError as error:
            raise InputError(self._output, f"cannot be written: {error.strerror}") from error
        with file:
            file.seek(0)
            while batch := list(islice(remaining, batch_size)):
                start, key, line = file.tell(), _digest(batch), file.readline()
                if line.startswith(key) and line.endswith(b"\n"):
                    results = json.loads(line[len(key) :])
                    self.reused += len(batch)
                else:
                    results = work(batch)
                    file.truncate(file.seek(start))
                    file.write(key + json.dumps(results).encode() + b"\n")
                    file.flush()
                yield from zip(batch, results, strict=True)


def _digest(value: object) -> bytes:
    return hashlib.blake2b(ascii(value).encode(), digest_size=8).hexdigest().encode()
