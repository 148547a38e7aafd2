"""Where the edited files of a run go, and the journal beside them."""

import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any, BinaryIO, Self

from redraft.cli.common import protect_inputs
from redraft.cli.jobs import report_reuse
from redraft.core.errors import InputError, RedraftError
from redraft.formats.writing import atomic_writer, make_folder, remove_partial_files_of, spooled_writer
from redraft.jobs.inputs import Input
from redraft.jobs.journal import Journal


def targets_of(
    inputs: Sequence[Input], output: Path | None, in_place: bool, into_folder: bool, others: list[Path | None]
) -> list[Path | None]:
    """Where each input goes. None is standard output."""
    if in_place:
        if output:
            raise RedraftError("give either -o or --in-place")
        return [item.path for item in inputs]
    if output is None:
        if into_folder:
            raise RedraftError("several inputs need -o FOLDER or --in-place")
        if sys.stdout.isatty() and inputs[0].path.suffix.lower() in (".xlsx", ".xlsm"):
            raise InputError(inputs[0].path, "a workbook cannot go to the terminal; give -o or --in-place")
        return [None]
    into_folder = into_folder or output.is_dir()
    targets: dict[Path, None] = {}
    originals = {os.path.realpath(item.path): item.path for item in inputs}
    for item in inputs:
        if (target := output / item.within if into_folder else output) in targets:
            raise InputError(item.path, f"has the name of another input, and both would become {target}")
        protect_inputs(target, [item.path, originals.get(os.path.realpath(target))], "use --in-place if you mean that")
        protect_inputs(target, others)
        targets[target] = None
    return [*targets]


class Outputs:
    """Inputs are overwritten only at the end of the run, so that an interrupted one can be repeated on the same."""

    def __init__(self, targets: Sequence[Path | None], output: Path | None, in_place: bool) -> None:
        self._targets, self._output = [target for target in targets if target], output
        self._held_back = ExitStack() if in_place else None
        self._journal: Journal | None = None
        self._unfinished = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: Any) -> None:
        if self._held_back:
            self._held_back.__exit__(*error)
        if self._journal and not error[0]:
            report_reuse(self._journal)
            if not self._unfinished:
                self._journal.discard()
                remove_partial_files_of(self._targets)

    @contextmanager
    def writing(self, target: Path | None, is_long: bool) -> Iterator[tuple[BinaryIO, Journal | None]]:
        """One journal serves the whole run. Standard output has no place for one, and one short file no need."""
        if target and target != self._output:
            make_folder(target.parent)
        with atomic_writer(target, self._held_back) if target else spooled_writer(sys.stdout.buffer) as file:
            if target and not self._journal and (is_long or len(self._targets) > 1):
                self._journal = Journal(target)
            self._unfinished += 1
            yield file, self._journal
        self._unfinished -= 1
