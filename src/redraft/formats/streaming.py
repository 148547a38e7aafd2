"""Reading a text file line by line, however large it is."""

import io
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from redraft.errors import InputError
from redraft.formats.files import TextFile
from redraft.formats.limits import MEGABYTE

# The start of a file decides its encoding. Its size is a multiple of every encoding's unit.
_HEAD = 4 * MEGABYTE
_UNDECODED = re.compile("[\0\udc80-\udcff]")


@dataclass(frozen=True, slots=True)
class StreamedFile:
    """Has the `lines` of a `TextFile`. `fallback` is the user's encoding for a file that is not Unicode."""

    path: Path
    fallback: str | None = None

    def lines(self) -> Iterator[tuple[str, str]]:
        try:
            with self.path.open("rb") as file:
                data = file.read(_HEAD)
                if len(data) < _HEAD:
                    yield from TextFile.of(self.path, data, fallback=self.fallback).lines()
                    return
                head = self._head(data)
                file.seek(len(head.bom))
                encoding = self.fallback if self.fallback and head.text.isascii() and not head.bom else head.encoding
                line_end = "\n" if "\n" in head.text else "\r"
                for number, line in enumerate(io.TextIOWrapper(file, encoding, "surrogateescape", line_end), start=1):
                    if _UNDECODED.search(line):
                        raise InputError(self.path, f"is not valid {encoding.upper()}; save the file as UTF-8", number)
                    text = line.removesuffix(line_end).removesuffix("\r")
                    yield text, line[len(text) :]
        except UnicodeDecodeError as error:
            raise InputError(self.path, f"is not valid {error.encoding.upper()}; save the file as UTF-8") from error
        except OSError as error:
            raise InputError(self.path, f"cannot be read: {error.strerror}") from error

    def _head(self, data: bytes) -> TextFile:
        """The cut may have split a character."""
        for cut in range(3):
            try:
                return TextFile.of(self.path, data[: len(data) - cut], fallback=self.fallback)
            except InputError:
                continue
        return TextFile.of(self.path, data[:-3], fallback=self.fallback)


LineFile = TextFile | StreamedFile
