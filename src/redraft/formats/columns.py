"""Which column of a table holds what."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from redraft.errors import InputError
from redraft.formats.delimited import Row
from redraft.formats.fields import tidy

_TITLE_ROWS = 10
_LANGUAGE_NAMES = {
    "de": "german deutsch deu ger",
    "en": "english englisch eng",
    "es": "spanish spanisch español",
    "fr": "french französisch français",
    "it": "italian italienisch italiano",
    "ja": "japanese japanisch",
    "nl": "dutch niederländisch nederlands",
    "pl": "polish polnisch polski",
    "pt": "portuguese portugiesisch português",
    "ru": "russian russisch",
    "zh": "chinese chinesisch",
}
_FILLERS = frozenset(["term", "text", "segment", "terms", "begriff", "benennung", "language"])

SOURCE_NAMES = ("source", "src", "original", "quelle", "quelltext", "ausgangstext", "term", "begriff")
TARGET_NAMES = ("target", "tgt", "trg", "translation", "ziel", "zieltext", "übersetzung")


class Languages(NamedTuple):
    source: str = "en"
    target: str = "de"


class Layout(NamedTuple):
    """The column of each field, and the rows below the header."""

    columns: dict[str, int]
    rows: Sequence[Row]
    width: int | None = None


def language_code(name: str) -> str:
    """`de` for `de`, `DE-de` and `German`."""
    code = re.split(r"[-_ (]", name.strip().lower())[0]
    return next((key for key, names in _LANGUAGE_NAMES.items() if code in names.split()), code)


def find_layout(path: Path, rows: Sequence[Row], names: Mapping[str, Sequence[str]], languages: Languages) -> Layout:
    """Find the header, perhaps below a title. The first two of `names` are required, and may be named by language.

    Without a header they are the first two columns.
    """
    required = dict(zip(names, map(language_code, languages), strict=False))
    headers = [_columns(row, names, required) for row in rows[:_TITLE_ROWS]]
    for index, columns in enumerate(headers):
        if required.keys() <= columns.keys():
            return Layout(columns, rows[index + 1 :], len(rows[index].cells))
    first = next((index for index, row in enumerate(rows) if row.width > 1), 0)
    if first < len(headers) and (headers[first].keys() & required.keys() or rows[first].width < 2):
        # "source" and "target" are plausible terms too, but hardly in a first row.
        field = next(field for field in required if field not in headers[first])
        found = ", ".join(f"'{tidy(cell.text)[:40]}'" for cell in rows[first].cells)
        cause = f"there is no column '{field}' or '{required[field]}'; the columns are {found}"
        raise InputError(path, cause, rows[first].line)
    return Layout({field: column for column, field in enumerate(required)}, rows[first:])


def _columns(row: Row, names: Mapping[str, Sequence[str]], languages: Mapping[str, str]) -> dict[str, int]:
    labels = [_label(cell.text) for cell in row.cells]
    columns: dict[str, int] = {}
    for field, spellings in names.items():
        named = [index for spelling in spellings for index, label in enumerate(labels) if label == spelling]
        by_language = [index for index, label in enumerate(labels) if _language(label) == languages.get(field, "")]
        explicit = [index for index, label in enumerate(labels) if label == field]
        if free := [index for index in explicit + by_language + named if index not in columns.values()]:
            columns[field] = free[0]
    return columns


def _label(text: str) -> str:
    """A heading without its noise: "Source term (EN)" is "source", and "Term [de-DE]" is "de de"."""
    words: list[str] = re.findall(r"[^\W_]+", tidy(text).lower())
    words = [word for word in words if word not in _FILLERS] or words
    if len(words) > 1 and words[0] in ("source", "target", "draft") and _language(" ".join(words[1:])):
        return words[0]
    return " ".join(words)


def _language(label: str) -> str | None:
    code, _, region = label.partition(" ")
    is_language = len(code) == 2 or language_code(code) != code
    is_region = len(region) <= 2 or region in ("united states", "united kingdom", "germany", "deutschland")
    return language_code(code) if is_language and is_region else None


def check_width(path: Path, row: Row, width: int | None) -> None:
    if width and row.width > width:
        raise InputError(path, f"has {row.width} cells, not {width}; quote cells that contain the delimiter", row.line)
