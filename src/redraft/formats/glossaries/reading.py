"""Which reader a glossary file gets."""

from itertools import chain
from pathlib import Path
from typing import NamedTuple, Protocol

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
from redraft.formats.tables.sheets import tables
from redraft.formats.tables.workbook import Workbook
from redraft.formats.xml.parsing import XmlFile

_EMPTY = "the glossary is empty: no row has both a source and a target term"


class _Reader(Protocol):
    def concepts(self, wanted: Wanted) -> tuple[Languages, list[Concept]]: ...


class PairListings(NamedTuple):
    """What a glossary has for one language pair."""

    languages: Languages
    listings: list[Listing]


class GlossaryFile:
    """A file that is parsed once, and can then be read for any of its language pairs."""

    def __init__(self, path: Path, options: ReadOptions = NO_OPTIONS) -> None:
        data = read_bytes(path, limits.FILE_SIZE)
        self._reader: _Reader
        match format_of(path, data):
            case Format.XML:
                self._reader = Termbase(XmlFile.of(path, data))
            case Format.WORKBOOK:
                self._reader = _WorkbookGlossary(Workbook(path, data), options)
            case Format.DELIMITED:
                self._reader = _TextGlossary(TextFile.of(path, data, fallback=options.encoding), options)
            case _:
                raise InputError(path, "this glossary format is not supported; use TBX, MultiTerm, XLSX, CSV or TSV")

    def read(self, wanted: Wanted) -> PairListings:
        languages, concepts = self._reader.concepts(wanted)
        return PairListings(languages, listings(concepts))


class _TextGlossary:
    def __init__(self, file: TextFile, options: ReadOptions) -> None:
        self._path, self._options = file.path, options
        rows = delimited.rows(file, delimited.dialect_of(file, options.delimiter))
        # A comment starts with "#", but so may a term or the heading of a numbering.
        self._rows = [
            row
            for row in rows
            if not (row.text(0).startswith("# ") or (row.text(0).startswith("#") and len(row.filled) == 1))
        ]
        if not self._rows:
            raise InputError(self._path, _EMPTY, 1)

    def concepts(self, wanted: Wanted) -> tuple[Languages, list[Concept]]:
        layout = find_layout(self._path, self._rows[:HEAD], GLOSSARY, wanted, self._options.glossary_columns)
        for row in self._rows[layout.first :]:
            check_width(self._path, row, len(layout.headings))
        concepts = TermTable(self._path, self._rows, layout, self._options.synonym_separator).concepts()
        if not concepts:
            raise InputError(self._path, _EMPTY, self._rows[min(layout.first, len(self._rows) - 1)].line)
        return layout.languages, concepts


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
            found.append(TermTable(place, list(workbook.rows(sheet)), layout, options.synonym_separator).concepts())
        if not any(found):
            raise InputError(workbook.path, _EMPTY)
        return languages, list(chain.from_iterable(found))
