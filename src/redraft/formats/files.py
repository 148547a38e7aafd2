"""Reading a file's bytes, and turning them into text."""

import codecs
import os
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import BinaryIO

from redraft.core.errors import InputError
from redraft.core.language_tags import language_code, variants
from redraft.core.spans import Change
from redraft.formats.limits import MEGABYTE
from redraft.formats.splicing import spliced

_WIDE = ("utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be")
_BOMS = {"\ufeff".encode(encoding): encoding for encoding in ("utf-8", *_WIDE)}
# The Windows code pages of the languages that Windows-1252 does not serve.
_CODE_PAGES = dict.fromkeys("bs cs hr hu pl ro sk sl sq sr-Latn".split(), "cp1250")
_CODE_PAGES |= dict.fromkeys("be bg mk mn ru sr uk".split(), "cp1251") | dict.fromkeys(["et", "lt", "lv"], "cp1257")
_CODE_PAGES |= {"el": "cp1253", "tr": "cp1254", "he": "cp1255", "ar": "cp1256", "fa": "cp1256", "vi": "cp1258"}
_CODE_PAGES |= {"th": "cp874", "ja": "cp932", "ko": "cp949", "zh": "gb18030", "zh-Hant": "cp950"}
# What Windows-1252 makes of UTF-8, of umlauts from a Mac or DOS, of Polish, and of a word in another script.
_GARBLED = re.compile(r"Ã[¡-¿]|â€|[A-Za-z][€„”Ÿ§][a-z]|[a-z]Š|[a-ln-z][³¹¿]+[a-z]|\b[À-ÿ]?[à-ÿ]{5}")
# Text that an encoding changes if it has wide characters or escapes.
_ASCII = rb"<a b='c'> \u0041 +d- ~{"


@dataclass(frozen=True, slots=True)
class TextFile:
    path: Path
    text: str
    encoding: str = "utf-8"
    bom: bytes = b""

    @classmethod
    def read(cls, path: Path, limit: int | None = None) -> "TextFile":
        return cls.of(path, read_bytes(path, limit))

    @classmethod
    def of(cls, path: Path, data: bytes, encoding: str | None = None) -> "TextFile":
        bom, encoding = bom_of(data), encoding or encoding_of(path, data)
        try:
            text = data[len(bom) :].decode(encoding)
        except UnicodeDecodeError as error:
            line = error.object[: error.start].decode(encoding, "replace").count("\n") + 1
            raise InputError(path, not_valid(encoding), line) from error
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

    def patched(self, changes: Iterable[Change]) -> bytes:
        return self.bom + spliced(self.text, changes).encode(self.encoding)


def not_valid(encoding: str) -> str:
    return f"is not valid {encoding.upper()}; save it as UTF-8 or, if it names no encoding itself, give --encoding"


@contextmanager
def reading(path: Path) -> Iterator[BinaryIO]:
    try:
        with path.open("rb") as file:
            yield file
    except OSError as error:
        raise InputError(path, f"cannot be read: {error.strerror or error}") from error


def read_bytes(path: Path, limit: int | None = None) -> bytes:
    with reading(path) as file:
        if limit is None:
            return file.read()
        if os.fstat(file.fileno()).st_size <= limit:
            # A pipe has no size to ask for, so the reading itself is bounded too.
            data = b"".join(islice(iter(lambda: file.read(MEGABYTE), b""), limit // MEGABYTE + 1))
            if len(data) <= limit:
                return data
    raise InputError(path, f"is larger than the limit of {limit // MEGABYTE} MB; split it")


def bom_of(data: bytes) -> bytes:
    return next((bom for bom in _BOMS if data.startswith(bom)), b"")


def peek(data: bytes) -> str:
    """The start of a file, good enough to read its ASCII."""
    bom = bom_of(data)
    return data[len(bom) : 2**16].decode(_BOMS.get(bom, "latin-1"), "replace").replace("\0", "")


def encoding_of(
    path: Path, data: bytes, option: str | None = None, languages: Iterable[str] = (), declared: str | None = None
) -> str:
    """The encoding that the file has `declared`, or else Unicode, or the user's `option`, or a language's code page."""
    if bom := bom_of(data):
        return _BOMS[bom]
    # Only wide encodings have zero bytes. Most other files need no detector, which is slow to load.
    if b"\0" not in data[:2000]:
        as_utf8 = data.decode(errors="ignore")
        faults = len(data) - len(as_utf8.encode())
        if named := declared or (faults and option):
            return _known(path, named)
        # UTF-8 may be damaged, and is then refused at the line of the fault.
        if not faults or faults < len(as_utf8) - len(as_utf8.encode("ascii", "ignore")):
            return "utf-8"
    return _detected(data, languages)


def _detected(data: bytes, languages: Iterable[str]) -> str:
    """Where nothing fits it is UTF-8, so that the file is refused, not misread."""
    from chardet import detect

    # English fits into every code page, and so says nothing.
    codes = {language_code(tag) for tag in languages} - {"en", ""} or {"en"}
    pages = sorted({_CODE_PAGES.get(tag, "cp1252") for code in codes for tag in variants(_CODE_PAGES, code) or [code]})
    found = detect(
        data, max_bytes=len(data), include_encodings=[*_WIDE, *pages], no_match_encoding=pages[0], compat_names=False
    )["encoding"]
    return "utf-8" if not found or (found == "cp1252" and _GARBLED.search(data.decode(found, "replace"))) else found


def _known(path: Path, name: str) -> str:
    try:
        encoding = codecs.lookup(name).name
        keeps_ascii = _ASCII.decode(encoding, "replace").encode() == _ASCII
    except (LookupError, ValueError) as error:
        raise InputError(path, f"the encoding '{name}' is unknown; save the file as UTF-8") from error
    # A file that names UTF-16 in single bytes was converted since.
    return encoding if keeps_ascii and encoding != "utf-8-sig" else "utf-8"
