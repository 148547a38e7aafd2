"""CSV and TSV, parsed with the place of each cell so that one cell can change and nothing else."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from redraft.errors import InputError
from redraft.formats.files import TextFile
from redraft.segment import Span

_SAMPLE_ROWS = 50


class Cell(NamedTuple):
    text: str
    span: Span
    quoted: bool = False

    def written(self, text: str, delimiter: str) -> str:
        """Other text for this cell, quoted if the cell was or the text needs it."""
        special = delimiter + "\r\n" + '"' * (delimiter != "\t" and '"' not in self.text)
        return '"' + text.replace('"', '""') + '"' if self.quoted or set(text) & set(special) else text


class Row(NamedTuple):
    line: int
    cells: list[Cell]

    def text(self, column: int) -> str:
        return self.cells[column].text if column < len(self.cells) else ""

    @property
    def width(self) -> int:
        """The number of cells up to the last one that is not blank."""
        return max((index + 1 for index, cell in enumerate(self.cells) if cell.text.strip()), default=0)


def rows(file: TextFile, delimiter: str) -> Iterator[Row]:
    """The rows that are not blank."""
    separator = re.escape(delimiter)
    # Tab-separated files often have no quoting at all: there a quote counts only around a whole cell without tabs.
    inside = r'[^"\t]' if delimiter == "\t" else '[^"]'
    pattern = re.compile(
        rf'(?: *(?P<quoted>"(?:{inside}|"")*+") *|(?P<plain>[^{separator}\r\n]*))({separator}|\r\n?|\n|\Z)'
    )
    row, line = Row(1, []), 1
    for match in pattern.finditer(file.text):
        if quoted := match["quoted"]:
            row.cells.append(Cell(quoted[1:-1].replace('""', '"'), Span(*match.span("quoted")), quoted=True))
            line += quoted.count("\n")
        elif delimiter != "\t" and match["plain"].startswith('"') and match["plain"].count('"') % 2:
            raise InputError(file.path, "a quoted cell is not closed", line)
        else:
            row.cells.append(Cell(match["plain"], Span(*match.span("plain"))))
        if match[3] != delimiter:
            if row.width:
                yield row
            line += 1
            row = Row(line, [])


def delimiter_of(file: TextFile) -> str:
    """The delimiter that gives the largest share of rows the same number of cells, two or more."""

    def regularity(delimiter: str) -> float:
        widths: list[int] = []
        with suppress(InputError):
            widths.extend(len(row.cells) for row in islice(rows(file, delimiter), _SAMPLE_ROWS))
        return max((widths.count(width) / len(widths) for width in set(widths) - {1}), default=0)

    if file.path.suffix.lower() in (".tsv", ".tab") and regularity("\t"):
        return "\t"
    return max("\t;,|", key=regularity) if any(map(regularity, "\t;,|")) else ","
