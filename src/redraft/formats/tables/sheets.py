"""Which sheets of a workbook hold a table to read."""

import logging
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from redraft.core.errors import InputError
from redraft.formats.language_choice import Wanted
from redraft.formats.tables.columns import HEAD, TableKind, find_header
from redraft.formats.tables.rows import Row
from redraft.formats.tables.workbook import Sheet, SheetCell, Workbook

_log = logging.getLogger(__name__)


class Table(NamedTuple):
    sheet: Sheet
    head: list[Row[SheetCell]]


def tables(workbook: Workbook, kind: TableKind, wanted: Wanted, columns: str | None, name: str | None) -> list[Table]:
    """The sheet of this name if there is one, else each visible sheet with a header, else the only one with text."""
    named = [sheet for sheet in workbook.sheets if sheet.name.lower() == (name or "").lower()]
    sheets = named or [sheet for sheet in workbook.sheets if not sheet.is_hidden]
    filled = [table for sheet in sheets if (table := Table(sheet, list(islice(workbook.rows(sheet), HEAD)))).head]
    if len(filled) < 2:
        return filled
    found = list(_with_header(workbook, filled, kind, wanted, columns))
    if name or not found:
        listed = ", ".join(f"'{table.sheet.name}'" for table in filled)
        cause = f"has no sheet '{name}'" if name else "has no sheet with a header for source and target"
        raise InputError(workbook.path, f"{cause}; choose one of {listed} with --sheet")
    for table in filled:
        if table not in found:
            _log.warning("%s: has no header for this pair; read it with --sheet", workbook.place(table.sheet))
    return found


def _with_header(
    workbook: Workbook, candidates: list[Table], kind: TableKind, wanted: Wanted, columns: str | None
) -> Iterator[Table]:
    """The first such sheet settles the languages for the rest."""
    for table in candidates:
        if layout := find_header(workbook.place(table.sheet), table.head, kind, wanted, columns):
            wanted = Wanted(*layout.languages)
            yield table
