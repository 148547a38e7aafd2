"""Which column of a table holds what."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from redraft.core.errors import InputError
from redraft.core.language_tags import Languages, variants
from redraft.formats.fields import tidy
from redraft.formats.language_choice import OtherLanguagesError, Wanted, among, assumed, completed, warn_of_variants
from redraft.formats.tables.headings import Heading, heading_of
from redraft.formats.tables.row_pairs import RowPairs, pairs_in_rows
from redraft.formats.tables.rows import HasText, Row, column_index

# The header is among this many rows at the top.
HEAD = 20

# These head a column of text only where no other does. Beside one, they hold each row's language.
SOURCE_LANGUAGE_NAMES = ("source language", "source lang", "ausgangssprache")
TARGET_LANGUAGE_NAMES = ("target language", "target lang", "zielsprache")
SOURCE_NAMES = (*"source src original quelle quelltext ausgangstext term begriff".split(), *SOURCE_LANGUAGE_NAMES)
TARGET_NAMES = (*"target tgt trg translation ziel zieltext übersetzung".split(), *TARGET_LANGUAGE_NAMES)
_PREFERRED_NAMES = ("preferred translation", "approved translation", "preferred")
DRAFT_NAMES = ("draft", "mt", "machine translation", "mt output", "entwurf")


class TableKind(NamedTuple):
    """What the second column is called, and the option that names both. Only a glossary can be read backwards."""

    target_names: tuple[str, ...]
    option: str
    is_reversible: bool


BILINGUAL = TableKind((*DRAFT_NAMES, *TARGET_NAMES), "--columns", is_reversible=False)
GLOSSARY = TableKind((*TARGET_NAMES, *_PREFERRED_NAMES), "--glossary-columns", is_reversible=True)


class Layout(NamedTuple):
    """`first` is the number of rows above the data. A table without a header has no headings."""

    source: int
    target: int
    languages: Languages
    headings: dict[int, Heading]
    first: int

    @property
    def names_target(self) -> bool:
        """Whether the table says which language its targets are in."""
        is_in_heading = bool(self.headings.get(self.target, Heading("")).language)
        return is_in_heading or self.column(*TARGET_LANGUAGE_NAMES, "tgt lng") is not None

    def column(self, *labels: str) -> int | None:
        found = (column for column, heading in self.headings.items() if heading.label in labels)
        return next((column for column in found if column not in (self.source, self.target)), None)


def find_layout(path: Path, head: Sequence[Row[HasText]], kind: TableKind, wanted: Wanted, named: str | None) -> Layout:
    """Find the header, perhaps below a title. Without one, the first two columns are source and target."""
    if layout := find_header(path, head, kind, wanted, named):
        return layout
    languages = assumed(wanted)
    first = next((index for index, row in enumerate(head) if len(row.filled) > 1), 0)
    if named:
        if not (columns := _by_position(named)):
            raise InputError(path, f"has no columns '{named}'; {kind.option} takes two headings, letters or numbers")
        return Layout(*columns, languages, {}, first)
    if not head:
        return Layout(0, 1, languages, {}, 0)
    row = head[first]
    headings = _headings(row, wanted)
    source, target = _by_heading(headings, kind, languages)
    known = {heading for heading in headings.values() if is_known(heading, kind)}
    # "source" and "target" are plausible terms too, but hardly in a first row.
    if source is not None or target is not None or len(known) > 1 or len(row.filled) < 2:
        name, code = ("source", languages.source) if source is None else (kind.target_names[0], languages.target)
        found = ", ".join(f"'{tidy(row.text(column))[:40]}'" for column in row.filled[:HEAD])
        cause = f"there is no column '{name}' or '{code}'; the columns are {found}; name two with {kind.option}"
        raise (OtherLanguagesError if any(heading.language for heading in known) else InputError)(path, cause, row.line)
    left = min(row.filled[0] for row in head[first:])
    if row.width - left > 2 and all(row.text(left).strip().isdigit() for row in head[first + 1 :] or [row]):
        raise InputError(path, f"its first column has numbers, not text; name two columns with {kind.option}", row.line)
    return Layout(left, left + 1, languages, {}, first)


def find_header(
    path: Path, head: Sequence[Row[HasText]], kind: TableKind, wanted: Wanted, named: str | None
) -> Layout | None:
    if not named:
        if not (pairs := pairs_in_rows(head)):
            return next(_headers(path, head, kind, wanted), None)
        # The codes in these rows are no headings.
        header = next(_headers(path, head[: pairs.first], kind, wanted), None)
        return header or _without_header(path, head, pairs, wanted)
    for index, row in enumerate(head):
        # "EN,DE" are headings before they are letters, but "B,C" and "2,3" are not.
        if not re.fullmatch(r"[A-Z],[A-Z]|\d+,\d+", named) and (columns := _by_name(row, named)):
            return _layout(*columns, _headings(row, wanted), index, wanted)
    source, target = _by_position(named) or (0, 0)
    for index, row in enumerate(head):
        headings = _headings(row, wanted)
        # Columns that are named by their place may still have a header, which is no segment.
        if source != target and any(is_known(headings.get(column, Heading("")), kind) for column in (source, target)):
            return _layout(source, target, headings, index, wanted)
        if len(row.filled) > 1:
            break
    return None


def _without_header(path: Path, head: Sequence[Row[HasText]], pairs: RowPairs, wanted: Wanted) -> Layout:
    rows = head[pairs.first :]
    texts = sorted({column for row in rows for column in row.filled}.difference(pairs.columns))
    if len(texts) < 2:
        raise InputError(path, "each row names two languages, but has no two texts", rows[0].line)
    labels = (SOURCE_NAMES[0], TARGET_NAMES[0], SOURCE_LANGUAGE_NAMES[0], TARGET_LANGUAGE_NAMES[0])
    headings = dict.fromkeys(range(max(row.width for row in rows)), Heading(""))
    headings |= zip((*texts[:2], *pairs.columns), map(Heading, labels), strict=True)
    return Layout(texts[0], texts[1], pairs.chosen(wanted), headings, pairs.first)


def _headers(path: Path, head: Sequence[Row[HasText]], kind: TableKind, wanted: Wanted) -> Iterator[Layout]:
    for index, row in enumerate(head):
        headings = _headings(row, wanted)
        tags = dict.fromkeys(one.language for one in headings.values() if one.language and is_known(one, kind))
        languages = assumed(wanted)
        if len(tags) > 1 or any(heading.label and heading.language in tags for heading in headings.values()):
            languages = among(path, tags, _with_stated(wanted, headings, kind))
        source, target = _by_heading(headings, kind, languages)
        if source is not None and target is not None:
            warn_of_variants(path, tags, languages.target)
            yield _layout(source, target, headings, index, Wanted(*languages))


def _layout(source: int, target: int, headings: dict[int, Heading], header: int, wanted: Wanted) -> Layout:
    tags = (headings.get(column, Heading("")).language for column in (source, target))
    return Layout(source, target, completed(next(tags), next(tags), wanted), headings, header + 1)


def _headings(row: Row[HasText], wanted: Wanted) -> dict[int, Heading]:
    expected = assumed(wanted).codes
    return {column: heading_of(cell.text, expected) for column, cell in row.cells.items()}


def is_known(heading: Heading, kind: TableKind) -> bool:
    """Whether the heading is one for a column of sources or translations."""
    return heading.label in (*SOURCE_NAMES, *kind.target_names) or bool(heading.language and not heading.label)


def _with_stated(wanted: Wanted, headings: dict[int, Heading], kind: TableKind) -> Wanted:
    """Headings such as "Source (de)" say the direction."""

    def stated(names: Sequence[str]) -> str | None:
        tags = {heading.language for heading in headings.values() if heading.language and heading.label in names}
        return tags.pop() if len(tags) == 1 else None

    return Wanted(wanted.source or stated(SOURCE_NAMES), wanted.target or stated(kind.target_names))


def _by_heading(headings: dict[int, Heading], kind: TableKind, languages: Languages) -> tuple[int | None, int | None]:
    def candidates(names: Sequence[str], language: str) -> list[int]:
        labels = ("", *((*SOURCE_NAMES, *kind.target_names) if kind.is_reversible else names))
        closest = variants((heading.language for heading in headings.values()), language)
        # A draft may stand beside a reference that is named by the language alone.
        wanted = [(label, tag) for label in names if label in DRAFT_NAMES for tag in (*closest, "")]
        wanted += [(label, tag) for tag in closest for label in labels] + [(name, "") for name in names]
        return [column for one in wanted for column, heading in headings.items() if heading == one]

    source = next(iter(candidates(SOURCE_NAMES, languages.source)), None)
    targets = candidates(kind.target_names, languages.target)
    return source, next((column for column in targets if column != source), None)


def _by_name(row: Row[HasText], named: str) -> tuple[int, int] | None:
    columns = {tidy(row.text(column)).lower(): column for column in reversed(row.filled)}
    source, _, target = (tidy(part) for part in named.lower().partition(","))
    return (columns[source], columns[target]) if source in columns and target in columns and source != target else None


def _by_position(named: str) -> tuple[int, int] | None:
    source, target = map(column_at, named.partition(",")[::2])
    return None if source is None or target is None or source == target else (source, target)


def column_at(place: str) -> int | None:
    """The column with this letter or number."""
    if not (match := re.fullmatch(r" *([1-9][0-9]{0,3}|[A-Z]{1,2}) *", place)):
        return None
    return int(match[1]) - 1 if match[1].isdigit() else column_index(match[1])


def check_width(path: Path, row: Row[HasText], width: int) -> None:
    if width and row.width > width:
        raise InputError(path, f"has {row.width} cells, not {width}; quote cells that contain the delimiter", row.line)
