"""What the server holds, and how a request becomes a file job."""

import io
import re
import shutil
import tempfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, nullcontext
from functools import partial
from pathlib import Path
from typing import BinaryIO, NamedTuple

from redraft.core.entries import Entry
from redraft.core.errors import RedraftError
from redraft.core.language_tags import Languages
from redraft.core.options import Device, Scope, Settings
from redraft.core.segments import Segment, TermResult
from redraft.editing.quick_check import check
from redraft.formats.bilingual.units import Unit
from redraft.formats.language_choice import ANY_PAIR
from redraft.jobs.file_job import Editing, FileJob, Watch
from redraft.jobs.inputs import Glossaries, Input
from redraft.jobs.outcomes import Edit
from redraft.jobs.pipelines import Pipelines
from redraft.jobs.run import Run
from redraft.models.scheduling import segment_threads, side_by_side
from redraft.terms.glossary import Glossary
from redraft.terms.matching import TermIndex


class Upload(NamedTuple):
    name: str
    content: BinaryIO


class Asked(NamedTuple):
    """What a request asks for. Without a `scope` it only checks. `names` picks among the server's glossaries."""

    scope: Scope | None
    names: Iterable[str] | None
    entries: Sequence[Entry] = ()
    glossaries: Sequence[Upload] = ()


class _LayeredGlossary(Glossary):
    """A request's entries over the server's glossaries, whose indexes are built only once."""

    def __init__(self, entries: Iterable[Entry], below: Sequence[Glossary]) -> None:
        super().__init__(entries)
        self._below = [glossary.index for glossary in below]

    def indexes_for(self, segment: Segment) -> list[TermIndex]:
        return [*super().indexes_for(segment), *self._below]


class Service:
    """The segments of all requests share one set of threads, so that calls of the model are batched across them."""

    def __init__(self, model: str | None, device: Device, glossaries: Mapping[str, Path]) -> None:
        self._pipelines, self._threads = Pipelines(model, ANY_PAIR, device), segment_threads()
        self._glossaries = {name: Glossaries([path]) for name, path in glossaries.items()}
        self.pair = self._pipelines.default_pair
        self.glossary_sizes = {name: len(files.of(self.pair)) for name, files in self._glossaries.items()}

    def do_segments(self, asked: Asked, units: Sequence[Unit], watch: Watch) -> Run:
        job = self._job(asked, watch)
        job.do_segments(units, self.pair)
        return job.run

    def do_file(self, asked: Asked, upload: Upload, watch: Watch) -> tuple[Run, bytes]:
        job, edited = self._job(asked, watch), io.BytesIO()
        with _saved(upload) as path:
            job.do_file(Input(path, Path(path.name)), nullcontext(edited))
        return job.run, edited.getvalue()

    def _job(self, asked: Asked, watch: Watch) -> FileJob:
        editing = Editing(partial(self._edit, Settings(asked.scope))) if asked.scope else None
        run = Run("edit" if editing else "check")
        return FileJob(run, self._pipelines.wanted, partial(self._glossary, asked), self._check, watch, editing)

    def _glossary(self, asked: Asked, pair: Languages) -> Glossary:
        names = list(dict.fromkeys(self._glossaries if asked.names is None else asked.names))
        if unknown := [name for name in names if name not in self._glossaries]:
            known = ", ".join(self._glossaries) or "none"
            raise RedraftError(f"the server has no glossary '{unknown[0]}'; it has: {known}")
        with ExitStack() as stack:
            uploaded = Glossaries([stack.enter_context(_saved(upload)) for upload in asked.glossaries]).of(pair)
        return _LayeredGlossary([*asked.entries, *uploaded], [self._glossaries[name].of(pair) for name in names])

    def _edit(
        self, settings: Settings, segments: Iterable[Segment], pair: Languages, glossary: Glossary, total: int
    ) -> Iterator[Edit]:
        return self._pipelines.of(pair).loaded.run_many(segments, glossary, settings, self._threads)

    def _check(self, segments: Iterable[Segment], pair: Languages, terms: Glossary) -> Iterator[tuple[TermResult, ...]]:
        matcher = self._pipelines.of(pair).loaded.matcher
        return side_by_side(lambda segment: check(segment, terms, matcher), segments, shared_threads=self._threads)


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
