"""What `redraft edit` asks of a file, and which reader a file gets."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Protocol

from redraft.errors import InputError
from redraft.formats.columns import Languages
from redraft.formats.files import TextFile
from redraft.formats.jsonl import JsonLinesDocument
from redraft.formats.table import TableDocument
from redraft.segment import Result, Segment


class Document(Protocol):
    def segments(self) -> Iterator[Segment]: ...

    def render(self, results: Iterable[Result]) -> Iterator[bytes]:
        """The edited file, given one result for each segment."""


def open_document(path: Path, languages: Languages) -> Document:
    file = TextFile.read(path)
    suffix, start = path.suffix.lower(), file.text[:200].lstrip()
    if suffix not in (".csv", ".tsv") and (suffix in (".jsonl", ".ndjson", ".json") or start.startswith('{"')):
        return JsonLinesDocument(file)
    if start.startswith(("<?xml", "<xliff", "<tmx")) or suffix in (".po", ".pot"):
        raise InputError(path, "this format is not supported; use JSON Lines, CSV, TSV or line-parallel text")
    return TableDocument(file, languages)
