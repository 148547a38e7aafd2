"""Triplets in a table: a column each for the source, the draft and its post-edit."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from redraft.core.errors import InputError
from redraft.core.language_tags import Languages, language_code
from redraft.formats import limits
from redraft.formats.bilingual.jsonl import Example
from redraft.formats.fields import tidy
from redraft.formats.files import read_bytes
from redraft.formats.language_choice import Wanted, assumed, completed, stated
from redraft.formats.options import ReadOptions
from redraft.formats.recognition import Format, format_of
from redraft.formats.tables import delimited
from redraft.formats.tables.columns import DRAFT_NAMES, HEAD, SOURCE_NAMES, TARGET_NAMES, check_width, column_at
from redraft.formats.tables.headings import Heading, heading_of
from redraft.formats.tables.rows import HasText, Row
from redraft.formats.tables.workbook import Workbook

_REVIEWED_NAMES = (
    *"reference ref pe postedit postedited reviewed revised corrected edited final".split(),
    *("post edit", "post edited", "post editing", "final translation", "human translation"),
)


def table_examples(path: Path, wanted: Wanted, options: ReadOptions) -> tuple[list[Example], Languages | None]:
    """Of a workbook, each sheet that has such columns. The languages are those that the headings name."""
    examples: list[Example] = []
    languages = None
    for place, rows in _tables(path, wanted, options):
        if not (found := _columns(rows[:HEAD], wanted, options.columns)):
            continue
        first, (source, draft, reference), headings = found
        tags = [headings.get(column, Heading("")).language for column in (source, draft, reference)]
        if any(tags):
            languages = stated(place, [completed(tags[0], tags[1] or tags[2], wanted)], wanted)
        for row in rows[first:]:
            # An unquoted delimiter would shift a row's texts into each other's columns.
            check_width(place, row, len(headings) if place == path and first else 0)
            examples.append(Example(source=row.text(source), draft=row.text(draft), reference=row.text(reference)))
    if not examples:
        cause = "has no rows under headings such as 'source', 'draft' and 'reference'; name three with --columns"
        raise InputError(path, cause)
    return examples, languages


def _tables(path: Path, wanted: Wanted, options: ReadOptions) -> Iterator[tuple[Path, Sequence[Row[HasText]]]]:
    data = read_bytes(path, limits.FILE_SIZE)
    if format_of(path, data) is Format.DELIMITED:
        yield path, list(delimited.rows(*delimited.decode(path, data, wanted, options)))
        return
    workbook = Workbook(path, data)
    name = (options.sheet or "").lower()
    sheets = [sheet for sheet in workbook.sheets if (sheet.name.lower() == name if name else not sheet.is_hidden)]
    if not sheets:
        raise InputError(path, f"has no sheet '{options.sheet}'")
    yield from ((workbook.place(sheet), list(workbook.rows(sheet))) for sheet in sheets)


def _columns(
    head: Sequence[Row[HasText]], wanted: Wanted, named: str | None
) -> tuple[int, list[int], dict[int, Heading]] | None:
    """The number of rows above the data, the three columns, and the headings."""
    names = [tidy(name) for name in named.split(",")] if named else []
    placed = _three([column_at(name) for name in names])
    for index, row in enumerate(head):
        headings = {column: heading_of(cell.text, assumed(wanted).codes) for column, cell in row.cells.items()}
        by_text = {tidy(row.text(column)).lower(): column for column in reversed(row.filled)}
        usual = _usual(headings, assumed(wanted))
        if columns := _three([by_text.get(name.lower()) for name in names] if named else usual):
            return index + 1, columns, headings
        if placed and len(row.filled) > 1:
            has_header = any(column in placed for column in usual)
            return (index + 1, placed, headings) if has_header else (index, placed, {})
    return None


def _usual(headings: dict[int, Heading], languages: Languages) -> list[int | None]:
    """A column that is only called "target" or "German" is the post-edit beside a draft, and the other way round."""

    def first(labels: Sequence[str], language: str = "") -> int | None:
        by_label = (column for label in labels for column, one in headings.items() if one.label == label)
        by_language = (at for at, one in headings.items() if not one.label and language_code(one.language) == language)
        return next(by_label, next(by_language, None) if language else None)

    target = first(TARGET_NAMES, languages.codes.target)
    found = [first(SOURCE_NAMES, languages.codes.source), first(DRAFT_NAMES), first(_REVIEWED_NAMES)]
    return [found[0], *(target if column is None else column for column in found[1:])]


def _three(columns: Sequence[int | None]) -> list[int] | None:
    distinct = [column for column in dict.fromkeys(columns) if column is not None]
    return distinct if len(distinct) == len(columns) == 3 else None
