"""Writing new tables, in which no text of a user's is taken for a formula."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import Any, NamedTuple

from redraft.core.errors import RedraftError

Cell = str | int | float | None

# A spreadsheet that opens a CSV file computes a cell that starts with one of these.
_FORMULA_STARTS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")
_MOST_ROWS = 1_048_576


class NewSheet(NamedTuple):
    """A sheet without `headings` is a list of facts."""

    name: str
    headings: Sequence[str]
    widths: Sequence[int]
    rows: Iterable[Sequence[Cell]]


def csv_lines(headings: Sequence[str], rows: Iterable[Sequence[Cell]]) -> Iterator[bytes]:
    """With a byte order mark, by which Excel knows UTF-8."""
    yield "\ufeff".encode()
    for row in chain([headings], rows):
        csv.writer(line := io.StringIO()).writerow(map(_guarded, row))
        yield line.getvalue().encode(errors="backslashreplace")


def _guarded(cell: Cell) -> Cell:
    return f"'{cell}" if isinstance(cell, str) and cell.lstrip().startswith(_FORMULA_STARTS) else cell


def unguarded(text: str) -> str:
    """A cell without the apostrophe that kept it from being a formula. One that is closed again is a quotation mark."""
    return text[1:] if text.startswith("'") and text[1:].startswith(_FORMULA_STARTS) and text[-1] != "'" else text


def workbook_bytes(sheets: Iterable[NewSheet]) -> bytes:
    from xlsxwriter import Workbook

    content = io.BytesIO()
    with Workbook(content, {"in_memory": True}) as workbook:
        wrapped, bold = workbook.add_format({"text_wrap": True, "valign": "top"}), workbook.add_format({"bold": True})
        for name, headings, widths, rows in sheets:
            sheet = workbook.add_worksheet(name)
            for index, width in enumerate(widths):
                sheet.set_column(index, index, width)
            _write_row(sheet, 0, headings, bold)
            number = 0
            for number, row in enumerate(rows, start=1 if headings else 0):
                if number == _MOST_ROWS:
                    raise RedraftError("the rows are more than a sheet can hold; choose a name that ends in .csv")
                _write_row(sheet, number, row, wrapped)
            if headings:
                sheet.freeze_panes(1, 0)
                sheet.autofilter(0, 0, number, len(headings) - 1)
    return content.getvalue()


def _write_row(sheet: Any, number: int, row: Sequence[Cell], style: Any) -> None:
    for index, cell in enumerate(row):
        if isinstance(cell, int | float):
            sheet.write_number(number, index, cell, style)
        elif cell:
            text = cell.encode(errors="backslashreplace").decode()
            # The library would take text of this shape for the markup of a formatted cell.
            if text.startswith("<r>") and text.endswith("</r>"):
                sheet.write_rich_string(number, index, text[0], text[1], text[2:], style)
            else:
                sheet.write_string(number, index, text, style)
