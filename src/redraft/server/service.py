"""What the server holds, and how a request becomes a file job."""

import io
import logging
import re
import shutil
import tempfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, nullcontext
from functools import lru_cache, partial
from pathlib import Path
from typing import BinaryIO, NamedTuple

from redraft.core.entries import Entry
from redraft.core.errors import RedraftError
from redraft.core.language_tags import Languages
from redraft.core.options import Device, Settings
from redraft.core.repeats import RepeatCache
from redraft.core.segments import Segment, TermResult
from redraft.editing.pipeline import Pipeline
from redraft.formats.bilingual.units import Unit
from redraft.formats.language_choice import ANY_PAIR, Wanted, assumed
from redraft.formats.limits import MEGABYTE
from redraft.jobs.coverage import covered_languages
from redraft.jobs.file_job import Editing, FileJob, Watch
from redraft.jobs.glossaries import Glossaries, NamedGlossary, NoTermsError
from redraft.jobs.inputs import Input
from redraft.jobs.outcomes import Edit
from redraft.jobs.pipelines import Pipelines
from redraft.jobs.run import Run
from redraft.models.scheduling import in_turn, segment_threads, side_by_side
from redraft.server.pattern_budget import PatternBudget
from redraft.terms.glossary import Glossary
from redraft.terms.index import TermIndex

_REMEMBERED_CHOICES = 8

_log = logging.getLogger(__name__)


class Upload(NamedTuple):
    name: str
    content: BinaryIO


class Asked(NamedTuple):
    """What a request asks for. `names` picks among the server's glossaries."""

    settings: Settings
    languages: Wanted
    domain: str | None
    names: Iterable[str] | None
    entries: Sequence[Entry] = ()
    glossaries: Sequence[Upload] = ()
    only_checks: bool = False


class _LayeredGlossary(Glossary):
    """A request's entries over whole glossaries, whose indexes are built only once."""

    def __init__(self, entries: Iterable[Entry], below: Sequence[Glossary]) -> None:
        super().__init__(entries)
        self._below = [glossary.index for glossary in below if glossary]

    def indexes_for(self, segment: Segment) -> list[TermIndex]:
        return [*super().indexes_for(segment), *self._below]


class Service:
    """The segments of all requests share one set of threads, so that calls of the model are batched across them."""

    def __init__(self, model: str | None, device: Device, glossaries: Mapping[str, Path]) -> None:
        self._pipelines, self._threads = Pipelines(model, ANY_PAIR, device), segment_threads()
        told = self._pipelines.wanted.target
        self._glossaries = {name: NamedGlossary(path, told=told) for name, path in glossaries.items()}
        self._chosen = lru_cache(maxsize=_REMEMBERED_CHOICES)(self._choose)
        self.pair = assumed(self._pipelines.wanted)
        self._pipelines.of(self.pair)
        self.glossary_sizes = {name: self._size_of(name) for name in glossaries}
        self.languages = covered_languages(self._pipelines.sole_pair)

    def _size_of(self, name: str) -> int:
        try:
            return len(self._chosen((name,)).of(self.pair))
        except NoTermsError:
            return 0

    def usual_pair(self, asked: Asked) -> Languages:
        return assumed(self._wanted(asked))

    def do_segments(self, asked: Asked, units: Sequence[Unit], watch: Watch) -> Run:
        job = self._job(asked, watch)
        job.do_segments(units)
        return job.run

    def do_file(self, asked: Asked, upload: Upload, watch: Watch) -> tuple[Run, bytes]:
        job, edited = self._job(asked, watch), io.BytesIO()
        with _saved(upload) as path:
            job.do_file(Input(path, Path(path.name)), nullcontext(edited))
        return job.run, edited.getvalue()

    def _wanted(self, asked: Asked) -> Wanted:
        own = self._pipelines.wanted
        return Wanted(asked.languages.source or own.source, asked.languages.target or own.target)

    def _job(self, asked: Asked, watch: Watch) -> FileJob:
        wanted, budget = self._wanted(asked), PatternBudget(asked.settings.protect)
        with ExitStack() as stack:
            paths = [stack.enter_context(_saved(upload)) for upload in asked.glossaries]
            uploaded = Glossaries.open(paths, told=wanted.target)
        named = self._chosen(self._names(asked))
        # One of them may lack a domain that the other has.
        layers = [Glossaries([*uploaded.files, *named.files])] if asked.domain and paths else [uploaded, named]
        glossary_for = partial(_glossary, asked, layers)
        edit, check = partial(self._edit, asked.settings, budget), partial(self._check, asked.settings, budget)
        if asked.only_checks:
            return FileJob(Run("check"), wanted, glossary_for, check, watch)
        editing = Editing(edit, partial(self._pipelines.require, asked.settings))
        return FileJob(Run("edit"), wanted, glossary_for, check, watch, editing)

    def _names(self, asked: Asked) -> tuple[str, ...]:
        names = tuple(dict.fromkeys(self._glossaries if asked.names is None else asked.names))
        if unknown := [name for name in names if name not in self._glossaries]:
            known = ", ".join(self._glossaries) or "none"
            raise RedraftError(f"the server has no glossary '{unknown[0]}'; it has: {known}")
        return names

    def _choose(self, names: tuple[str, ...]) -> Glossaries:
        return Glossaries([self._glossaries[name] for name in names])

    def _edit(
        self,
        settings: Settings,
        budget: PatternBudget,
        segments: Iterable[Segment],
        pair: Languages,
        glossary: Glossary,
        total: int,
    ) -> Iterator[Edit]:
        return self._pipeline(pair).run_many(map(budget.admit, segments), glossary, settings, self._threads)

    def _check(
        self,
        settings: Settings,
        budget: PatternBudget,
        segments: Iterable[Segment],
        pair: Languages,
        glossary: Glossary,
    ) -> Iterator[tuple[TermResult, ...]]:
        check = partial(self._pipeline(pair).check, glossary=glossary, settings=settings)
        plain = (Segment(one.source, one.draft, one.glossary) for one in map(budget.admit, segments))
        return side_by_side(check, plain, RepeatCache(MEGABYTE), self._threads)

    def _pipeline(self, pair: Languages) -> Pipeline:
        # In turn, so that two requests do not load a language twice.
        return in_turn(partial(self._pipelines.of, pair))


def _glossary(asked: Asked, layers: Sequence[Glossaries], pair: Languages) -> Glossary:
    """Glossaries that lack the pair are an error only if the request has no other terms."""
    found, errors = [], []
    for layer in layers:
        try:
            found.append(layer.of(pair, asked.domain))
        except NoTermsError as error:
            errors.append(error)
    if errors and not (asked.entries or any(found)):
        raise errors[0]
    for cause in errors:
        _log.warning("%s", cause)
    return _LayeredGlossary(asked.entries, found)


def without_folder(message: str) -> str:
    """An upload is known by its name alone."""
    return re.sub(re.escape(str(Path(tempfile.gettempdir(), "redraft-"))) + r"\w+.", "", message)


@contextmanager
def _saved(upload: Upload) -> Iterator[Path]:
    """The readers go by a file's name too, and put it into their messages."""
    name = re.sub(r"[^\w. ()-]", "_", upload.name)[-60:].strip(". ")
    with tempfile.TemporaryDirectory(prefix="redraft-") as folder:
        with (path := Path(folder, name or "file")).open("wb") as file:
            shutil.copyfileobj(upload.content, file)
        yield path
