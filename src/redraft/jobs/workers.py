"""Where batches are worked on, and getting their results back in order."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, closing, nullcontext
from functools import partial
from typing import Protocol, TypeVar

from redraft.core.cores import usable_cores
from redraft.core.errors import RedraftError
from redraft.jobs.journal import Journal, Start, batched

T = TypeVar("T")
R = TypeVar("R")
T_contra = TypeVar("T_contra", contravariant=True)
R_co = TypeVar("R_co", covariant=True)

# Only one thread of a process runs Python at a time. So many cores that keeps busy: on terms, and on writing text.
CORES_FOR_TERMS, CORES_FOR_DECODING = 2, 8
# Half of discovery's time is Python's.
CORES_FOR_DISCOVERY = 1


class Task(Protocol[T_contra, R_co]):
    """Work that can be pickled. It gives one result for each item, which must survive JSON."""

    @property
    def settings(self) -> str:
        """Everything but the items that the results depend on."""

    def __call__(self, items: Sequence[T_contra], /) -> Sequence[R_co]: ...


class Workers:
    """This process alone. It works on a batch when its results are asked for."""

    def mapped(self, task: Task[T, R], items: Iterable[T], batch_size: int, journal: Journal) -> Iterator[tuple[T, R]]:
        """Each item with its result, in order."""
        for batch, results in self.results(task, batched(items, batch_size), journal):
            yield from zip(batch, results, strict=True)

    def results(
        self, task: Task[T, R], batches: Iterable[list[T]], journal: Journal | None, total: int | None = None
    ) -> Iterator[tuple[list[T], Sequence[R]]]:
        """Each batch with its results, in order. Only a few batches are read ahead.

        Given the `total` of items, batches may be divided so that a short job occupies all workers.
        """
        start = self._starter(task, total)
        if journal:
            start = journal.remembering(task.settings, start)
        pending: deque[tuple[list[T], Callable[[], Sequence[R]]]] = deque()

        def finished(leaving: int) -> Iterator[tuple[list[T], Sequence[R]]]:
            while len(pending) > leaving:
                batch, wait = pending.popleft()
                yield batch, wait()

        for batch in batches:
            pending.append((batch, start(batch) if batch else lambda: ()))
            yield from finished(self._batches_ahead())
        yield from finished(0)

    def _starter(self, task: Task[T, R], total: int | None) -> Start[T, R]:
        return lambda batch: partial(task, batch)

    def _batches_ahead(self) -> int:
        return 0


def workers_of(cluster: str | None, cores_each: int | None = CORES_FOR_TERMS) -> AbstractContextManager[Workers]:
    """Those of the Dask scheduler at this address, or else of this machine.

    That has a process for every `cores_each` of its cores. With None, the work must stay in this process.
    """
    if cluster is None:
        if not cores_each or usable_cores() < 2 * cores_each:
            return nullcontext(Workers())
        from redraft.jobs.local_workers import LocalWorkers

        return closing(LocalWorkers(usable_cores(), cores_each))
    if not cluster.strip():
        raise RedraftError("--cluster is empty; give the scheduler's address, such as tcp://HOST:8786")
    from redraft.jobs.cluster import connected

    return connected(cluster)
