"""Collecting what the readers log while one job runs, apart from the jobs on other threads."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_warnings: ContextVar[list[str] | None] = ContextVar("warnings", default=None)


class _Collector(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        warnings = _warnings.get()
        if warnings is not None and record.getMessage() not in warnings:
            warnings.append(record.getMessage())


logging.getLogger("redraft").addHandler(_Collector(logging.WARNING))


@contextmanager
def collecting_warnings(into: list[str]) -> Iterator[None]:
    token = _warnings.set(into)
    try:
        yield
    finally:
        _warnings.reset(token)
