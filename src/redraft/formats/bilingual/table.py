"""Segments in a CSV or TSV file. An edit changes the draft's cell and no other byte."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from redraft.core.errors import InputError
from redraft.core.spans import Change
from redraft.formats.bilingual.spliced_document import SplicedDocument
from redraft.formats.bilingual.units import Unit, character_limit
from redraft.formats.language_choice import Wanted, stated
from redraft.formats.options import ReadOptions
from redraft.formats.tables import delimited
from redraft.formats.tables.columns import BILINGUAL, HEAD, Layout, check_width, find_layout
from redraft.formats.tables.row_languages import rows_of_pair
from redraft.formats.tables.rows import HasText, Row

_ID_NAMES = ("id", "key", "string id", "identifier", "schlüssel")
_LIMIT_NAMES = ("max length", "maxlength", "maximum length", "max len", "max chars", "character limit", "char limit")


def bilingual_layout(path: Path, head: Sequence[Row[HasText]], wanted: Wanted, columns: str | None) -> Layout:
    layout = find_layout(path, head, BILINGUAL, wanted, columns)
    stated(path, [layout.languages], wanted)
    if not (layout.headings or columns) and head and (row := head[layout.first]).width > layout.target + 1:
        cause = "needs a header that names the columns 'source' and 'draft'; or name two with --columns"
        raise InputError(path, cause, row.line)
    return layout


def unit_of(row: Row[HasText], layout: Layout, default_id: str) -> Unit:
    draft = row.text(layout.target)
    limits = character_limit(row.text(layout.column(*_LIMIT_NAMES)), draft)
    name = row.text(layout.column(*_ID_NAMES)).strip() or default_id
    return Unit(row.text(layout.source), draft, id=name, line=row.line, limits=limits)


def _stays_text(draft: str, output: str) -> str | None:
    was_formula, is_formula = (text.lstrip().startswith(("=", "+", "-", "@")) for text in (draft, output))
    return "a spreadsheet would take the edited text for a formula" if is_formula and not was_formula else None


class TableDocument(SplicedDocument[Change]):
    def __init__(self, path: Path, data: bytes, wanted: Wanted, options: ReadOptions) -> None:
        self._file, self._dialect = delimited.decode(path, data, wanted, options)
        rows = list(delimited.rows(self._file, self._dialect))
        self._layout = layout = bilingual_layout(path, rows[:HEAD], wanted, options.columns)
        self._rows = list(rows_of_pair(path, rows[layout.first :], layout))
        for row in self._rows:
            check_width(path, row, len(layout.headings) or (0 if options.columns else layout.target + 1))
            for field, column in (("source", layout.source), ("draft", layout.target)):
                if column not in row.cells:
                    raise InputError(path, f"the column '{field}' is missing", row.line)
        settled = replace(options, encoding=self._file.encoding, delimiter=self._dialect.delimiter)
        reopened = partial(TableDocument, path, wanted=wanted, options=settled)
        super().__init__(path, data, layout.languages, self._file.patched, reopened, layout.names_target)

    def _targets(self) -> Iterator[tuple[Unit, Callable[[str], Iterable[Change]]]]:
        for number, row in enumerate(self._rows, start=1):
            unit = replace(unit_of(row, self._layout, str(number)), guard=_stays_text)
            yield unit, partial(self._changes, row)

    def _changes(self, row: Row[delimited.DelimitedCell], output: str) -> list[Change]:
        self._file.encode(output, row.line)
        cell = row.cells[self._layout.target]
        return [Change(cell.span, cell.written(output, self._dialect))]
