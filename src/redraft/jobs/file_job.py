"""The job on one file, for every front end: open it, edit or check each segment, write it, and note the outcomes."""

import logging
from collections import deque
from collections.abc import Callable, Container, Generator, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, closing
from dataclasses import dataclass
from functools import partial
from itertools import tee
from typing import BinaryIO

from redraft.core.language_tags import Languages
from redraft.core.segments import Protection, Segment, TermResult
from redraft.formats.bilingual.units import Document, Unit, distinct_units
from redraft.formats.language_choice import OtherLanguagesError, Wanted
from redraft.formats.options import NO_OPTIONS, ReadOptions
from redraft.jobs.inputs import Input
from redraft.jobs.outcomes import Edit, Outcome, checked, rejected, settled
from redraft.jobs.run import FileOutcomes, Run
from redraft.jobs.warning_log import collecting_warnings
from redraft.terms.glossary import Glossary

# A front end chooses where segments are worked on. Both give one result for each, in order, and may read ahead.
CheckSegments = Callable[[Iterable[Segment], Languages, Glossary], Iterator[tuple[TermResult, ...]]]
# It is also told how many segments the file has.
EditSegments = Callable[[Iterable[Segment], Languages, Glossary, int], Iterator[Edit]]
# Passes on the outcomes, given their number if it is known, and the file's name. It may show progress, or raise.
Watch = Callable[[Iterable[Outcome], int | None, str], Generator[Outcome, None, None]]

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Editing:
    """`included` holds the protections that do not stop an edit. `is_rejected` takes a file's name and a segment."""

    edit_segments: EditSegments
    included: Container[Protection] = ()
    is_rejected: Callable[[str, Unit], bool] = lambda name, unit: False
    fuzzy: bool = False

    def leaves_alone(self, unit: Unit) -> bool:
        return any(protection not in self.included for protection in unit.protections)


@dataclass(frozen=True)
class FileJob:
    """Without `editing` it only checks. Outcomes and warnings go to `run`; a file that fails adds no outcomes."""

    run: Run
    wanted: Wanted
    glossary_for: Callable[[Languages], Glossary]
    check_segments: CheckSegments
    watch: Watch
    editing: Editing | None = None
    options: ReadOptions = NO_OPTIONS

    def do_file(self, item: Input, output: AbstractContextManager[BinaryIO] | None = None) -> None:
        """`output` is entered only once the file and the glossaries have proved sound."""
        with collecting_warnings(self.run.warnings):
            document = self._open(item)
            # Counting finds a broken segment before any editing is done.
            total = sum(1 for _ in document.segments()) if self.editing else None
            file = FileOutcomes(item.name, document.languages)
            outcomes = self._outcomes(file, distinct_units(document), total)
            if output:
                with output as stream, closing(outcomes):
                    stream.writelines(document.render(outcome.result for outcome in outcomes))
            else:
                deque(outcomes, maxlen=0)
            if not file.summary.segments:
                _log.warning("%s: has no segments", item.name)
            self.run.files.append(file)

    def do_segments(self, units: Sequence[Unit], pair: Languages) -> None:
        """The same for segments that came without a file."""
        with collecting_warnings(self.run.warnings):
            file = FileOutcomes("", pair)
            deque(self._outcomes(file, units, len(units)), maxlen=0)
            self.run.files.append(file)

    def _open(self, item: Input) -> Document:
        try:
            return item.open(self.wanted, self.options, fuzzy=bool(self.editing and self.editing.fuzzy))
        except OtherLanguagesError as error:
            if self.editing:
                error.args = (f"{error}; editing needs a --model for its pair",)
            raise

    def _outcomes(self, file: FileOutcomes, units: Iterable[Unit], total: int | None) -> Generator[Outcome, None, None]:
        """The glossaries are read at once, and the segments are worked on as the outcomes are asked for."""
        glossary = self.glossary_for(file.languages)
        if self.editing:
            outcomes = self._edited(self.editing, file, units, glossary, total or 0)
        else:
            units, ahead = tee(units)
            outcomes = map(checked, units, self.check_segments(ahead, file.languages, glossary))
        return self.watch(map(partial(self.run.note, file), outcomes), total, file.name.rpartition("/")[2])

    def _edited(
        self, editing: Editing, file: FileOutcomes, units: Iterable[Unit], glossary: Glossary, total: int
    ) -> Iterator[Outcome]:
        units, ahead = tee(units)
        editable = (unit for unit in ahead if not editing.leaves_alone(unit))
        edits = editing.edit_segments(editable, file.languages, glossary, total)
        for unit in units:
            if editing.leaves_alone(unit):
                yield checked(unit, *self.check_segments([unit], file.languages, glossary))
                continue
            result, steps = next(edits)
            is_rejected = result.changed and editing.is_rejected(file.name, unit)
            yield rejected(unit, result, steps) if is_rejected else settled(unit, result, steps)
