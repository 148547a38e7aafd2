"""Reading a text file line by line, however large it is."""

import io
import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import chain
from pathlib import Path
from typing import BinaryIO

from redraft.core.errors import InputError
from redraft.formats import limits
from redraft.formats.files import TextFile, bom_of, encoding_of, not_valid, read_bytes, reading

# A smaller file is read whole.
_HEAD = 4 * limits.MEGABYTE
_UNDECODED = re.compile("[\0\udc80-\udcff]")


@dataclass(frozen=True)
class StreamedFile:
    """Stands in for a `TextFile`. `option` and `languages` help to tell the encoding, as in `encoding_of`.

    With a `version`, each reading makes sure that the file is still the same.
    """

    path: Path
    option: str | None = None
    languages: Sequence[str] = ()
    version: tuple[int, int] | None = None

    @property
    def bom(self) -> bytes:
        return self._head.bom

    def encode(self, text: str, line: int) -> bytes:
        return self._head.encode(text, line)

    def lines(self) -> Iterator[tuple[str, str]]:
        if not (self.version or is_large(self.path)):
            yield from _whole(self.path, self.option, self.languages).lines()
            return
        head = self._head
        line_end = "\r" if "\r" in head.text[:-1] and "\n" not in head.text else "\n"
        with reading(self.path) as file, io.TextIOWrapper(file, head.encoding, "surrogateescape", line_end) as text:
            self._check_version(file)
            file.seek(len(head.bom))
            try:
                yield from self._checked(iter(partial(text.readline, limits.LINE_SIZE), ""), line_end)
            except UnicodeDecodeError as error:
                raise InputError(self.path, not_valid(head.encoding)) from error
            self._check_version(file)

    def _checked(self, lines: Iterator[str], line_end: str) -> Iterator[tuple[str, str]]:
        for number, line in enumerate(lines, start=1):
            if len(line) == limits.LINE_SIZE:
                raise InputError(self.path, f"the line is over {len(line) // limits.MEGABYTE} MB long", number)
            if fault := _UNDECODED.search(line):
                cause = "is not text: it has a NUL character" if fault[0] == "\0" else not_valid(self._head.encoding)
                raise InputError(self.path, cause, number)
            text = line.removesuffix(line_end).removesuffix("\r")
            yield text, line[len(text) :]

    def _check_version(self, file: BinaryIO) -> None:
        if self.version and self.version != _version(os.fstat(file.fileno())):
            raise InputError(self.path, "changed while it was read; run the command again")

    @cached_property
    def _head(self) -> TextFile:
        """The start, in the encoding of the first stretch of whole lines that is more than ASCII."""
        with reading(self.path) as file:
            stretches = iter(lambda: file.read(_HEAD) + file.readline(limits.LINE_SIZE), b"")
            start = next(stretches, b"")
            sample = next((one for one in chain([start], stretches) if b"\0" in one or not one.isascii()), start)
        bom, encoding = bom_of(start), encoding_of(self.path, sample, self.option, self.languages)
        return TextFile(self.path, start[len(bom) :].decode(encoding, "replace"), encoding, bom)


LineFile = TextFile | StreamedFile


def is_large(path: Path) -> bool:
    """A pipe never is, since it can be read only once."""
    try:
        return path.is_file() and path.stat().st_size >= _HEAD
    except OSError:
        return False  # reading it reports the fault


def line_file(path: Path, option: str | None, languages: Sequence[str]) -> LineFile:
    if is_large(path):
        return StreamedFile(path, option, languages, _version(path.stat()))
    return _whole(path, option, languages)


def _whole(path: Path, option: str | None, languages: Sequence[str]) -> TextFile:
    data = read_bytes(path, limits.FILE_SIZE)
    return TextFile.of(path, data, encoding_of(path, data, option, languages))


def _version(status: os.stat_result) -> tuple[int, int]:
    return status.st_size, status.st_mtime_ns
