"""Reading text in whatever encoding it was saved."""

import codecs
import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from redraft.core.errors import InputError
from redraft.formats.limits import MEGABYTE

_BOMS = {
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}
# Text that an encoding changes if it has wide characters or escapes.
_ASCII = rb"<a b='c'> \u0041 +d- ~{"
_UTF8_LETTER = re.compile(rb"\xc3[\x80-\xbf]|\xe2\x80[\x80-\xbf]")
# Where Mac and DOS files have umlauts, Windows-1252 has nothing, or punctuation that never stands inside a word.
_NOT_WINDOWS = re.compile(rb"[\x81\x8d\x8f\x90\x9d]|[A-Za-z][\x80\x84\x8a\x94\x9a\x9f\xa7][a-z]")


@dataclass(frozen=True, slots=True)
class TextFile:
    path: Path
    text: str
    encoding: str = "utf-8"
    bom: bytes = b""

    @classmethod
    def read(cls, path: Path, limit: int | None = None, fallback: str | None = None) -> "TextFile":
        return cls.of(path, read_bytes(path, limit), fallback=fallback)

    @classmethod
    def of(cls, path: Path, data: bytes, *, declared: str | None = None, fallback: str | None = None) -> "TextFile":
        """`declared` is the encoding that the file names, and `fallback` the user's for a file that is not Unicode."""
        bom, encoding = encoding_of(path, data, declared=declared, fallback=fallback)
        try:
            text = data[len(bom) :].decode(encoding)
        except UnicodeDecodeError as error:
            line = error.object[: error.start].decode(encoding, "replace").count("\n") + 1
            raise InputError(path, f"is not valid {encoding.upper()}; save the file as UTF-8", line) from error
        if "\0" in text:
            raise InputError(path, "is not text: it has a NUL character", text.count("\n", 0, text.index("\0")) + 1)
        return cls(path, text, encoding, bom)

    def lines(self) -> Iterator[tuple[str, str]]:
        """Each line and its line end. A carriage return alone ends a line only in a file without line feeds."""
        pattern = r"([^\n]*?)(\r?\n|\Z)" if "\n" in self.text else r"([^\r]*)(\r|\Z)"
        return ((match[1], match[2]) for match in re.finditer(pattern, self.text) if match[0])

    def encode(self, text: str, line: int) -> bytes:
        try:
            return text.encode(self.encoding)
        except UnicodeEncodeError as error:
            cause = f"the edit needs '{text[error.start]}', which {self.encoding} lacks; save the file as UTF-8"
            raise InputError(self.path, cause, line) from error


def read_bytes(path: Path, limit: int | None = None) -> bytes:
    try:
        with path.open("rb") as file:
            if limit is None:
                return file.read()
            if os.fstat(file.fileno()).st_size <= limit:
                # A pipe has no size to ask for, so the reading itself is bounded too.
                data = b"".join(islice(iter(lambda: file.read(MEGABYTE), b""), limit // MEGABYTE + 1))
                if len(data) <= limit:
                    return data
    except OSError as error:
        raise InputError(path, f"cannot be read: {error.strerror}") from error
    raise InputError(path, f"is larger than the limit of {limit // MEGABYTE} MB; split it")


def peek(data: bytes) -> str:
    """The start of a file, good enough to read its ASCII."""
    bom, encoding = _evident_encoding(data)
    return data[len(bom) : 2**16].decode(encoding or "latin-1", "replace")


def encoding_of(path: Path, data: bytes, *, declared: str | None = None, fallback: str | None) -> tuple[bytes, str]:
    """The byte order mark, and the encoding."""
    bom, encoding = _evident_encoding(data)
    return bom, encoding or (_known(path, declared) if declared else _guess_encoding(path, data, fallback))


def _evident_encoding(data: bytes) -> tuple[bytes, str | None]:
    """The byte order mark, and the encoding that it or UTF-16's zero bytes give away."""
    if bom := next((bom for bom in _BOMS if data.startswith(bom)), b""):
        return bom, _BOMS[bom]
    start = data[:2000]
    for encoding, high_bytes in (("utf-16-le", start[1::2]), ("utf-16-be", start[::2])):
        if high_bytes.count(0) > len(high_bytes) / 2:
            return b"", encoding
    return b"", None


def _known(path: Path, name: str) -> str:
    try:
        encoding = codecs.lookup(name).name
        keeps_ascii = _ASCII.decode(encoding, "replace").encode() == _ASCII
    except (LookupError, ValueError) as error:
        raise InputError(path, f"the encoding '{name}' is unknown; save the file as UTF-8") from error
    # A file that names UTF-16 in single bytes was converted since.
    return encoding if keeps_ascii and encoding != "utf-8-sig" else "utf-8"


def _guess_encoding(path: Path, data: bytes, fallback: str | None) -> str:
    if data.isascii() or "\ufffd" not in (as_utf8 := data.decode(errors="replace")):
        return "utf-8"
    if fallback and as_utf8.encode() != data:
        return _known(path, fallback)
    if _UTF8_LETTER.search(data):
        return "utf-8"
    # Western languages have an accent here and there; other scripts have whole words of such bytes.
    runs = [len(run) for run in re.findall(rb"[\x80-\xff]+", data[:MEGABYTE])]
    if sum(run for run in runs if run > 2) > max(sum(runs) / 2, 4):
        raise InputError(path, "is neither Unicode nor Windows-1252; save it as UTF-8, or name it with --encoding")
    if not _NOT_WINDOWS.search(data):
        return "cp1252"
    from charset_normalizer import from_bytes

    guess = from_bytes(data, cp_isolation=["cp1252", "cp1250", "mac_roman", "cp850"]).best()
    return guess.encoding if guess else "utf-8"
