"""Counts for Prometheus. No label holds anything that a client chose."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector
from starlette.types import Message, Scope, Send

from redraft.jobs.outcomes import Outcome


class Metrics:
    def __init__(self) -> None:
        self.registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        self.queue = Gauge("redraft_queue_length", "Requests waiting or being worked on.", registry=registry)
        self.engine_queue = Gauge("redraft_engine_queue_length", "Requests that need the engine.", registry=registry)
        self.unedited = Counter("redraft_unedited_drafts", "Drafts whose editing failed.", registry=registry)
        self._requests = Counter("redraft_requests", "Requests answered.", ["route", "status"], registry=registry)
        self._seconds = Histogram("redraft_request_seconds", "Time to the answer.", ["route"], registry=registry)
        self._segments = Counter("redraft_segments", "Segments edited or checked.", ["changed"], registry=registry)
        self._terms = Counter("redraft_terms", "Terms, by what became of them.", ["status"], registry=registry)

    def count(self, outcome: Outcome) -> None:
        self._segments.labels(str(outcome.result.changed).lower()).inc()
        for term in outcome.terms:
            self._terms.labels(term.status).inc()

    @contextmanager
    def observing(self, scope: Scope, send: Send) -> Iterator[Send]:
        """A `send` that notes the status."""
        began, status = time.monotonic(), 0

        async def noting(message: Message) -> None:
            nonlocal status
            status = message.get("status", status)
            await send(message)

        yield noting
        route = getattr(scope.get("route"), "path", "none")
        self._requests.labels(route, status).inc()
        self._seconds.labels(route).observe(time.monotonic() - began)
