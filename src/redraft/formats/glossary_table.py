"""Glossaries in CSV and TSV files."""

import logging
from pathlib import Path

from pydantic import ValidationError

from redraft.errors import InputError
from redraft.formats import delimited
from redraft.formats.columns import SOURCE_NAMES, TARGET_NAMES, Languages, check_width, find_layout
from redraft.formats.fields import EntryFields, describe, tidy
from redraft.formats.files import TextFile
from redraft.segment import Entry

_NAMES = {
    "source": SOURCE_NAMES,
    "target": TARGET_NAMES,
    "pos": ("part of speech", "wortart"),
    "gender": ("genus",),
    "plural": (),
    "case_sensitive": ("case sensitive", "casesensitive"),
    "forbidden": ("verboten",),
    "status": (),
}

_log = logging.getLogger(__name__)


def read_entries(path: Path, languages: Languages) -> list[Entry]:
    file = TextFile.read(path)
    if file.text.lstrip().startswith(("<?xml", '{"', "[{")):
        raise InputError(path, "this glossary format is not supported; use CSV or TSV")
    table = [row for row in delimited.rows(file, delimited.delimiter_of(file)) if not row.text(0).startswith("# ")]
    columns, rows, width = find_layout(path, table, _NAMES, languages)
    entries: list[tuple[bool, Entry]] = []
    incomplete = []
    for row in rows:
        check_width(path, row, width)
        fields = {field: row.text(column) for field, column in columns.items()}
        if not (tidy(fields["source"]) and tidy(fields["target"])):
            incomplete.append(row.line)
            continue
        try:
            preferred = fields.get("status", "").strip().lower() in ("preferred", "bevorzugt")
            entries.append((preferred, EntryFields.model_validate(fields).entry()))
        except ValidationError as error:
            raise InputError(path, describe(error), row.line) from error
    if not entries:
        line = rows[0].line if rows else table[-1].line if table else 1
        raise InputError(path, "the glossary is empty: no row has both a source and a target term", line)
    if incomplete:
        _log.warning(
            "%s, line %d: no source or no target term; rows left out: %d", path, incomplete[0], len(incomplete)
        )
    return [entry for _, entry in sorted(entries, key=lambda item: not item[0])]
