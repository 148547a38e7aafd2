"""Checking a long file without a model, on several cores, with the results in order."""

import gc
import logging
import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import suppress
from functools import partial
from itertools import chain, islice, starmap

from redraft.core.entries import Entry
from redraft.core.language_tags import Languages
from redraft.core.options import Settings
from redraft.core.segments import Segment, TermResult
from redraft.editing.quick_check import check
from redraft.jobs.journal import batched
from redraft.terms.glossary import Glossary
from redraft.terms.matching import matcher_for

_BATCH_SIZE = 500
# A helper takes seconds to load its word lists, which a shorter file does not repay.
_BATCHES_ALONE = 10
# One process reads the file, and cannot keep more than these busy.
_MOST_HELPERS = 3
_BATCHES_PER_HELPER = 3

_Verdicts = list[tuple[TermResult, ...]]


def check_quickly(
    settings: Settings, segments: Iterable[Segment], pair: Languages, glossary: Glossary
) -> Iterator[tuple[TermResult, ...]]:
    batches = batched(segments, _BATCH_SIZE)
    head = list(islice(batches, _BATCHES_ALONE + 1))
    if len(head) > _BATCHES_ALONE:
        return chain.from_iterable(_with_helpers(chain(head, batches), pair, glossary, settings))
    return chain.from_iterable(_checked(batch, pair, glossary, settings) for batch in head)


def _checked(batch: Iterable[Segment], pair: Languages, glossary: Glossary, settings: Settings) -> _Verdicts:
    matcher = matcher_for(pair)
    return [check(segment, glossary, matcher, settings) for segment in batch]


def _with_helpers(
    batches: Iterable[list[Segment]], pair: Languages, glossary: Glossary, settings: Settings
) -> Iterator[_Verdicts]:
    """This process checks a batch itself whenever the helpers have enough to do, or have died."""
    import loky

    pool: Executor | None = None
    if helpers := min(loky.cpu_count() - 1, _MOST_HELPERS):
        with suppress(OSError, NotImplementedError):  # some sandboxes have no semaphores
            setup = (pair, tuple(glossary), settings)
            pool = loky.get_reusable_executor(helpers, "spawn", timeout=None, initializer=_start_helper, initargs=setup)
    here = partial(_checked, pair=pair, glossary=glossary, settings=settings)
    pending: deque[tuple[list[Segment], Future[_Verdicts]]] = deque()

    def start(batch: list[Segment]) -> Future[_Verdicts]:
        if pool and sum(not other.done() for _, other in pending) < helpers * _BATCHES_PER_HELPER:
            with suppress(BrokenExecutor):
                # Plain tuples pass between processes several times faster than dataclasses.
                return pool.submit(_check_in_helper, [(one.source, one.draft, one.glossary) for one in batch])
        future: Future[_Verdicts] = Future()
        future.set_result(here(batch))
        return future

    def oldest() -> _Verdicts:
        batch, future = pending.popleft()
        return here(batch) if isinstance(future.exception(), BrokenExecutor) else future.result()

    for batch in batches:
        pending.append((batch, start(batch)))
        while pending and pending[0][1].done():
            yield oldest()
    while pending:
        yield oldest()


_check_here: Callable[[Iterable[Segment]], _Verdicts]


def _start_helper(pair: Languages, entries: Sequence[Entry], settings: Settings) -> None:
    """The parent does all the talking, Ctrl-C included. A helper ends with it, even if it is killed."""
    global _check_here
    gc.set_threshold(200_000)
    logging.disable()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    _check_here = partial(_checked, pair=pair, glossary=Glossary(entries), settings=settings)


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _check_in_helper(texts: list[tuple[str, str, tuple[Entry, ...]]]) -> _Verdicts:
    return _check_here(starmap(Segment, texts))
