"""Editing many segments at once, so that all cores work and calls of a model can be batched.

Each segment has a thread. Only the one whose turn it is runs Python, because the language tools are not safe on two.
It gives up its turn while it waits for the model, which runs on one further thread for each core.
"""

import os
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import Any, Generic, TypeVar

from redraft.core.cores import usable_cores
from redraft.core.repeats import RepeatCache

T = TypeVar("T")
R = TypeVar("R")

# A call of the decoder spends as long on fetching its weights as on 20 pieces, so it serves up to this many segments.
BATCH = 8
_SEGMENTS_PER_CORE = 14
# More would only queue for their turn.
_MOST_SEGMENTS = 96
# Results leave in order, so a slow segment would stall the others without some more in store.
_READ_AHEAD = 256
# On shared threads: enough to fill batches, and so few that a large request holds up no small one for long.
_SHARED_READ_AHEAD = 32


def segment_threads() -> ThreadPoolExecutor:
    """For work that goes through `in_turn`."""
    return ThreadPoolExecutor(min(_SEGMENTS_PER_CORE * usable_cores(), _MOST_SEGMENTS), "redraft-segment")


class _ThreadState(threading.local):
    has_turn = False
    is_one_of_many = False


class _Scheduler:
    def __init__(self) -> None:
        self.turn, self.thread = threading.Lock(), _ThreadState()
        self.wanting_turn: set[int] = set()
        self.lock = threading.Lock()
        self.waiting: dict[Batcher[Any, Any], list[tuple[Any, Future[Any]]]] = {}
        self.runners = ThreadPoolExecutor(usable_cores(), "redraft-model")
        self.loader = ThreadPoolExecutor(1, "redraft-loader")


_scheduler = _Scheduler()
if hasattr(os, "register_at_fork"):
    # Threads do not survive a fork.
    os.register_at_fork(after_in_child=partial(_Scheduler.__init__, _scheduler))


def in_turn(work: Callable[[], R], is_one_of_many: bool = False) -> R:
    """Do the work once no other thread runs Python. `is_one_of_many` says that more segments will follow."""
    _scheduler.wanting_turn.add(threading.get_ident())
    _scheduler.thread.has_turn, _scheduler.thread.is_one_of_many = True, is_one_of_many
    try:
        with _scheduler.turn:
            return work()
    finally:
        _scheduler.thread.has_turn = _scheduler.thread.is_one_of_many = False
        _scheduler.wanting_turn.discard(threading.get_ident())


def on_free_core(work: Callable[[], R]) -> R:
    """For a call of a model that serves one segment. Other segments take their turns meanwhile."""
    if not is_crowded():
        return work()
    with _out_of_turn():
        return _scheduler.runners.submit(work).result()


def in_background(work: Callable[[], object]) -> None:
    """For work that is only a head start. It needs a second core, and a failure is not reported."""
    if usable_cores() > 1:
        _scheduler.loader.submit(work)


def is_crowded() -> bool:
    """Whether other segments want the cores too. If not, one call of a model should use them all."""
    return _scheduler.thread.is_one_of_many or len(_scheduler.wanting_turn) > 1


def side_by_side(
    work: Callable[[T], R],
    items: Iterable[T],
    repeats: RepeatCache[Future[R]] | None = None,
    shared_threads: Executor | None = None,
) -> Iterator[R]:
    """As `map`, but it reads ahead. If `items` fails, the results before that still come out.

    Callers that pass the same `shared_threads`, as a server's requests do, take turns on them.
    """
    remaining = iter(items)
    pending: deque[Future[R]] = deque()
    threads = shared_threads or segment_threads()

    def started(item: T) -> Future[R]:
        submit = partial(threads.submit, in_turn, partial(work, item), is_one_of_many=not shared_threads)
        return repeats.get(item, submit) if repeats else submit()

    def start(count: int) -> Exception | None:
        try:
            pending.extend(map(started, islice(remaining, count)))
        except Exception as error:
            return error
        return None

    try:
        failure = start(_SHARED_READ_AHEAD if shared_threads else _READ_AHEAD)
        while pending:
            yield pending.popleft().result()
            failure = failure or start(1)
        if failure:
            raise failure
    finally:
        for future in pending:
            future.cancel()
        if not shared_threads:
            threads.shutdown(wait=False)


@dataclass(frozen=True, eq=False)
class Batcher(Generic[T, R]):
    """Calls `run` on a free core, with up to `most` of the requests that are waiting by then."""

    run: Callable[[Sequence[T]], Sequence[R]]
    most: int

    def __call__(self, request: T) -> R:
        answer: Future[R] = Future()
        with _scheduler.lock:
            _scheduler.waiting.setdefault(self, []).append((request, answer))
        _scheduler.runners.submit(_run_fullest_batch)
        with _out_of_turn():
            return answer.result()


def _run_fullest_batch() -> None:
    """The others can fill meanwhile."""
    waiting = _scheduler.waiting
    with _scheduler.lock:
        if not waiting:
            return
        batcher = max(waiting, key=lambda one: min(len(waiting[one]) / one.most, 1))
        queue = waiting.pop(batcher)
        if rest := queue[batcher.most :]:
            waiting[batcher] = rest
    requests, answers = zip(*queue[: batcher.most], strict=True)
    try:
        results = batcher.run(requests)
    except Exception as error:
        for answer in answers:
            answer.set_exception(error)
    else:
        for answer, result in zip(answers, results, strict=True):
            answer.set_result(result)


@contextmanager
def _out_of_turn() -> Iterator[None]:
    if has_turn := _scheduler.thread.has_turn:
        _scheduler.turn.release()
    try:
        yield
    finally:
        if has_turn:
            _scheduler.turn.acquire()
