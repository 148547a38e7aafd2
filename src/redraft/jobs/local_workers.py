"""Using a larger machine: helper processes take from the same queue as this one.

Nothing depends on a helper. This process never waits for one to start, and does again what one fails at.
"""

import logging
import math
import pickle
import threading
import time
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property, partial
from typing import Any, TypeVar

from redraft.formats.limits import MEGABYTE
from redraft.jobs.helper import Helper, Reply
from redraft.jobs.journal import Start
from redraft.jobs.workers import Task, Workers

T = TypeVar("T")
R = TypeVar("R")

# A helper takes about this long to load its models, so a shorter run starts none.
SECONDS_ALONE = 2.0
# This process alone reads and writes the files.
_MOST_HELPERS = 31
# Enough that no helper waits while this process is busy with a batch of its own.
_BATCHES_PER_PROCESS = 4
# Fewer items do not fill the models' batches.
_LEAST_PART = 32
# A helper is taken to need as much memory as this process, which may not have loaded every model yet.
_LEAST_BYTES = 600 * MEGABYTE
_SHARE_OF_FREE_MEMORY = 0.75

_log = logging.getLogger(__name__)


@dataclass(eq=False)
class _Batch:
    """`outcomes` are those of its parts, by their starts."""

    task: Task[Any, Any]
    pickled_task: Callable[[], bytes]
    missing: int
    outcomes: dict[int, Sequence[Any] | Exception] = field(default_factory=dict)


@dataclass(frozen=True)
class _Part:
    """`failure` says why a helper gave it back."""

    batch: _Batch
    start: int
    items: list[Any]
    failure: str = ""


class LocalWorkers(Workers):
    """At most one process for every `cores_each` of the `cores`. It must be closed."""

    def __init__(self, cores: int, cores_each: int) -> None:
        self._cores, self._most_helpers = cores, min(cores // cores_each - 1, _MOST_HELPERS)
        self._helpers: dict[Helper, threading.Thread] = {}
        self._seconds_worked = 0.0
        self._pickling = threading.Lock()
        self._warnings: deque[str] = deque()
        # It guards the batches, and the fields below.
        self._changed = threading.Condition()
        self._waiting: deque[_Part] = deque()
        self._given_back: deque[_Part] = deque()
        self._takers, self._is_closed = 1, False

    def close(self) -> None:
        with self._changed:
            self._is_closed = True
            self._changed.notify_all()
        for helper, thread in self._helpers.items():
            helper.kill()
            thread.join()

    def _batches_ahead(self) -> int:
        return _BATCHES_PER_PROCESS * (len(self._helpers) + 1)

    def _starter(self, task: Task[T, R], total: int | None) -> Start[T, R]:
        pickled_task = cache(partial(pickle.dumps, task))

        def start(items: list[T]) -> Callable[[], Sequence[R]]:
            batch = _Batch(task, pickled_task, len(items))
            with self._changed:
                self._waiting.append(_Part(batch, 0, items))
                self._changed.notify_all()
            return partial(self._results, batch)

        return start

    def _results(self, batch: _Batch) -> list[Any]:
        """Until they are there, this process works too."""
        while part := self._own_part(batch):
            self._work_here(part)
        while self._warnings:
            _log.warning("%s", self._warnings.popleft())
        results: list[Any] = []
        for _, outcome in sorted(batch.outcomes.items()):
            if isinstance(outcome, Exception):
                raise outcome
            results += outcome
        return results

    def _own_part(self, awaited: _Batch) -> _Part | None:
        with self._changed:
            self._changed.wait_for(lambda: not awaited.missing or self._given_back or self._waiting)
            if not awaited.missing:
                return None
            if self._seconds_worked >= SECONDS_ALONE:
                self._start_helpers()
            return self._given_back.popleft() if self._given_back else self._next_part()

    def _work_here(self, part: _Part) -> None:
        began = time.monotonic()
        try:
            self._finish(part, part.batch.task(part.items))
        except Exception as error:  # it is raised in its batch's turn, which may be in another file
            self._finish(part, error)
        else:
            if part.failure:
                _log.warning("a helper process failed, and its work was done again: %s", part.failure)
        self._seconds_worked += time.monotonic() - began

    def _next_part(self) -> _Part:
        """A whole batch, unless so little is waiting that others would go without."""
        size = max(math.ceil(self._waiting_items() / self._takers), _LEAST_PART)
        part = self._waiting.popleft()
        if rest := part.items[size:]:
            self._waiting.appendleft(_Part(part.batch, part.start + size, rest))
        return replace(part, items=part.items[:size])

    def _waiting_items(self) -> int:
        return sum(len(part.items) for part in self._waiting)

    def _finish(self, part: _Part, outcome: Sequence[Any] | Exception) -> None:
        with self._changed:
            part.batch.outcomes[part.start] = outcome
            part.batch.missing -= len(part.items)
            self._changed.notify_all()

    @cached_property
    def _room_for_helpers(self) -> int:
        from redraft.jobs.memory import free_bytes, own_bytes

        return int(_SHARE_OF_FREE_MEMORY * free_bytes()) // max(own_bytes(), _LEAST_BYTES)

    def _start_helpers(self) -> None:
        """As many as have two parts waiting for them. One that has died is not replaced."""
        most = min(self._most_helpers, self._room_for_helpers)
        while len(self._helpers) < min(most, self._waiting_items() // (2 * _LEAST_PART)):
            try:
                helper = Helper(self._cores // (most + 1))
            except OSError as error:
                _log.warning("a helper process cannot be started: %s; the run goes on without it", error.strerror)
                self._most_helpers = len(self._helpers)
                return
            thread = threading.Thread(target=self._feed, args=(helper, self._waiting[0]), daemon=True)
            thread.start()
            self._helpers[helper] = thread

    def _feed(self, helper: Helper, sample: _Part) -> None:
        """A rehearsal makes it load its models while nobody waits for it."""
        self._ask(helper, replace(sample, items=sample.items[:_LEAST_PART]))
        with self._changed:
            self._takers += 1
        while part := self._helpers_part():
            reply = self._ask(helper, part)
            if not reply.failure:
                self._finish(part, reply.results)
                continue
            with self._changed:
                self._given_back.append(replace(part, failure=reply.failure))
                self._changed.notify_all()
                if not helper.is_alive:
                    self._takers -= 1
                    break
        helper.close()

    def _helpers_part(self) -> _Part | None:
        with self._changed:
            self._changed.wait_for(lambda: self._is_closed or self._waiting)
            return None if self._is_closed else self._next_part()

    def _ask(self, helper: Helper, part: _Part) -> Reply:
        try:
            with self._pickling:  # so that each task is pickled once
                task = part.batch.pickled_task()
            reply = helper.work(task, pickle.dumps(part.items))
        except Exception as error:  # the part must not be lost with this thread
            return Reply(failure=f"{type(error).__name__}: {error}")
        self._warnings.extend(reply.warnings)
        return reply
