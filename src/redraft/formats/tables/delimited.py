"""CSV and TSV, parsed with the place of each cell so that one cell can change and nothing else."""

import logging
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

from redraft.core.errors import InputError
from redraft.core.spans import Span
from redraft.formats.files import TextFile, encoding_of, peek
from redraft.formats.language_choice import Wanted
from redraft.formats.options import ReadOptions
from redraft.formats.tables.columns import BILINGUAL, HEAD, is_known
from redraft.formats.tables.headings import heading_of
from redraft.formats.tables.rows import Row

_DELIMITERS = "\t;,|"
_SAMPLE_ROWS = 50
_SINGLE_QUOTED = re.compile(r"'(?:[^'\r\n]|'')*+'([ \t;,|])'(?:[^'\r\n]|'')*+'(?:\1'(?:[^'\r\n]|'')*+')*+(?:[\r\n]|\Z)")
_HEADING = re.compile(r"(?i)(?:\A|['\t ;,|])(?:source|en|english)'")

_log = logging.getLogger(__name__)


class Dialect(NamedTuple):
    delimiter: str
    quote: str = '"'


class DelimitedCell(NamedTuple):
    text: str
    span: Span
    quoted: bool = False

    def written(self, text: str, dialect: Dialect) -> str:
        """Other text for this cell, quoted if the cell was or the text needs it."""
        delimiter, quote = dialect
        special = delimiter + "\r\n" + quote * (delimiter != "\t" and quote not in self.text)
        return quote + text.replace(quote, quote * 2) + quote if self.quoted or set(text) & set(special) else text


def decode(path: Path, data: bytes, wanted: Wanted, options: ReadOptions) -> tuple[TextFile, Dialect]:
    """The code pages to choose from are those of the run's languages, and of those that the headings name."""
    languages = chain(filter(None, wanted), _heading_languages(data))
    file = TextFile.of(path, data, encoding_of(path, data, options.encoding, languages))
    return file, _dialect_of(file, options.delimiter)


def _heading_languages(data: bytes) -> Iterator[str]:
    for line in peek(data).splitlines()[:HEAD]:
        headings = [heading_of(cell) for cell in re.split(f"[{_DELIMITERS}]", line)]
        if len(known := [heading for heading in headings if is_known(heading, BILINGUAL)]) > 1:
            yield from (heading.language for heading in known)
            return


def rows(file: TextFile, dialect: Dialect) -> Iterator[Row[DelimitedCell]]:
    """The rows that are not blank."""
    delimiter, quote = dialect
    separator, padding = re.escape(delimiter), " *" * (delimiter != " ")
    # Tab-separated files often have no quoting at all: there a quote counts only around a whole cell without tabs.
    inside = rf"[^{quote}\t]" if delimiter == "\t" else f"[^{quote}]"
    quoted_cell = f"{padding}(?P<quoted>{quote}(?:{inside}|{quote}{quote})*+{quote}){padding}"
    pattern = re.compile(rf"(?:{quoted_cell}|(?P<plain>[^{separator}\r\n]*))({separator}|\r\n?|\n|\Z)")
    cells: list[DelimitedCell] = []
    first = line = 1
    for match in pattern.finditer(file.text):
        if quoted := match["quoted"]:
            cells.append(
                DelimitedCell(quoted[1:-1].replace(quote * 2, quote), Span(*match.span("quoted")), quoted=True)
            )
            line += quoted.count("\n")
        elif delimiter != "\t" and match["plain"].startswith(quote) and match["plain"].count(quote) % 2:
            raise InputError(file.path, "a quoted cell is not closed", line)
        else:
            cells.append(DelimitedCell(match["plain"], Span(*match.span("plain"))))
        if match[3] != delimiter:
            if (row := Row(first, dict(enumerate(cells)))).filled:
                yield row
            first = line = line + 1
            cells = []


def _dialect_of(file: TextFile, preferred: str | None) -> Dialect:
    """The delimiter is the one that gives the largest share of rows the same number of cells, two or more.

    The `preferred` one is taken if it divides most rows at all.
    """
    if (header := _SINGLE_QUOTED.match(file.text)) and _HEADING.search(header[0]):
        return Dialect(header[1], "'")
    widths = {delimiter: _widths(file, delimiter) for delimiter in _DELIMITERS + (preferred or "")}
    if preferred and widths[preferred].count(1) * 2 < len(widths[preferred]):
        return Dialect(preferred)
    regularity = {
        delimiter: max((found.count(width) / len(found) for width in set(found) - {1}), default=0)
        for delimiter, found in widths.items()
    }
    if file.path.suffix.lower() in (".tsv", ".tab", ".txt", ".utf8") and regularity["\t"]:
        return Dialect("\t")
    # In a file with tabs on most lines, they are what divides it, even if only some lines have a comment.
    if widths["\t"].count(1) * 2 < len(widths["\t"]):
        return Dialect("\t")
    best = max(_DELIMITERS, key=regularity.__getitem__) if any(regularity.values()) else ","
    if best == ";" and regularity[","] == regularity[";"] and not re.search(r", |\d,\d", file.text[:10_000]):
        _log.warning("%s: ';' and ',' both divide its rows; ';' is taken unless --delimiter says otherwise", file.path)
    return Dialect(best)


def _widths(file: TextFile, delimiter: str) -> list[int]:
    widths: list[int] = []
    with suppress(InputError):
        widths.extend(len(row.cells) for row in islice(rows(file, Dialect(delimiter)), _SAMPLE_ROWS))
    return widths
