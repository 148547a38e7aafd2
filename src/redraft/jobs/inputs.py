"""The files of a run: finding them, and opening them."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from redraft.core.errors import InputError, RedraftError
from redraft.formats.bilingual.documents import open_parallel, stream_document
from redraft.formats.bilingual.units import Document
from redraft.formats.language_choice import Wanted
from redraft.formats.options import ReadOptions
from redraft.formats.recognition import bilingual_files
from redraft.formats.writing import check_writable, make_folder, protect_inputs


class Input(NamedTuple):
    """`within` is its path below the folder that it was found in. Line-parallel text has a `source` beside it."""

    path: Path
    within: Path
    source: Path | None = None

    @property
    def name(self) -> str:
        return self.path.as_posix()

    @property
    def can_be_read_again(self) -> bool:
        return all(path.is_file() for path in (self.path, self.source) if path)

    def open(self, wanted: Wanted, options: ReadOptions, fuzzy: bool = False) -> Document:
        if self.source:
            return open_parallel(self.source, self.path, wanted, options)
        return stream_document(self.path, wanted, options, fuzzy)


@dataclass(frozen=True)
class RunFiles:
    """The files that a command names. `output` is text, since a `Path` drops the slash that marks a new folder."""

    paths: Sequence[Path]
    source: Path | None
    draft: Path | None
    glossaries: Sequence[Path]
    options: ReadOptions
    report: Path | None
    reject: Path | None = None
    output: str | None = None
    in_place: bool = False
    review: Path | None = None

    @property
    def also_read(self) -> list[Path | None]:
        return [self.source, self.options.source_file, self.reject, self.review, *self.glossaries]

    @cached_property
    def is_into_folder(self) -> bool:
        if self.output is not None and (self.output.endswith(("/", "/.", os.sep)) or Path(self.output).is_dir()):
            return True
        return len(self.paths) > 1 or any(path.is_dir() for path in self.paths)

    def find_inputs(self, verb: str) -> list[Input]:
        """Each file once. In a folder, the run's own glossaries, outputs and report are passed over."""
        if bool(self.paths) == bool(self.source or self.draft) or bool(self.source) != bool(self.draft):
            raise RedraftError(f"give either files to {verb}, or both --source and --draft")
        if self.draft:
            return [Input(self.draft, Path(self.draft.name), self.source)]
        excluded = {os.path.realpath(path) for path in (*self.also_read, self.output, self.report) if path}
        found: dict[str, Input] = {}
        for path in self.paths:
            if not path.is_dir():
                found.setdefault(os.path.realpath(path), Input(path, Path(path.name)))
                continue
            if not (inside := list(bilingual_files(path, excluded))):
                raise InputError(path, "has no XLIFF, TMX, PO, XLSX, CSV, TSV or JSON Lines file")
            for file in inside:
                found.setdefault(os.path.realpath(file), Input(file, file.relative_to(path)))
        return list(found.values())

    def prepare_report(self, inputs: Sequence[Input]) -> None:
        """Refuse a report that cannot be written before the work, not after it."""
        if self.report:
            protect_inputs(self.report, [*self.also_read, *(item.path for item in inputs)])
            check_writable(self.report)
            make_folder(self.report.parent)
