"""Editing a long stream of segments in batches, each repeated segment once."""

import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import starmap
from typing import Any

from redraft.core.entries import Entry
from redraft.core.segments import Result, Segment, Status, TermResult
from redraft.editing.changes import Step
from redraft.editing.pipeline import Pipeline
from redraft.jobs.journal import Journal, batched
from redraft.jobs.models import NamedModel
from redraft.jobs.outcomes import Edit
from redraft.jobs.repeats import Repeats
from redraft.jobs.workers import Workers
from redraft.terms.glossary import Glossary

# The most work that an interruption costs, on each worker.
BATCH = 256

_Texts = tuple[str, str, tuple[Entry, ...]]


@dataclass(frozen=True)
class _EditTask:
    model: NamedModel[Pipeline]
    glossary: Glossary
    full: bool

    @cached_property
    def settings(self) -> str:
        return f"edit {self.model.digest} {self.full} {tuple(self.glossary)!a}"

    def __call__(self, items: Sequence[_Texts]) -> list[str]:
        return list(map(_packed, self.model.loaded.run_many(starmap(Segment, items), self.glossary, self.full)))

    def __reduce__(self) -> tuple[Any, ...]:
        return _task_of_entries, (self.model, tuple(self.glossary), self.full)


def _task_of_entries(model: NamedModel[Pipeline], entries: Iterable[Entry], full: bool) -> _EditTask:
    return _EditTask(model, Glossary(entries), full)


class BulkEditor:
    """It remembers recent segments from one file to the next."""

    def __init__(self, model: NamedModel[Pipeline], full: bool, workers: Workers) -> None:
        self._model, self._full, self._workers = model, full, workers
        self._task: _EditTask | None = None
        self._repeats = Repeats()

    def edits(
        self, segments: Iterable[Segment], glossary: Glossary, total: int, journal: Journal | None
    ) -> Iterator[Edit]:
        if not self._task or self._task.glossary is not glossary:
            self._task, self._repeats = _EditTask(self._model, glossary, self._full), Repeats()
        batches = batched(((one.source, one.draft, one.glossary) for one in segments), BATCH)
        work = partial(self._workers.results, self._task, journal=journal, total=total)
        results = self._repeats.results(batches, work)
        return (_unpacked(draft, packed) for (_, draft, _), packed in results)


def _packed(edit: Edit) -> str:
    """Text takes a fraction of the memory of objects."""
    result, steps = edit
    terms = [(term.source, term.target, term.status, term.reason) for term in result.terms]
    return json.dumps([result.output if result.changed else None, terms, steps if result.changed else ()])


def _unpacked(draft: str, packed: str) -> Edit:
    output, terms, steps = json.loads(packed)
    results = (TermResult(source, target, Status(status), reason) for source, target, status, reason in terms)
    return Result(draft, draft if output is None else output, tuple(results)), tuple(starmap(Step, steps))
