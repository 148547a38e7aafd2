"""Checking a long file without a model, on several cores, with the results in order."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from itertools import chain, islice, starmap
from typing import Any

from redraft.core.cores import usable_cores
from redraft.core.entries import Entry
from redraft.core.language_tags import Languages
from redraft.core.options import Settings
from redraft.core.segments import Segment, TermResult
from redraft.editing.quick_check import check
from redraft.jobs.journal import batched
from redraft.jobs.local_workers import LocalWorkers
from redraft.terms.glossary import Glossary
from redraft.terms.matching import matcher_for

_BATCH_SIZE = 500
# A helper takes seconds to load its word lists, which a shorter file does not repay.
_BATCHES_ALONE = 10
# One process reads the file, and cannot keep more than these busy.
_MOST_PROCESSES = 4


@dataclass(frozen=True)
class _QuickTask:
    pair: Languages
    glossary: Glossary
    options: Settings
    settings: str = "quick check"  # it has no journal

    def __call__(self, items: Sequence[tuple[str, str, tuple[Entry, ...]]]) -> list[tuple[TermResult, ...]]:
        matcher = matcher_for(self.pair)
        return [check(segment, self.glossary, matcher, self.options) for segment in starmap(Segment, items)]

    def __reduce__(self) -> tuple[Any, ...]:
        return _task_of_entries, (self.pair, tuple(self.glossary), self.options)


def _task_of_entries(pair: Languages, entries: Iterable[Entry], options: Settings) -> _QuickTask:
    return _QuickTask(pair, Glossary(entries), options)


def check_quickly(
    settings: Settings, segments: Iterable[Segment], pair: Languages, glossary: Glossary
) -> Iterator[tuple[TermResult, ...]]:
    # Plain tuples pass between processes several times faster than dataclasses.
    batches = batched(((one.source, one.draft, one.glossary) for one in segments), _BATCH_SIZE)
    head = list(islice(batches, _BATCHES_ALONE + 1))
    cores = min(usable_cores(), _MOST_PROCESSES) if len(head) > _BATCHES_ALONE else 1
    with closing(LocalWorkers(cores, cores_each=1)) as workers:
        for _, results in workers.results(_QuickTask(pair, glossary, settings), chain(head, batches), None):
            yield from results
