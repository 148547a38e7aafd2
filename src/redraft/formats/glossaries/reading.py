"""Which reader a glossary file gets."""

from pathlib import Path
from typing import NamedTuple

from redraft.core.errors import InputError
from redraft.core.language_tags import Languages
from redraft.formats import limits
from redraft.formats.files import TextFile, read_bytes
from redraft.formats.glossaries.concepts import Concept, Listing, listings
from redraft.formats.glossaries.table import TermTable
from redraft.formats.glossaries.termbase import Termbase
from redraft.formats.language_choice import Wanted, assumed
from redraft.formats.options import NO_OPTIONS, ReadOptions
from redraft.formats.recognition import Format, format_of
from redraft.formats.tables import delimited
from redraft.formats.tables.columns import GLOSSARY, HEAD, check_width, find_layout
from redraft.formats.tables.rows import HasText, Row
from redraft.formats.tables.sheets import tables
from redraft.formats.tables.workbook import Workbook
from redraft.formats.xml.parsing import XmlFile

_EMPTY = "the glossary is empty: no row has both a source and a target term"


class PairListings(NamedTuple):
    """What a glossary has for one language pair."""

    languages: Languages
    listings: list[Listing]


class GlossaryFile:
    """A file that is parsed once, and can then be read for any of its language pairs."""

    def __init__(self, path: Path, options: ReadOptions = NO_OPTIONS) -> None:
        data = read_bytes(path, limits.FILE_SIZE)
        self._reader: Termbase | _WorkbookGlossary | _TextGlossary
        match format_of(path, data):
            case Format.XML:
                self._reader = Termbase(XmlFile.of(path, data))
            case Format.WORKBOOK:
                self._reader = _WorkbookGlossary(Workbook(path, data), options)
            case Format.DELIMITED:
                self._reader = _TextGlossary(path, data, options)
            case _:
                raise InputError(path, "this glossary format is not supported; use TBX, MultiTerm, XLSX, CSV or TSV")

    def read(self, wanted: Wanted) -> PairListings:
        languages, concepts = self._reader.concepts(wanted)
        return PairListings(languages, listings(concepts))


class _TextGlossary:
    """Its code page may depend on the language pair, so it is parsed once for each encoding."""

    def __init__(self, path: Path, data: bytes, options: ReadOptions) -> None:
        self._path, self._data, self._options = path, data, options
        self._rows: dict[str, list[Row[delimited.DelimitedCell]]] = {}

    def concepts(self, wanted: Wanted) -> tuple[Languages, list[Concept]]:
        path, options = self._path, self._options
        if (encoding := delimited.table_encoding(path, self._data, options.encoding, wanted)) not in self._rows:
            file = TextFile.of(path, self._data, encoding)
            parsed = delimited.rows(file, delimited.dialect_of(file, options.delimiter))
            self._rows[encoding] = [row for row in parsed if not _is_comment(row)]
        rows = self._rows[encoding]
        layout = find_layout(path, rows[:HEAD], GLOSSARY, wanted, options.glossary_columns)
        for row in rows[layout.first :]:
            check_width(path, row, len(layout.headings))
        if not (concepts := TermTable(path, rows, layout, options.synonym_separator).concepts()):
            raise InputError(path, _EMPTY, rows[: layout.first + 1][-1].line if rows else 1)
        return layout.languages, concepts


def _is_comment(row: Row[HasText]) -> bool:
    """A comment starts with "#", but so may a term or the heading of a numbering."""
    return row.text(0).startswith("# ") or (row.text(0).startswith("#") and len(row.filled) == 1)


class _WorkbookGlossary:
    def __init__(self, workbook: Workbook, options: ReadOptions) -> None:
        self._workbook, self._options = workbook, options

    def concepts(self, wanted: Wanted) -> tuple[Languages, list[Concept]]:
        workbook, options = self._workbook, self._options
        languages, found = assumed(wanted), []
        for sheet, head in tables(workbook, GLOSSARY, wanted, options.glossary_columns, options.sheet):
            place = workbook.place(sheet)
            layout = find_layout(place, head, GLOSSARY, wanted, options.glossary_columns)
            languages = layout.languages
            found += TermTable(place, list(workbook.rows(sheet)), layout, options.synonym_separator).concepts()
        if not found:
            raise InputError(workbook.path, _EMPTY)
        return languages, found
