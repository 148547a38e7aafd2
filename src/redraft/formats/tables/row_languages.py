"""Tables that have rows for several language pairs."""

import unicodedata
from collections.abc import Iterable, Iterator
from pathlib import Path

from redraft.core.language_tags import language_code
from redraft.formats.language_choice import OtherLanguagesError
from redraft.formats.tables.columns import SOURCE_LANGUAGE_NAMES, TARGET_LANGUAGE_NAMES, Layout
from redraft.formats.tables.rows import Cell_co, Row


def rows_of_pair(path: Path, rows: Iterable[Row[Cell_co]], layout: Layout) -> Iterator[Row[Cell_co]]:
    """Those in the layout's languages. A row that names none is in any."""
    source_column, column = layout.column(*SOURCE_LANGUAGE_NAMES), layout.column(*TARGET_LANGUAGE_NAMES, "tgt lng")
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


def _language(row: Row[Cell_co], column: int | None) -> str:
    return language_code(unicodedata.normalize("NFKC", row.text(column)))
