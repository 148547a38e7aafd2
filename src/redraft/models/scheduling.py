"""Editing many segments at once, so that all cores work and calls of a model can be batched.

Each segment has a thread. Only the one whose turn it is runs Python, because the language tools are not safe on two.
It gives up its turn while it waits for the model, which runs on one further thread for each core.
"""

import os
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache, lru_cache, partial
from itertools import islice
from typing import Any, Generic, TypeVar

from redraft.core.cores import usable_cores

T = TypeVar("T")
R = TypeVar("R")

# A call of the decoder spends as long on fetching its weights as on 20 pieces, so it serves up to this many segments.
BATCH = 8
_SEGMENTS_PER_CORE = 14
# More would only queue for their turn.
_MOST_SEGMENTS = 96
# Results leave in order, so a slow segment would stall the others without some more in store.
_READ_AHEAD = 256


@cache
def model_cores() -> int:
    """Torch and NumPy heed this variable too."""
    wanted = os.environ.get("OMP_NUM_THREADS", "")
    return int(wanted) if wanted.isdecimal() and int(wanted) else usable_cores()


def segment_threads() -> ThreadPoolExecutor:
    """For work that goes through `in_turn`."""
    return ThreadPoolExecutor(_segments_at_once(), "redraft-segment")


def _segments_at_once() -> int:
    return min(_SEGMENTS_PER_CORE * model_cores(), _MOST_SEGMENTS)


class _Place(threading.local):
    has_turn = False
    is_one_of_many = False


class _Scheduler:
    def __init__(self) -> None:
        self.turn, self.place = threading.Lock(), _Place()
        self.present: set[int] = set()
        self.lock = threading.Lock()
        self.waiting: dict[Batcher[Any, Any], list[tuple[Any, Future[Any]]]] = {}
        self.runners = ThreadPoolExecutor(model_cores(), "redraft-model")


_scheduler = _Scheduler()
if hasattr(os, "register_at_fork"):
    # Threads do not survive a fork.
    os.register_at_fork(after_in_child=partial(_Scheduler.__init__, _scheduler))


def in_turn(work: Callable[[], R], is_one_of_many: bool = False) -> R:
    _scheduler.present.add(threading.get_ident())
    _scheduler.place.has_turn, _scheduler.place.is_one_of_many = True, is_one_of_many
    try:
        with _scheduler.turn:
            return work()
    finally:
        _scheduler.place.has_turn = _scheduler.place.is_one_of_many = False
        _scheduler.present.discard(threading.get_ident())


def in_background(work: Callable[[], object]) -> None:
    """For work that is only a head start: a failure is not reported."""
    _scheduler.runners.submit(work)


def is_crowded() -> bool:
    """Whether other segments want the cores too. If not, one call of a model should use them all."""
    return _scheduler.place.is_one_of_many or len(_scheduler.present) > 1


def side_by_side(work: Callable[[T], R], items: Iterable[T], remembered: int = 0) -> Iterator[R]:
    """As `map`, but it reads ahead. If `items` fails, the results before that still come out.

    An item that equals one of the last `remembered` gets the same result. For that, items must be hashable.
    """
    remaining = iter(items)
    pending: deque[Future[R]] = deque()
    threads = segment_threads()

    @lru_cache(maxsize=remembered)
    def started(item: T) -> Future[R]:
        return threads.submit(in_turn, partial(work, item), is_one_of_many=True)

    def start(count: int) -> Exception | None:
        try:
            pending.extend(map(started, islice(remaining, count)))
        except Exception as error:
            return error
        return None

    try:
        failure = start(_READ_AHEAD)
        while pending:
            yield pending.popleft().result()
            failure = failure or start(1)
        if failure:
            raise failure
    finally:
        threads.shutdown(wait=False, cancel_futures=True)


@dataclass(frozen=True, eq=False)
class Batcher(Generic[T, R]):
    """Calls `run` on a free core, with up to `most` of the requests that are waiting by then."""

    run: Callable[[Sequence[T]], Sequence[R]]
    most: int

    def __call__(self, request: T) -> R:
        answer: Future[R] = Future()
        with _scheduler.lock:
            _scheduler.waiting.setdefault(self, []).append((request, answer))
        _scheduler.runners.submit(_serve)
        with _out_of_turn():
            return answer.result()


def _serve() -> None:
    """Run the fullest batch, so that the others can fill meanwhile."""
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
    if has_turn := _scheduler.place.has_turn:
        _scheduler.turn.release()
    try:
        yield
    finally:
        if has_turn:
            _scheduler.turn.acquire()
