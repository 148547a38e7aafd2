"""The job on one file, for every front end: open it, edit or check each segment, write it, and note the outcomes."""

import logging
from collections import deque
from collections.abc import Callable, Container, Generator, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, closing, contextmanager
from dataclasses import dataclass
from functools import partial
from itertools import tee
from typing import BinaryIO, NamedTuple

from redraft.core.language_tags import Languages
from redraft.core.segments import Protection, Segment, TermResult
from redraft.formats.bilingual.units import Document, Unit, distinct_units
from redraft.formats.language_choice import OtherLanguagesError, Wanted, assumed
from redraft.formats.options import NO_OPTIONS, ReadOptions
from redraft.formats.recognition import is_resource_file
from redraft.jobs.glossaries import NoTermsError
from redraft.jobs.inputs import Input
from redraft.jobs.outcomes import Edit, Outcome, checked
from redraft.jobs.pairs import noticed_pair, pair_by_pair
from redraft.jobs.run import FileOutcomes, Run
from redraft.jobs.warning_log import collecting_warnings
from redraft.terms.glossary import Glossary

# A front end chooses where segments are worked on. Both give one result for each, in order, and may read ahead.
CheckSegments = Callable[[Iterable[Segment], Languages, Glossary], Iterator[tuple[TermResult, ...]]]
# It is also told how many segments the file has.
EditSegments = Callable[[Iterable[Segment], Languages, Glossary, int], Iterator[Edit]]
# Gives the glossary with what these segments show about its terms.
Survey = Callable[[Glossary, Iterable[Segment], Languages], Glossary]
# Passes on the outcomes, given their number if it is known, and the file's name. It may show progress, or raise.
Watch = Callable[[Iterable[Outcome], int | None, str], Generator[Outcome, None, None]]
# What becomes of an edit, given the file's name, the segment, the edit, and the pair and glossary that it was made for.
Settle = Callable[[str, Unit, Edit, Languages, Glossary], Outcome]
# The pair to work in, for each value of `languages` among the segments.
_Pairs = dict[Languages | None, Languages]

_NO_FILE = "the request"

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Editing:
    """`require_pair` raises if segments of that pair cannot be edited.

    `included` holds the protections that do not stop an edit.
    """

    edit_segments: EditSegments
    require_pair: Callable[[Languages], None]
    settle: Settle
    included: Container[Protection] = ()
    fuzzy: bool = False

    def leaves_alone(self, unit: Unit) -> bool:
        return any(protection not in self.included for protection in unit.protections)


class _Segments(NamedTuple):
    """`read` gives them anew each time. `total` is their number, if it is known."""

    read: Callable[[], Iterator[Unit]]
    total: int | None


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
    survey: Survey | None = None

    def do_file(self, item: Input, output: AbstractContextManager[BinaryIO] | None = None) -> None:
        """`output` is entered only once the file and the glossaries have proved sound."""
        with collecting_warnings(self.run.warnings), self._passing_over_other_languages(item):
            document, pairs = self._open(item)
            # Counting finds a broken segment before any editing is done.
            total = sum(1 for _ in document.segments()) if self.editing else None
            file, outcomes = self._start(item.name, _Segments(partial(distinct_units, document), total), pairs)
            if output:
                with output as stream, closing(outcomes):
                    stream.writelines(document.render(outcome.result for outcome in outcomes))
            else:
                deque(outcomes, maxlen=0)
            if not file.summary.segments:
                _log.warning("%s: has no segments", item.name)
            self.run.files.append(file)

    def do_segments(self, units: Sequence[Unit]) -> None:
        """The same for segments that came without a file."""
        with collecting_warnings(self.run.warnings):
            usual = noticed_pair(_NO_FILE, units, assumed(self.wanted), self.wanted)
            pairs = {unit.languages: unit.languages or usual for unit in units} or {None: usual}
            file, outcomes = self._start(_NO_FILE, _Segments(units.__iter__, len(units)), pairs)
            deque(outcomes, maxlen=0)
            self.run.files.append(file)

    @contextmanager
    def _passing_over_other_languages(self, item: Input) -> Iterator[None]:
        """An app has more languages than a glossary, and that is no fault of its folder."""
        try:
            yield
        except (NoTermsError, OtherLanguagesError) as error:
            if not (item.is_found and is_resource_file(item.path)):
                raise
            if (message := f"{error}; resource files in that language are passed over") not in self.run.warnings:
                _log.warning("%s", message)

    def _open(self, item: Input) -> tuple[Document, _Pairs]:
        open_as = partial(item.open, options=self.options, fuzzy=bool(self.editing and self.editing.fuzzy))
        document = open_as(self.wanted)
        named, usual = document.pairs() or [None], document.languages
        if None in named:
            target = usual.target if document.names_target else self.wanted.target
            usual = noticed_pair(item.name, document.segments(), usual, Wanted(self.wanted.source, target))
        # The code page may depend on the language.
        if usual.target != document.languages.target and item.can_be_read_again:
            document = open_as(Wanted(self.wanted.source, usual.target))
            named = document.pairs()
        return document, {own: own or usual for own in named}

    def _start(
        self, name: str, segments: _Segments, pairs: _Pairs
    ) -> tuple[FileOutcomes, Generator[Outcome, None, None]]:
        """The glossaries are read at once, and the segments are worked on as the outcomes are asked for."""
        distinct = list(dict.fromkeys(pairs.values()))
        if self.editing:
            for pair in distinct:
                self.editing.require_pair(pair)
        glossaries = self._glossaries(name, segments, distinct)
        file = FileOutcomes(name, pairs.get(None, distinct[0]), entries=glossaries)

        def of_group(pair: Languages, group: list[Unit]) -> Iterator[Outcome]:
            return self._outcomes(name, _Segments(group.__iter__, len(group)), pair, glossaries[pair])

        if len(distinct) > 1:
            outcomes = pair_by_pair(segments.read(), file.languages, of_group)
        else:
            outcomes = self._outcomes(name, segments, file.languages, glossaries[file.languages])
        return file, self.watch(map(partial(self.run.note, file), outcomes), segments.total, name.rpartition("/")[2])

    def _glossaries(self, name: str, segments: _Segments, pairs: Sequence[Languages]) -> dict[Languages, Glossary]:
        """A pair without terms is an error only if that leaves nothing to do in the file."""
        glossaries = dict.fromkeys(pairs, Glossary())
        errors = []
        for pair in pairs:
            try:
                glossaries[pair] = self.glossary_for(pair)
            except NoTermsError as error:
                errors.append(error)
        if len(errors) == len(pairs) and not any(unit.glossary for unit in segments.read()):
            raise errors[0]
        for cause in errors:
            _log.warning("%s: %s", name, cause)
        return glossaries

    def _outcomes(self, name: str, segments: _Segments, pair: Languages, glossary: Glossary) -> Iterator[Outcome]:
        if self.survey:
            glossary = self.survey(glossary, segments.read(), pair)
        units, ahead = tee(segments.read())
        if not (editing := self.editing):
            yield from map(checked, units, self.check_segments(ahead, pair, glossary))
            return
        editable = (unit for unit in ahead if not editing.leaves_alone(unit))
        edits = editing.edit_segments(editable, pair, glossary, segments.total or 0)
        # Read anew: a third branch of the tee would hold every segment of a file that has no protected one.
        protected = (unit for unit in segments.read() if editing.leaves_alone(unit))
        checks = self.check_segments(protected, pair, glossary)
        for unit in units:
            if editing.leaves_alone(unit):
                yield checked(unit, next(checks))
            else:
                yield editing.settle(name, unit, next(edits), pair, glossary)
