"""Which sheets of a workbook hold a table to read."""

import logging
from itertools import islice

from redraft.core.errors import InputError
from redraft.formats.language_choice import OtherLanguagesError, Wanted
from redraft.formats.tables.columns import HEAD, TableKind, find_header
from redraft.formats.tables.rows import Row
from redraft.formats.tables.workbook import Sheet, SheetCell, Workbook

# The first rows of each sheet.
Heads = dict[Sheet, list[Row[SheetCell]]]

_log = logging.getLogger(__name__)


def tables(workbook: Workbook, kind: TableKind, wanted: Wanted, columns: str | None, name: str | None) -> Heads:
    """The sheet of this name if there is one, else each visible sheet with a header, else the only one with text."""
    named = [sheet for sheet in workbook.sheets if sheet.name.lower() == (name or "").lower()]
    sheets = named or [sheet for sheet in workbook.sheets if not sheet.is_hidden]
    filled = {sheet: head for sheet in sheets if (head := list(islice(workbook.rows(sheet), HEAD)))}
    if len(filled) < 2:
        return filled
    found = {}
    for sheet, head in filled.items():
        if layout := find_header(workbook.place(sheet), head, kind, wanted, columns):
            found[sheet] = head
            wanted = Wanted(*layout.languages)  # the first such sheet settles the languages for the rest
    if name or not found:
        listed = ", ".join(f"'{sheet.name}'" for sheet in filled)
        cause = f"has no sheet '{name}'" if name else "has no sheet with a header for source and target"
        raise (InputError if name else OtherLanguagesError)(
            workbook.path, f"{cause}; choose one of {listed} with --sheet"
        )
    for sheet in filled:
        if sheet not in found:
            _log.warning("%s: has no header for this pair; read it with --sheet", workbook.place(sheet))
    return found
