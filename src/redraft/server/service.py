"""The work behind the routes."""

import asyncio
import re
import shutil
import tempfile
from collections.abc import AsyncIterator, Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO, NamedTuple, TypeVar

from redraft.editing.checking import check
from redraft.editing.outcomes import DocumentEditor, Edit, Outcome, checked
from redraft.editing.pipeline import Pipeline
from redraft.errors import RedraftError
from redraft.formats.documents import open_document
from redraft.formats.glossaries.reading import GlossaryFile
from redraft.formats.languages import Wanted
from redraft.formats.units import Document, Unit, distinct_units
from redraft.segment import Entry, Scope, Segment
from redraft.terminology.glossary import Glossary
from redraft.terminology.matching import TermIndex

T = TypeVar("T")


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
    """All work runs on one thread, since the language tools are not safe on two. The model has its own threads."""

    def __init__(self, pipeline: Pipeline, glossaries: Mapping[str, Glossary]) -> None:
        self.pipeline, self.glossaries, self._wanted = pipeline, glossaries, Wanted(*pipeline.languages)
        self._worker = ThreadPoolExecutor(1)

    async def run(self, work: Callable[[], T]) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._worker, work)

    async def in_turns(self, outcomes: Iterator[Outcome]) -> AsyncIterator[Outcome]:
        """Requests take turns segment by segment, so that a large one holds up no small one."""
        while outcome := await self.run(lambda: next(outcomes, None)):
            yield outcome

    def glossary(self, entries: Iterable[Entry], names: Iterable[str] | None) -> Glossary:
        names = list(dict.fromkeys(self.glossaries if names is None else names))
        if unknown := [name for name in names if name not in self.glossaries]:
            raise RedraftError(
                f"the server has no glossary '{unknown[0]}'; it has: {', '.join(self.glossaries) or 'none'}"
            )
        return _Layered(entries, [self.glossaries[name] for name in names])

    def edit(self, units: Iterable[Unit], glossary: Glossary, scope: Scope) -> Iterator[Outcome]:
        def edits(segments: Iterable[Segment], glossary: Glossary) -> Iterator[Edit]:
            return (self.pipeline.run(segment, glossary, scope is Scope.FULL) for segment in segments)

        return DocumentEditor(self.pipeline.matcher, edits).edit(units, glossary, lambda _: False)

    def check(self, units: Iterable[Unit], glossary: Glossary) -> Iterator[Outcome]:
        return (checked(unit, check(unit, glossary, self.pipeline.matcher)) for unit in units)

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
