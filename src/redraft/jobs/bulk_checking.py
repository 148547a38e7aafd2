"""Checking a long file on several cores, with the results in order."""

import gc
import logging
import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain, islice, starmap

from redraft.core.cores import usable_cores
from redraft.core.entries import Entry
from redraft.core.language_tags import Languages
from redraft.core.segments import Segment, TermResult
from redraft.editing.checking import check
from redraft.formats.bilingual.units import Document, Unit, distinct_units
from redraft.jobs.outcomes import Outcome, checked
from redraft.terms.glossary import Glossary
from redraft.terms.matchers import matcher_for

_BATCH = 500
# A helper takes seconds to load its word lists, which a shorter file does not repay.
_BATCHES_ALONE = 10
# One process reads the file, and cannot keep more than these busy.
_MOST_HELPERS = 3
_BATCHES_QUEUED = 3

# Plain tuples pass between processes several times faster than dataclasses.
_Texts = list[tuple[str, str, tuple[Entry, ...]]]
_Verdicts = list[tuple[TermResult, ...]]


@dataclass(frozen=True, slots=True)
class _Checker:
    glossary: Glossary
    languages: Languages

    def check(self, segments: Iterable[Segment]) -> _Verdicts:
        matcher = matcher_for(self.languages.codes)
        return [check(segment, self.glossary, matcher) for segment in segments]


def check_document(document: Document, glossary: Glossary) -> Iterator[Outcome]:
    checker, remaining = _Checker(glossary, document.languages), distinct_units(document)
    batches = iter(lambda: list(islice(remaining, _BATCH)), [])
    head = list(islice(batches, _BATCHES_ALONE + 1))
    pool = None
    if len(head) > _BATCHES_ALONE and (helpers := min(usable_cores() - 1, _MOST_HELPERS)):
        # Some sandboxes have no semaphores.
        with suppress(OSError, NotImplementedError):
            context = multiprocessing.get_context("spawn")
            pool = ProcessPoolExecutor(helpers, context, _start_helper, (tuple(glossary), document.languages))
    if not pool:
        for batch in chain(head, batches):
            yield from map(checked, batch, checker.check(batch))
        return
    try:
        yield from _shared(chain(head, batches), checker, pool, helpers * _BATCHES_QUEUED)
    finally:
        pool.shutdown(cancel_futures=True)


def _shared(
    batches: Iterable[list[Unit]], checker: _Checker, pool: ProcessPoolExecutor, queued: int
) -> Iterator[Outcome]:
    """This process checks a batch itself whenever the helpers have enough to do, or have died."""
    pending: deque[tuple[list[Unit], Future[_Verdicts]]] = deque()

    def oldest() -> Iterator[Outcome]:
        batch, future = pending.popleft()
        is_lost = isinstance(future.exception(), BrokenExecutor)
        return map(checked, batch, checker.check(batch) if is_lost else future.result())

    for batch in batches:
        future = None
        if sum(not other.done() for _, other in pending) < queued:
            with suppress(BrokenExecutor):
                future = pool.submit(_check_in_helper, [(one.source, one.draft, one.glossary) for one in batch])
        if not future:
            future = Future()
            future.set_result(checker.check(batch))
        pending.append((batch, future))
        while pending and pending[0][1].done():
            yield from oldest()
    while pending:
        yield from oldest()


_helper_checker: _Checker


def _start_helper(entries: Sequence[Entry], languages: Languages) -> None:
    """The parent does all the talking, Ctrl-C included. A helper ends with it, even if it is killed."""
    global _helper_checker
    gc.set_threshold(200_000)
    logging.disable()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    _helper_checker = _Checker(Glossary(entries), languages)


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _check_in_helper(texts: _Texts) -> _Verdicts:
    return _helper_checker.check(starmap(Segment, texts))
