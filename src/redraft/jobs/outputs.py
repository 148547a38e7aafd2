"""Where the edited files of a run go, and the journal beside them."""

import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import BinaryIO

from redraft.core.errors import InputError, RedraftError
from redraft.formats.writing import (
    Replacement,
    atomic_writer,
    make_folder,
    protect_inputs,
    remove_partial_files_of,
    spooled_writer,
)
from redraft.jobs.batch_editing import BATCH_SIZE
from redraft.jobs.inputs import Input, RunFiles
from redraft.jobs.journal import Journal
from redraft.jobs.run import Run


class Outputs:
    """Inputs are overwritten only at the end of the run, so that an interrupted one can be repeated on the same."""

    def __init__(self, run: Run, files: RunFiles, inputs: Sequence[Input]) -> None:
        self._run, self._files, self._targets = run, files, _targets(files, inputs)
        if files.report and os.path.realpath(files.report) in map(os.path.realpath, self._targets.values()):
            raise InputError(files.report, "is both the report and an output")
        self._held_back: dict[str, Replacement] = {}
        self._unfinished: list[Input] = []
        self._journal: Journal | None = None

    def writer_for(self, item: Input) -> AbstractContextManager[BinaryIO]:
        """Call it before the input is read, so that any later change to the input is noticed."""
        if item not in self._targets:
            return spooled_writer(sys.stdout.buffer, "standard output")
        is_held_back = self._files.in_place and item.path.is_file()
        return self._writing(item, Replacement(item.path, in_place=True) if is_held_back else None)

    @contextmanager
    def _writing(self, item: Input, replacement: Replacement | None) -> Iterator[BinaryIO]:
        target = self._targets[item]
        if self._files.is_into_folder:
            make_folder(target.parent)
        with replacement.writing() if replacement else atomic_writer(target) as file:
            self._unfinished.append(item)
            yield file
        self._unfinished.remove(item)
        if replacement:
            self._held_back[item.name] = replacement

    def journal_for(self, segments: int) -> Journal | None:
        """One journal serves the whole run. Standard output has no place for one, and one short file no need."""
        if self._targets and not self._journal and (segments > BATCH_SIZE or len(self._targets) > 1):
            self._journal = Journal(self._targets[self._unfinished[-1]])
        return self._journal

    @contextmanager
    def finishing(self) -> Iterator[None]:
        """Around the whole run. Unless that is interrupted, the inputs are then replaced, each on its own."""
        try:
            yield
            self._finish()
        finally:
            for replacement in self._held_back.values():
                replacement.discard()

    def _finish(self) -> None:
        if not (self._run.files or self._run.errors):
            raise RedraftError("no file is in a language that the run asks for and the glossaries have terms for")
        refused = set(self._held_back)
        for name, replacement in self._held_back.items():
            with self._run.carrying_on(name):
                replacement.commit()
                refused.remove(name)
        self._run.files = [file for file in self._run.files if file.name not in refused]
        if self._journal:
            self._run.reused = self._journal.reused
            if not self._unfinished and not refused:
                self._journal.discard()
                remove_partial_files_of(self._targets.values())


def _targets(files: RunFiles, inputs: Sequence[Input]) -> dict[Input, Path]:
    """Where each input goes. It is empty if the only one goes to standard output."""
    if files.in_place:
        if files.output is not None:
            raise RedraftError("give either -o or --in-place")
        return {item: item.path for item in inputs}
    if files.output is None:
        if files.is_into_folder:
            raise RedraftError("several inputs need -o FOLDER or --in-place")
        if sys.stdout.isatty() and inputs[0].path.suffix.lower() in (".xlsx", ".xlsm"):
            raise InputError(inputs[0].path, "a workbook cannot go to the terminal; give -o or --in-place")
        return {}
    by_target: dict[Path, Input] = {}
    originals = {os.path.realpath(item.path): item.path for item in inputs}
    sources = {os.path.realpath(path): path for item in inputs for path in item.source_files}
    for item in inputs:
        target = Path(files.output, item.within) if files.is_into_folder else Path(files.output)
        if target in by_target:
            raise InputError(item.path, f"has the name of another input, and both would become {target}")
        protect_inputs(target, [item.path, originals.get(os.path.realpath(target))], "use --in-place if you mean that")
        protect_inputs(target, [*files.also_read, *item.source_files, sources.get(os.path.realpath(target))])
        by_target[target] = item
    return {item: target for target, item in by_target.items()}
