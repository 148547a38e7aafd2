"""Editing a long stream of segments in batches, each repeated segment once."""

import json
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import starmap
from typing import Any

from redraft.core.entries import Entry
from redraft.core.language_tags import Languages
from redraft.core.options import Settings
from redraft.core.repeats import RepeatCache
from redraft.core.segments import Result, Segment, Status, TermResult
from redraft.editing.changes import Step
from redraft.editing.pipeline import Pipeline
from redraft.formats.limits import MEGABYTE
from redraft.jobs.journal import Journal, batched
from redraft.jobs.models import NamedModel
from redraft.jobs.outcomes import Edit
from redraft.jobs.pipelines import Pipelines
from redraft.jobs.workers import Workers
from redraft.terms.glossary import Glossary

# The most work that an interruption costs, on each worker.
BATCH_SIZE = 256
_REPEAT_BYTES = 32 * MEGABYTE

_Texts = tuple[str, str, tuple[Entry, ...]]


@dataclass(frozen=True)
class _EditTask:
    model: NamedModel[Pipeline]
    glossary: Glossary
    options: Settings

    @cached_property
    def settings(self) -> str:
        return f"edit {self.model.digest} {self.options} {tuple(self.glossary)!a}"

    def __call__(self, items: Sequence[_Texts]) -> list[str]:
        return list(map(_packed, self.model.loaded.run_many(starmap(Segment, items), self.glossary, self.options)))

    def __reduce__(self) -> tuple[Any, ...]:
        return _task_of_entries, (self.model, tuple(self.glossary), self.options)


def _task_of_entries(model: NamedModel[Pipeline], entries: Iterable[Entry], settings: Settings) -> _EditTask:
    return _EditTask(model, Glossary(entries), settings)


@dataclass(slots=True)
class _AwaitedEdit:
    """A segment and its repeats share one. It is filled when the batch comes back."""

    packed: str = ""


class BatchEditor:
    """It remembers recent segments from one file to the next, so a language pair must keep its glossary.

    `journal_for` takes the number of a file's segments, and gives the journal for it, if any.
    """

    def __init__(
        self, pipelines: Pipelines, settings: Settings, workers: Workers, journal_for: Callable[[int], Journal | None]
    ) -> None:
        self._pipelines, self._settings, self._workers, self._journal_for = pipelines, settings, workers, journal_for
        self._tasks: dict[Languages, _EditTask] = {}
        self._repeats: RepeatCache[_AwaitedEdit] = RepeatCache(_REPEAT_BYTES)
        self._unfilled: deque[_AwaitedEdit] = deque()

    def __call__(self, segments: Iterable[Segment], pair: Languages, glossary: Glossary, total: int) -> Iterator[Edit]:
        if self._unfilled:  # the last file was given up midway, so these will never be filled
            self._repeats, self._unfilled = RepeatCache(_REPEAT_BYTES), deque()
        task = self._tasks.setdefault(pair, _EditTask(self._pipelines.of(pair), glossary, self._settings))
        under_way: deque[list[tuple[str, _AwaitedEdit]]] = deque()

        def without_repeats(batch: list[Segment]) -> list[_Texts]:
            new: list[_Texts] = []
            under_way.append([])
            for segment in batch:
                texts = (segment.source, segment.draft, segment.glossary)
                awaited = self._repeats.get((*pair, texts), partial(self._await, texts, new))
                under_way[-1].append((segment.draft, awaited))
            return new

        batches = map(without_repeats, batched(segments, BATCH_SIZE))
        for _, results in self._workers.results(task, batches, self._journal_for(total), total):
            for packed in results:
                self._unfilled.popleft().packed = packed
            yield from (_unpacked(draft, awaited.packed) for draft, awaited in under_way.popleft())

    def _await(self, texts: _Texts, batch: list[_Texts]) -> _AwaitedEdit:
        batch.append(texts)
        self._unfilled.append(_AwaitedEdit())
        return self._unfilled[-1]


def _packed(edit: Edit) -> str:
    """Text takes a fraction of the memory of objects."""
    result, steps = edit
    terms = [(term.source, term.target, term.status, term.reason) for term in result.terms]
    return json.dumps([result.output, terms, steps] if result.changed else [None, terms, ()])


def _unpacked(draft: str, packed: str) -> Edit:
    output, terms, steps = json.loads(packed)
    results = (TermResult(source, target, Status(status), reason) for source, target, status, reason in terms)
    return Result(draft, draft if output is None else output, tuple(results)), tuple(starmap(Step, steps))
