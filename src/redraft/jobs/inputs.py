"""The files of a run: finding them, and opening them."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from pathlib import Path
from typing import NamedTuple

from redraft.core.errors import InputError, RedraftError
from redraft.formats.bilingual.documents import open_parallel, stream_document
from redraft.formats.bilingual.units import Document
from redraft.formats.language_choice import ANY_PAIR, Wanted
from redraft.formats.options import ReadOptions
from redraft.formats.resources.finding import is_in_source_language, source_files
from redraft.formats.searching import bilingual_files
from redraft.formats.writing import check_writable, make_folder, protect_inputs

_BILINGUAL = "XLIFF, TMX, PO, XLSX, CSV, TSV or JSON Lines"


class NoTranslationsError(InputError):
    """A folder with nothing to work on."""


class Input(NamedTuple):
    """`within` is its path below the folder that it was found in. Line-parallel text has a `source` beside it.

    A resource file is read with its `source_files`. If it `is_found` in a folder, the run may have no use for it.
    """

    path: Path
    within: Path
    source: Path | None = None
    source_files: tuple[Path, ...] = ()
    is_found: bool = False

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
    """The files that a command names. `output` is text, since a `Path` drops the slash that marks a new folder.

    `wanted` tells an app's source files from its translations, and picks among those.
    """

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
    wanted: Wanted = field(default=ANY_PAIR, kw_only=True)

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
            is_folder = path.is_dir()
            if not (files := bilingual_files(path, excluded, self.wanted, self.options) if is_folder else [path]):
                into = f" into '{self.wanted.target}'" if self.wanted.target else ""
                raise NoTranslationsError(path, f"has no {_BILINGUAL} file, and no app's translation{into}")
            for file in files:
                within = file.relative_to(path) if is_folder else Path(file.name)
                sources = source_files(file, self.wanted, self.options)
                found.setdefault(os.path.realpath(file), Input(file, within, None, sources, is_folder))
        return self._without_source_files(found)

    def _without_source_files(self, found: dict[str, Input]) -> list[Input]:
        """A pattern such as `locales/*.json` names them beside their translations."""
        is_source = partial(is_in_source_language, wanted=self.wanted, options=self.options)
        others = {real: one for real, one in found.items() if not (one.source_files and is_source(one.path))}
        sources = {os.path.realpath(path) for one in others.values() for path in one.source_files}
        translations = [one for real, one in others.items() if real not in sources]
        return translations if sources and translations else list(found.values())

    def prepare_report(self, inputs: Sequence[Input]) -> None:
        """Refuse a report that cannot be written before the work, not after it."""
        if self.report:
            read = (path for item in inputs for path in (item.path, *item.source_files))
            protect_inputs(self.report, [*self.also_read, *read])
            check_writable(self.report)
            make_folder(self.report.parent)
