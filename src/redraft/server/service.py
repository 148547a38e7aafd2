"""The work behind the routes."""

import asyncio
import re
import shutil
import tempfile
from collections import deque
from collections.abc import AsyncIterator, Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Future
from contextlib import contextmanager
from functools import cache, partial
from itertools import islice
from pathlib import Path
from typing import BinaryIO, NamedTuple, TypeVar

from redraft.core.entries import Entry
from redraft.core.errors import RedraftError
from redraft.core.options import Scope
from redraft.core.segments import Segment
from redraft.editing.checking import check
from redraft.editing.pipeline import Pipeline
from redraft.formats.bilingual.documents import open_document
from redraft.formats.bilingual.units import Document, Unit, distinct_units
from redraft.formats.glossaries.reading import GlossaryFile
from redraft.formats.language_choice import Wanted
from redraft.jobs.outcomes import Edit, Outcome, checked, settled
from redraft.models.scheduling import in_turn, segment_threads
from redraft.terms.glossary import Glossary
from redraft.terms.matching import TermIndex

T = TypeVar("T")

# Enough for one request to fill batches, and so few that a large request holds up no small one for long.
_SEGMENTS_AHEAD = 32


class Upload(NamedTuple):
    name: str
    content: BinaryIO


class _Layered(Glossary):
    """A request's entries over the server's glossaries, whose indexes are built only once."""

    def __init__(self, entries: Iterable[Entry], below: Sequence[Glossary]) -> None:
        super().__init__(entries)
        self._below = [glossary.index for glossary in below]

    def indexes_for(self, segment: Segment) -> list[TermIndex]:
        return [*super().indexes_for(segment), *self._below]


class Service:
    """The segments of all requests share one set of threads, so that calls of the model are batched across them."""

    def __init__(self, pipeline: Pipeline, glossaries: Mapping[str, Glossary]) -> None:
        self.pipeline, self.glossaries, self._wanted = pipeline, glossaries, Wanted(*pipeline.languages)
        self._threads = segment_threads()

    async def run(self, work: Callable[[], T]) -> T:
        return await asyncio.wrap_future(self._start(work))

    def _start(self, work: Callable[[], T]) -> Future[T]:
        return self._threads.submit(in_turn, work)

    def glossary(self, entries: Iterable[Entry], names: Iterable[str] | None) -> Glossary:
        names = list(dict.fromkeys(self.glossaries if names is None else names))
        if unknown := [name for name in names if name not in self.glossaries]:
            raise RedraftError(
                f"the server has no glossary '{unknown[0]}'; it has: {', '.join(self.glossaries) or 'none'}"
            )
        return _Layered(entries, [self.glossaries[name] for name in names])

    async def outcomes(self, units: Sequence[Unit], glossary: Glossary, scope: Scope | None) -> AsyncIterator[Outcome]:
        """In order. Without a scope, the segments are only checked."""

        @cache
        def editing(segment: Segment) -> Future[Edit]:
            return self._start(partial(self.pipeline.run, segment, glossary, scope is Scope.FULL))

        def start(unit: Unit) -> Future[Edit]:
            if scope and not unit.protections:
                return editing(Segment(unit.source, unit.draft, unit.glossary))
            return self._start(lambda: (checked(unit, check(unit, glossary, self.pipeline.matcher)).result, ()))

        started = map(start, units)
        pending = deque(islice(started, _SEGMENTS_AHEAD))
        for unit in units:
            yield settled(unit, *await asyncio.wrap_future(pending.popleft()))
            pending.extend(islice(started, 1))

    def entries(self, uploads: Iterable[Upload]) -> Iterator[Entry]:
        for upload in uploads:
            with _saved(upload) as path:
                yield from (listing.entry for listing in GlossaryFile(path).read(self._wanted).listings)

    def document(self, upload: Upload) -> tuple[Document, list[Unit]]:
        with _saved(upload) as path:
            document = open_document(path, self._wanted)
            return document, list(distinct_units(document))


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
