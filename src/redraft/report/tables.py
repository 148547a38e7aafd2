"""The findings as a workbook or a CSV file, in which no text of a user's is taken for a formula."""

import csv
import io
from collections.abc import Iterator, Sequence
from datetime import date
from itertools import chain
from typing import Any

from redraft.core.errors import RedraftError
from redraft.core.segments import Status
from redraft.jobs.run import Run
from redraft.report.findings import Cell, columns_of, rows_of

# A spreadsheet that opens a CSV file computes a cell that starts with one of these.
_FORMULA_STARTS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")
_MOST_ROWS = 1_048_576


def findings_csv(run: Run) -> Iterator[bytes]:
    """With a byte order mark, by which Excel knows UTF-8."""
    yield "\ufeff".encode()
    headings: list[Cell] = [column.heading for column in columns_of(run)]
    for row in chain([headings], rows_of(run)):
        csv.writer(line := io.StringIO()).writerow(map(_as_text, row))
        yield line.getvalue().encode(errors="backslashreplace")


def _as_text(cell: Cell) -> Cell:
    return f"'{cell}" if isinstance(cell, str) and cell.lstrip().startswith(_FORMULA_STARTS) else cell


def findings_workbook(run: Run) -> Iterator[bytes]:
    from xlsxwriter import Workbook

    if run.summary.terms[Status.UNRESOLVED] + run.summary.terms[Status.FIXED] >= _MOST_ROWS:
        raise RedraftError("the findings are more than a sheet can hold; give the report a name that ends in .csv")
    content, columns = io.BytesIO(), columns_of(run)
    with Workbook(content, {"in_memory": True}) as workbook:
        wrapped, bold = workbook.add_format({"text_wrap": True, "valign": "top"}), workbook.add_format({"bold": True})
        findings, about = workbook.add_worksheet("Findings"), workbook.add_worksheet("About")
        for index, column in enumerate(columns):
            findings.set_column(index, index, column.width)
            findings.write_string(0, index, column.heading, bold)
        number = 0
        for number, row in enumerate(rows_of(run), start=1):
            _write_row(findings, number, row, wrapped)
        findings.freeze_panes(1, 0)
        findings.autofilter(0, 0, number, len(columns) - 1)
        about.set_column(0, 0, 22)
        about.set_column(1, 1, 100)
        for number, fact in enumerate(_about(run)):
            _write_row(about, number, fact, wrapped)
    yield content.getvalue()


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


def _about(run: Run) -> Iterator[Sequence[Cell]]:
    terms = run.summary.terms
    yield ["Report", f"redraft {run.command}"]
    yield ["Date", date.today().isoformat()]
    yield from (["Glossary", name] for name in run.glossaries)
    yield ["Segments", run.summary.segments]
    yield ["Terms in place", terms[Status.COMPLIANT] + terms[Status.FIXED]]
    if run.command == "edit":
        yield ["Terms fixed", terms[Status.FIXED]]
    yield ["Terms violated", terms[Status.UNRESOLVED]]
    yield from (["File", file.name] for file in run.files)
    yield from (["Failed", error] for error in run.errors)
    yield from (["Warning", warning] for warning in run.warnings)
