"""Telling a file's format by its content, and by its name only where the content says nothing."""

import re
from enum import Enum, auto
from pathlib import Path

from redraft.core.errors import InputError
from redraft.formats.files import peek, reading
from redraft.formats.resources.kinds import Kind, kind_of

_XML = re.compile(r"\s*<(?:\?xml|!DOCTYPE|(?:\w+:)?(?:xliff|tmx|martif|tbx|mtf)\b)")
_BILINGUAL_XML = re.compile(r"\s*(?:<\?.*?\?>\s*|<!--.*?-->\s*)*+<(?:!DOCTYPE\s+)?(?:\w+:)?(?:xliff|tmx)\b", re.DOTALL)
_PO = re.compile(r'(?:\s|#[^\r\n]*)*+(?:msgid|msgctxt|domain)\s*"')
XLIFF_AND_TMX = (".xlf", ".xliff", ".sdlxliff", ".mqxliff", ".mxliff", ".tmx")
TABLES = (".csv", ".tsv")
JSON_LINES = (".jsonl", ".ndjson")
WORKBOOKS = (".xlsx", ".xlsm")
_RECORD_TEXTS = frozenset("source src draft mt reference pe post_edit".split())
_MOST_FIELDS = 20


class Format(Enum):
    XML = auto()
    PO = auto()
    WORKBOOK = auto()
    JSON = auto()
    DELIMITED = auto()
    RESOURCE = auto()


def format_of(path: Path, data: bytes) -> Format:
    suffix, start = path.suffix.lower(), peek(data)
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise InputError(path, "is an old or encrypted Office file; save it as XLSX without a password")
    if data.startswith(b"PK\x03\x04"):
        return Format.WORKBOOK
    if (kind := kind_of(path, start)) and not _PO.match(start):
        return Format.JSON if kind in (Kind.JSON, Kind.XCSTRINGS) and _has_records(start) else Format.RESOURCE
    if _XML.match(start) or _BILINGUAL_XML.match(start):
        return Format.XML
    if _PO.match(start) or suffix in (".po", ".pot"):
        return Format.PO
    if suffix in (*XLIFF_AND_TMX, ".xml", ".tbx"):
        return Format.XML
    if suffix not in TABLES and (suffix in JSON_LINES or start.lstrip().startswith(('{"', '[{"'))):
        return Format.JSON
    return Format.WORKBOOK if suffix in WORKBOOKS else Format.DELIMITED


def is_resource_file(path: Path) -> bool:
    """A pipe never is, since a look at it would use it up."""
    return path.is_file() and format_of(path, head_of(path)) is Format.RESOURCE


def is_xliff_tmx_or_po(start: str) -> bool:
    return bool(_BILINGUAL_XML.match(start) or _PO.match(start))


def _has_records(start: str) -> bool:
    """Whether JSON is JSON Lines, or a list that is meant as such, and not one object with an app's texts."""
    first, *rest = (line.strip() for line in re.split(r"[\r\n]", start.strip(), maxsplit=1))
    if not first or first.startswith("["):
        return True
    if rest and rest[0].startswith("{"):
        return first.startswith("{") and not first.endswith((":", "[", ","))
    # A minified file of texts is one line too, but has many keys.
    fields = re.findall(r'"(\w+)"\s*:', re.split('"glossary"|"terms"', first)[0])
    is_whole = first.endswith("}")
    has_texts = len(_RECORD_TEXTS.intersection(fields)) >= (2 if is_whole else 1)
    return has_texts and len(fields) <= _MOST_FIELDS and (is_whole or not rest)


def head_of(path: Path) -> bytes:
    """Enough of a file to tell its format."""
    with reading(path) as file:
        return file.read(2**16)
