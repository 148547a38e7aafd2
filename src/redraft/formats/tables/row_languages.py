"""Tables that have rows for several language pairs."""

import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from redraft.core.language_tags import Languages, language_code, language_tag
from redraft.formats.language_choice import OtherLanguagesError, Wanted, usable_variants, warn_of_variants
from redraft.formats.tables.columns import SOURCE_LANGUAGE_NAMES, TARGET_LANGUAGE_NAMES, Layout
from redraft.formats.tables.rows import Cell_co, Row


def rows_of_pair(path: Path, rows: Iterable[Row[Cell_co]], layout: Layout) -> Iterator[Row[Cell_co]]:
    """Those in the layout's languages. A row that names none is in any."""
    source_column, column = _language_columns(layout)
    source, target = layout.languages.codes
    sources: dict[str, None] = {}
    targets: dict[str, None] = {}
    for row in rows:
        targets[code := _language(row, column) or target] = None
        if code == target:
            sources[code := _language(row, source_column) or source] = None
            if code == source:
                yield row
    if targets and target not in targets:
        cause = f"has rows for {', '.join(targets)}, not {target}; choose one with --target-lang"
        raise OtherLanguagesError(path, cause)
    if sources and source not in sources:
        cause = f"has rows from {', '.join(sources)}, not {source}; choose one with --source-lang"
        raise OtherLanguagesError(path, cause)


def with_sole_pair(rows: Sequence[Row[Cell_co]], layout: Layout, wanted: Wanted) -> Layout:
    """If the rows name only one pair, that settles the languages which the run leaves open."""
    columns = _language_columns(layout)
    if None in columns:
        return layout
    named = (Languages(*(_tag(row, column) for column in columns)) for row in rows[layout.first :])
    if len(pairs := set(filter(all, named))) != 1:
        return layout
    [pair] = pairs
    return layout._replace(languages=Languages(wanted.source or pair.source, wanted.target or pair.target))


def in_closest_variants(path: Path, rows: list[Row[Cell_co]], layout: Layout) -> list[Row[Cell_co]]:
    """Of a glossary's rows for one source term in `pt-BR` and `pt-PT`, those that serve the run best."""
    column = _language_columns(layout)[1]
    if column is None or len(tags := sorted({_tag(row, column) for row in rows} - {""})) < 2:
        return rows
    warn_of_variants(path, tags, layout.languages.target)
    closest: dict[str, str] = {}
    for tag in reversed(usable_variants(tags, layout.languages.target)):
        closest |= {row.text(layout.source).lower(): tag for row in rows if _tag(row, column) == tag}
    return [row for row in rows if _tag(row, column) in ("", closest.get(row.text(layout.source).lower()))]


def _language_columns(layout: Layout) -> tuple[int | None, int | None]:
    return layout.column(*SOURCE_LANGUAGE_NAMES), layout.column(*TARGET_LANGUAGE_NAMES, "tgt lng")


def _language(row: Row[Cell_co], column: int | None) -> str:
    return language_code(_tag(row, column))


def _tag(row: Row[Cell_co], column: int | None) -> str:
    return language_tag(unicodedata.normalize("NFKC", row.text(column)))
