"""The files of a run: finding them, opening them, and going on after a bad one."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from redraft.cli.common import print_error, protect_inputs
from redraft.core.errors import ClusterError, InputError, RedraftError
from redraft.core.language_tags import Languages
from redraft.formats.bilingual.documents import open_parallel, stream_document
from redraft.formats.bilingual.units import Document
from redraft.formats.glossaries.reading import GlossaryFile
from redraft.formats.language_choice import Wanted
from redraft.formats.options import ReadOptions
from redraft.formats.recognition import bilingual_files
from redraft.formats.writing import make_folder
from redraft.jobs.run import Run
from redraft.report.writing import check_name
from redraft.terms.glossary import Glossary


class Input(NamedTuple):
    """`within` is its path below the folder that it was found in. Line-parallel text has a `source` beside it."""

    path: Path
    within: Path
    source: Path | None = None

    @property
    def name(self) -> str:
        return self.path.as_posix()

    def open(self, wanted: Wanted, options: ReadOptions, fuzzy: bool = False) -> Document:
        if self.source:
            return open_parallel(self.source, self.path, wanted, options)
        return stream_document(self.path, wanted, options, fuzzy)


def find_inputs(
    verb: str, paths: Sequence[Path], source: Path | None, draft: Path | None, others: Sequence[Path | None]
) -> list[Input]:
    """Each file once. In a folder, the run's `others` are passed over: its glossaries, outputs and report."""
    if bool(paths) == bool(source or draft) or bool(source) != bool(draft):
        raise RedraftError(f"give either files to {verb}, or both --source and --draft")
    if draft:
        return [Input(draft, Path(draft.name), source)]
    excluded = {os.path.realpath(path) for path in others if path}
    found: dict[str, Input] = {}
    for path in paths:
        if not path.is_dir():
            found.setdefault(os.path.realpath(path), Input(path, Path(path.name)))
            continue
        if not (inside := list(bilingual_files(path, excluded))):
            raise InputError(path, "has no XLIFF, TMX, PO, XLSX, CSV, TSV or JSON Lines file")
        for file in inside:
            found.setdefault(os.path.realpath(file), Input(file, file.relative_to(path)))
    return list(found.values())


def prepare_report(report: Path | None, inputs: Sequence[Input], others: Sequence[Path | None]) -> None:
    if report:
        check_name(report)
        protect_inputs(report, [*others, *(path for item in inputs for path in (item.path, item.source))])
        make_folder(report.parent)


class Terms:
    """The run's glossaries, read once for each language pair that its files have."""

    def __init__(self, paths: Sequence[Path], options: ReadOptions) -> None:
        self._files = [GlossaryFile(path, options) for path in paths]
        self._by_pair: dict[Languages, Glossary] = {}

    def of(self, languages: Languages) -> Glossary:
        if languages not in self._by_pair:
            self._by_pair[languages] = Glossary.of_files(self._files, Wanted(*languages))
        return self._by_pair[languages]


@contextmanager
def carrying_on(run: Run) -> Iterator[None]:
    """Report a bad file, and let the run go on with the next."""
    try:
        yield
    except ClusterError:
        raise
    except RedraftError as error:
        if str(error) not in run.errors:
            run.errors.append(str(error))
            print_error(str(error))
