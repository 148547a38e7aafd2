"""The top of a table, from which a user chooses its columns."""

from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

from redraft.formats import limits
from redraft.formats.fields import tidy
from redraft.formats.files import read_bytes
from redraft.formats.language_choice import ANY_PAIR
from redraft.formats.recognition import Format, format_of
from redraft.formats.tables import delimited
from redraft.formats.tables.columns import HEAD
from redraft.formats.tables.rows import HasText, Row
from redraft.formats.tables.workbook import Workbook
from redraft.server.uploads import Upload

_ROWS, _MOST_COLUMNS, _LONGEST_CELL = 4, 100, 200


class Preview(NamedTuple):
    """The rows start with the first that has two cells, since any above it are titles. A CSV file has no `sheet`."""

    sheet: str
    rows: list[list[str]]


def previews_of(upload: Upload) -> list[Preview]:
    """One for each sheet that has columns to choose from."""
    with upload.saved() as path:
        data = read_bytes(path, limits.FILE_SIZE)
    match format_of(path, data):
        case Format.WORKBOOK:
            workbook = Workbook(path, data)
            found = [Preview(sheet.name, _top(workbook.rows(sheet))) for sheet in workbook.sheets]
        case Format.DELIMITED:
            found = [Preview("", _top(delimited.rows(*delimited.decode(path, data, ANY_PAIR, upload.options))))]
        case _:
            found = []
    return [preview for preview in found if preview.rows]


def _top(rows: Iterable[Row[HasText]]) -> list[list[str]]:
    shown = [row for row in islice(rows, HEAD) if len(row.filled) > 1][:_ROWS]
    width = min(max((row.width for row in shown), default=0), _MOST_COLUMNS)
    return [[tidy(row.text(column))[:_LONGEST_CELL] for column in range(width)] for row in shown]
