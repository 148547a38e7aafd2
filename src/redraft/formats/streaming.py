"""Reading a text file line by line, however large it is."""

import io
import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path

from redraft.core.errors import InputError
from redraft.formats import limits
from redraft.formats.files import TextFile, encoding_of

# A smaller file is read whole.
_HEAD = 4 * limits.MEGABYTE
_FROM_ASCII = re.compile(rb"[\0-\x7f].*", re.DOTALL)
_UNDECODED = re.compile("[\0\udc80-\udcff]")


@dataclass(frozen=True)
class StreamedFile:
    """Stands in for a `TextFile`. `fallback` is the user's encoding for a file that is not Unicode.

    With a `version`, each reading makes sure that the file is still the same.
    """

    path: Path
    fallback: str | None = None
    version: tuple[int, int] | None = None

    @property
    def bom(self) -> bytes:
        return self._head.bom

    def encode(self, text: str, line: int) -> bytes:
        return self._head.encode(text, line)

    def lines(self) -> Iterator[tuple[str, str]]:
        try:
            with self.path.open("rb") as file:
                self._check_version(file)
                if len(data := file.read(_HEAD)) < _HEAD:
                    yield from TextFile.of(self.path, data, fallback=self.fallback).lines()
                    return
                del data
                file.seek(0)  # a pipe fails here, before it is opened a second time
                file.seek(len(self.bom))
                line_end = "\r" if "\r" in self._head.text[:-1] and "\n" not in self._head.text else "\n"
                with io.TextIOWrapper(file, self._head.encoding, "surrogateescape", line_end) as text:
                    yield from self._checked(iter(partial(text.readline, limits.LINE_SIZE), ""), line_end)
                    self._check_version(file)
        except UnicodeDecodeError as error:
            raise InputError(self.path, f"is not valid {error.encoding.upper()}; save the file as UTF-8") from error
        except OSError as error:
            raise InputError(self.path, f"cannot be read: {error.strerror or error}") from error

    def _checked(self, lines: Iterator[str], line_end: str) -> Iterator[tuple[str, str]]:
        for number, line in enumerate(lines, start=1):
            if len(line) == limits.LINE_SIZE:
                raise InputError(self.path, f"the line is over {len(line) // limits.MEGABYTE} MB long", number)
            if fault := _UNDECODED.search(line):
                invalid = f"is not valid {self._head.encoding.upper()}; save the file as UTF-8"
                cause = "is not text: it has a NUL character" if fault[0] == "\0" else invalid
                raise InputError(self.path, cause, number)
            text = line.removesuffix(line_end).removesuffix("\r")
            yield text, line[len(text) :]

    def _check_version(self, file: io.BufferedReader) -> None:
        if self.version and self.version != _version(os.fstat(file.fileno())):
            raise InputError(self.path, "changed while it was read; run the command again")

    @cached_property
    def _head(self) -> TextFile:
        """The start, in the encoding of the first stretch that is more than ASCII."""
        with self.path.open("rb") as file:
            start = sample = file.read(_HEAD)
            while sample.isascii() and b"\0" not in start and (following := file.read(_HEAD)):
                sample = b" " + following  # the space keeps its start from passing for a byte order mark
            # The cut may have split a character.
            rest = _FROM_ASCII.sub(b"", file.read(_HEAD))
        bom, encoding = encoding_of(self.path, sample + rest, fallback=self.fallback)
        return TextFile(self.path, start[len(bom) :].decode(encoding, "replace"), encoding, bom)


LineFile = TextFile | StreamedFile


def streamed_if_large(path: Path, fallback: str | None) -> StreamedFile | None:
    """None for a file that is better read whole, and for a pipe, which can be read only once."""
    try:
        status = path.stat()
    except OSError:
        return None  # reading it reports the fault
    return StreamedFile(path, fallback, _version(status)) if status.st_size >= _HEAD and path.is_file() else None


def _version(status: os.stat_result) -> tuple[int, int]:
    return status.st_size, status.st_mtime_ns
