"""Editing or checking a long stream of segments in batches, each repeated segment once."""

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
from redraft.core.segments import OccurrenceResult, Result, Segment, Status, TermResult
from redraft.core.spans import Span
from redraft.editing.changes import Step
from redraft.editing.loading import PipelineLoader
from redraft.editing.pipeline import Pipeline
from redraft.editing.results import Fault, Violation
from redraft.formats.limits import MEGABYTE
from redraft.jobs.file_job import CheckSegments
from redraft.jobs.journal import Journal, batched
from redraft.jobs.models import NamedModel
from redraft.jobs.outcomes import Edit
from redraft.jobs.pipelines import Pipelines
from redraft.jobs.workers import Workers
from redraft.models.scheduling import side_by_side
from redraft.terms.glossary import Glossary
from redraft.terms.habits import Habits

# The most work that an interruption costs, on each worker.
BATCH_SIZE = 256
_REPEAT_BYTES = 32 * MEGABYTE

_Texts = tuple[str, str, tuple[Entry, ...]]


@dataclass(frozen=True)
class _EditTask:
    model: NamedModel[PipelineLoader]
    pair: Languages
    options: Settings
    only_checks: bool
    glossary: Glossary

    @cached_property
    def settings(self) -> str:
        verb = "check" if self.only_checks else "edit"
        terms = f"{tuple(self.glossary)!a} {self.glossary.habits.digest}"
        return f"{verb} {self.pair} {self.model.digest} {self.options!a} {terms}"

    def __call__(self, items: Sequence[_Texts]) -> list[str]:
        pipeline, segments = self.model.loaded.pipeline(self.pair), starmap(Segment, items)
        if self.only_checks:
            return list(side_by_side(partial(self._checked, pipeline), segments))
        return list(map(_packed, pipeline.run_many(segments, self.glossary, self.options)))

    def _checked(self, pipeline: Pipeline, segment: Segment) -> str:
        terms = pipeline.check(segment, self.glossary, self.options)
        return _packed((Result(segment.draft, segment.draft, terms), ()))

    def __reduce__(self) -> tuple[Any, ...]:
        terms = tuple(self.glossary), self.glossary.habits
        return _task_of_entries, (self.model, self.pair, self.options, self.only_checks, *terms)


def _task_of_entries(
    model: NamedModel[PipelineLoader],
    pair: Languages,
    options: Settings,
    only_checks: bool,
    entries: Iterable[Entry],
    habits: Habits,
) -> _EditTask:
    return _EditTask(model, pair, options, only_checks, Glossary(entries).with_habits(habits))


@dataclass(slots=True)
class _AwaitedEdit:
    """A segment and its repeats share one. It is filled when the batch comes back."""

    packed: str = ""


class BatchEditor:
    """It remembers recent segments from one file to the next, so a language pair must keep its glossary.

    `journal_for` takes the number of a file's segments, and gives the journal for it, if any.
    """

    def __init__(
        self,
        pipelines: Pipelines,
        settings: Settings,
        workers: Workers,
        journal_for: Callable[[int], Journal | None],
        only_checks: bool = False,
    ) -> None:
        pipelines.expect_batches()
        self._task = partial(_EditTask, pipelines.model, options=settings, only_checks=only_checks)
        self._workers, self._journal_for = workers, journal_for
        self._repeats: RepeatCache[_AwaitedEdit] = RepeatCache(_REPEAT_BYTES)
        self._unfilled: deque[_AwaitedEdit] = deque()

    def __call__(self, segments: Iterable[Segment], pair: Languages, glossary: Glossary, total: int) -> Iterator[Edit]:
        if self._unfilled:  # the last file was given up midway, so these will never be filled
            self._repeats, self._unfilled = RepeatCache(_REPEAT_BYTES), deque()
        task = self._task(pair, glossary=glossary)
        under_way: deque[list[tuple[str, _AwaitedEdit]]] = deque()

        def without_repeats(batch: list[Segment]) -> list[_Texts]:
            new: list[_Texts] = []
            under_way.append([])
            for segment in batch:
                texts = (segment.source, segment.draft, segment.glossary)
                awaited = self._repeats.get((*pair, glossary.habits.digest, texts), partial(self._await, texts, new))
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


def batch_checker(pipelines: Pipelines, settings: Settings, workers: Workers) -> CheckSegments:
    checker = BatchEditor(pipelines, settings, workers, lambda total: None, only_checks=True)
    return lambda segments, pair, glossary: (result.terms for result, _ in checker(segments, pair, glossary, 0))


def _packed(edit: Edit) -> str:
    """Text takes a fraction of the memory of objects."""
    result, steps = edit
    terms = [_packed_term(term) for term in result.terms]
    return json.dumps([result.output, terms, steps] if result.changed else [None, terms, ()])


def _packed_term(term: TermResult) -> list[Any]:
    occurrences = [(one.source_span, one.draft_span, one.status) for one in term.occurrences]
    kind = term.kind if isinstance(term, Violation) else None
    return [term.source, term.target, term.status, term.reason, term.confidence, term.suggestion, occurrences, kind]


def _unpacked(draft: str, packed: str) -> Edit:
    output, terms, steps = json.loads(packed)
    result = Result(draft, draft if output is None else output, tuple(map(_unpacked_term, terms)))
    return result, tuple(starmap(Step, steps))


def _unpacked_term(fields: list[Any]) -> TermResult:
    source, target, status, reason, confidence, suggestion, places, kind = fields
    occurrences = tuple(
        OccurrenceResult(Span(*in_source), in_draft and Span(*in_draft), Status(its_status))
        for in_source, in_draft, its_status in places
    )
    common = (source, target, Status(status), reason, confidence, suggestion, occurrences)
    return Violation(*common, Fault(kind)) if kind else TermResult(*common)
