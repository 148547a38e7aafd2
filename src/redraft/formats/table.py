"""Segments in a CSV or TSV file. An edit changes the draft's cell and no other byte."""

from collections.abc import Iterable, Iterator

from redraft.errors import InputError
from redraft.formats import delimited
from redraft.formats.columns import SOURCE_NAMES, TARGET_NAMES, Languages, check_width, find_layout
from redraft.formats.files import TextFile
from redraft.segment import Result, Segment

_NAMES = {"source": SOURCE_NAMES, "draft": ("mt", "machine translation", "entwurf", *TARGET_NAMES)}


class TableDocument:
    def __init__(self, file: TextFile, languages: Languages) -> None:
        self._file = file
        self._delimiter = delimited.delimiter_of(file)
        columns, rows, width = find_layout(file.path, list(delimited.rows(file, self._delimiter)), _NAMES, languages)
        self._source, self._draft, self._rows = columns["source"], columns["draft"], rows
        if width is None and rows and rows[0].width > 2:
            raise InputError(file.path, "needs a header that names the columns 'source' and 'draft'", rows[0].line)
        for row in rows:
            check_width(file.path, row, width or 2)
            for field, column in columns.items():
                if column >= len(row.cells):
                    raise InputError(file.path, f"the column '{field}' is missing", row.line)

    def segments(self) -> Iterator[Segment]:
        return (Segment(row.text(self._source), row.text(self._draft)) for row in self._rows)

    def render(self, results: Iterable[Result]) -> Iterator[bytes]:
        file, done = self._file, 0
        yield file.bom
        for row, result in zip(self._rows, results, strict=True):
            if result.changed:
                cell = row.cells[self._draft]
                text = file.text[done : cell.span.start] + cell.written(result.output, self._delimiter)
                yield file.encode(text, row.line)
                done = cell.span.end
        yield file.text[done:].encode(file.encoding)
