"""Telling a file's format by its content, and by its name only where the content says nothing."""

import os
import re
from collections.abc import Container, Iterator
from enum import Enum, auto
from pathlib import Path

from redraft.core.errors import InputError
from redraft.formats.files import peek, reading

_XML = re.compile(r"\s*<(?:\?xml|!DOCTYPE|(?:\w+:)?(?:xliff|tmx|martif|tbx|mtf)\b)")
_BILINGUAL_XML = re.compile(r"\s*(?:<\?.*?\?>\s*|<!--.*?-->\s*)*+<(?:!DOCTYPE\s+)?(?:\w+:)?(?:xliff|tmx)\b", re.DOTALL)
_PO = re.compile(r'(?:\s|#[^\r\n]*)*+(?:msgid|msgctxt|domain)\s*"')
_XLIFF_AND_TMX = (".xlf", ".xliff", ".sdlxliff", ".mqxliff", ".mxliff", ".tmx")
_TABLES = (".csv", ".tsv")
_JSON_LINES = (".jsonl", ".ndjson")
_WORKBOOKS = (".xlsx", ".xlsm")


class Format(Enum):
    XML = auto()
    PO = auto()
    WORKBOOK = auto()
    JSON = auto()
    DELIMITED = auto()


def format_of(path: Path, data: bytes) -> Format:
    suffix, start = path.suffix.lower(), peek(data)
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise InputError(path, "is an old or encrypted Office file; save it as XLSX without a password")
    if data.startswith(b"PK\x03\x04"):
        return Format.WORKBOOK
    if _XML.match(start) or _BILINGUAL_XML.match(start):
        return Format.XML
    if _PO.match(start) or suffix in (".po", ".pot"):
        return Format.PO
    if suffix in (*_XLIFF_AND_TMX, ".xml", ".tbx"):
        return Format.XML
    if suffix not in _TABLES and (suffix in (*_JSON_LINES, ".json") or start.lstrip().startswith(('{"', '[{"'))):
        return Format.JSON
    return Format.WORKBOOK if suffix in _WORKBOOKS else Format.DELIMITED


def head_of(path: Path) -> bytes:
    """Enough of a file to tell its format."""
    with reading(path) as file:
        return file.read(2**16)


def bilingual_files(folder: Path, excluded: Container[str] = ()) -> Iterator[Path]:
    """The files to work on in a folder and below it, but for those whose real paths are `excluded`."""
    try:
        entries = sorted(folder.iterdir())
    except OSError:
        yield folder  # opening it reports the fault, and the run goes on
        return
    for path in entries:
        # Office marks an open file with a "~$" twin.
        if path.name.startswith((".", "~$")) or os.path.realpath(path) in excluded:
            continue
        if path.is_dir() and not path.is_symlink():
            yield from bilingual_files(path, excluded)
        elif path.is_file() and _looks_bilingual(path):
            yield path


def _looks_bilingual(path: Path) -> bool:
    if path.suffix.lower() in (*_XLIFF_AND_TMX, *_TABLES, *_JSON_LINES, *_WORKBOOKS, ".po"):
        return True
    try:
        start = peek(head_of(path))
    except InputError:
        return True  # so that the fault is reported
    # Templates and editors' backups are not translations.
    return bool(_BILINGUAL_XML.match(start) or _PO.match(start)) and not path.name.endswith((".pot", "~", ".bak"))
