"""Which reader a glossary file gets."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from redraft.core.errors import InputError
from redraft.core.language_tags import Languages
from redraft.formats import limits
from redraft.formats.files import read_bytes
from redraft.formats.glossaries.concepts import Concept, Listing, listings
from redraft.formats.glossaries.domains import in_domain
from redraft.formats.glossaries.table import TermTable
from redraft.formats.glossaries.termbase import Termbase
from redraft.formats.language_choice import OtherLanguagesError, Wanted
from redraft.formats.options import NO_OPTIONS, ReadOptions
from redraft.formats.recognition import Format, format_of
from redraft.formats.tables import delimited
from redraft.formats.tables.columns import GLOSSARY, HEAD, Layout, check_width, find_layout
from redraft.formats.tables.row_languages import with_sole_pair
from redraft.formats.tables.sheets import tables
from redraft.formats.tables.workbook import Workbook
from redraft.formats.xml.parsing import XmlFile

_EMPTY = "the glossary is empty: no row has both a source and a target term"


class PairListings(NamedTuple):
    """What a glossary has for one language pair."""

    languages: Languages
    listings: list[Listing]


class GlossaryFile:
    """A file that is opened once, and can then be read for any of its language pairs."""

    def __init__(self, path: Path, options: ReadOptions = NO_OPTIONS) -> None:
        self.domain = options.domain
        data = read_bytes(path, limits.FILE_SIZE)
        match format_of(path, data):
            case Format.XML:
                self._concepts = Termbase(XmlFile.of(path, data)).concepts
            case Format.WORKBOOK:
                self._concepts = partial(_workbook_concepts, Workbook(path, data), options)
            case Format.DELIMITED:
                self._concepts = partial(_text_concepts, path, data, options)
            case _:
                raise InputError(path, "this glossary format is not supported; use TBX, MultiTerm, XLSX, CSV or TSV")

    def read(self, wanted: Wanted) -> PairListings:
        languages, concepts = self._concepts(wanted)
        return PairListings(languages, listings(concepts))


def read_together(files: Sequence[GlossaryFile], wanted: Wanted) -> PairListings:
    """The entries of one or more files, in the run's domain. The first file settles what `wanted` leaves open."""
    languages, found = files[0].read(wanted)
    for file in files[1:]:
        found += file.read(Wanted(wanted.source or languages.source, wanted.target or languages.target)).listings
    return PairListings(languages, in_domain(found, files[0].domain))


def _text_concepts(path: Path, data: bytes, options: ReadOptions, wanted: Wanted) -> tuple[Languages, list[Concept]]:
    """The text is decoded anew for each pair, since its code page may depend on the languages."""
    # A comment starts with "#", but so may a term or the heading of a numbering.
    rows = [
        row
        for row in delimited.rows(*delimited.decode(path, data, wanted, options))
        if not (row.text(0).startswith("# ") or (row.text(0).startswith("#") and len(row.filled) == 1))
    ]
    layout = with_sole_pair(rows, find_layout(path, rows[:HEAD], GLOSSARY, wanted, options.glossary_columns), wanted)
    for row in rows[layout.first :]:
        check_width(path, row, len(layout.headings))
    if not (concepts := TermTable(path, rows, layout, options.synonym_separator).concepts()):
        raise _emptiness(layout)(path, _EMPTY, rows[min(layout.first, len(rows) - 1)].line if rows else 1)
    return layout.languages, concepts


def _workbook_concepts(workbook: Workbook, options: ReadOptions, wanted: Wanted) -> tuple[Languages, list[Concept]]:
    found, layout = [], None
    heads = tables(workbook, GLOSSARY, wanted, options.glossary_columns, options.sheet)
    for sheet, head in heads.items():
        place, rows = workbook.place(sheet), list(workbook.rows(sheet))
        layout = find_layout(place, head, GLOSSARY, wanted, options.glossary_columns)
        if len(heads) == 1:
            layout = with_sole_pair(rows, layout, wanted)
        found += TermTable(place, rows, layout, options.synonym_separator).concepts()
    if not (layout and found):
        raise _emptiness(layout)(workbook.path, _EMPTY)
    return layout.languages, found


def _emptiness(layout: Layout | None) -> type[InputError]:
    """A language's column may be waiting to be filled, while the others are in use."""
    return OtherLanguagesError if layout and layout.names_target else InputError
