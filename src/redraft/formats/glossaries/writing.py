"""Writing a glossary as CSV, XLSX or TBX, so that it loads as it is."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

from redraft.core.errors import InputError
from redraft.formats.glossaries.escapes import escaped
from redraft.formats.glossaries.fields import TRUTH, TermStatus
from redraft.formats.glossaries.new_rows import GlossaryRow, loadable
from redraft.formats.glossaries.new_termbase import termbase_bytes
from redraft.formats.tables.writing import Cell, NewSheet, csv_lines, workbook_bytes
from redraft.formats.writing import check_writable, write_atomically

__all__ = ["GlossaryRow", "check_glossary_name", "glossary_bytes", "write_glossary"]

# The reader knows no heading from "count" to "example target". A plain "example" would count as a definition.
_WIDTHS = {
    "source": 26,
    "target": 30,
    "pos": 10,
    "gender": 10,
    "forbidden": 24,
    "count": 9,
    "other renderings": 30,
    "example source": 50,
    "example target": 50,
    "source language": 18,
    "target language": 18,
    "status": 11,
}


def check_glossary_name(path: Path) -> None:
    if path.suffix.lower() not in _WRITERS:
        raise InputError(path, "a new glossary's name must end in .csv, .tbx or .xlsx")
    check_writable(path)


def write_glossary(path: Path, rows: Iterable[GlossaryRow]) -> None:
    check_glossary_name(path)
    write_atomically(path, glossary_bytes(rows, path.suffix))


def glossary_bytes(rows: Iterable[GlossaryRow], suffix: str) -> bytes:
    """The rows may be of several language pairs."""
    return _WRITERS[suffix.lower()](loadable(rows))


def _sheet(rows: Sequence[GlossaryRow]) -> NewSheet:
    headings = list(_WIDTHS)
    if len({row.term for row in rows}) == len(rows):
        headings.remove("status")
    # Under the plain heading, a word such as "falsch" would be taken for a yes or a no.
    if any(TRUTH.knows(row.forbidden[0]) for row in rows if row.forbidden):
        headings[headings.index("forbidden")] = "forbidden words"
    width = len(headings)
    return NewSheet("Terms", headings, list(_WIDTHS.values())[:width], (cells[:width] for cells in _cells(rows)))


def _cells(rows: Iterable[GlossaryRow]) -> Iterator[list[Cell]]:
    seen = set()
    for row in rows:
        terms = escaped(row.source), escaped(row.target), row.pos, row.gender, "|".join(map(escaped, row.forbidden))
        status = TermStatus.ADMITTED if row.term in seen else TermStatus.PREFERRED
        yield [*terms, row.count, "; ".join(row.others), *(row.example or ("", "")), *row.languages, status]
        seen.add(row.term)


def _csv_bytes(rows: Sequence[GlossaryRow]) -> bytes:
    sheet = _sheet(rows)
    return b"".join(csv_lines(sheet.headings, sheet.rows))


_WRITERS: dict[str, Callable[[Sequence[GlossaryRow]], bytes]] = {
    ".csv": _csv_bytes,
    ".xlsx": lambda rows: workbook_bytes([_sheet(rows)]),
    ".tbx": termbase_bytes,
}
