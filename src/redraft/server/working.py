"""Doing a request's work on a thread, and answering with JSON."""

from collections.abc import Callable, Generator, Iterable
from contextlib import suppress
from typing import Annotated, Any, TypeVar

import anyio
from fastapi import Depends, HTTPException, Request, Response
from starlette import types

from redraft.formats.bilingual.jsonl import encoded
from redraft.jobs.file_job import Watch
from redraft.jobs.outcomes import Outcome
from redraft.server.gate import FAILED, log_failure
from redraft.server.service import Service

T = TypeVar("T")

Emit = Callable[[object], None]


async def _service(request: Request) -> Service:
    service: Service = request.app.state.service
    return service


Served = Annotated[Service, Depends(_service)]


async def on_own_thread(work: Callable[[], T]) -> T:
    """The gate bounds the number of requests, so none has to wait for a thread."""
    return await anyio.to_thread.run_sync(work, limiter=anyio.CapacityLimiter(1))


def watching(request: Request, on_progress: Callable[[int, int | None], None] = lambda done, total: None) -> Watch:
    """It counts the outcomes, and stops the work if the client has gone."""

    def watch(outcomes: Iterable[Outcome], total: int | None, name: str) -> Generator[Outcome, None, None]:
        on_progress(0, total)
        for done, outcome in enumerate(outcomes, start=1):
            if anyio.from_thread.run(request.is_disconnected):
                raise HTTPException(499, "the client has gone")
            request.app.state.metrics.count(outcome)
            on_progress(done, total)
            yield outcome

    return watch


class Json(Response):
    """Any text can go back out, even half a surrogate pair."""

    media_type = "application/json"

    def render(self, content: Any) -> bytes:
        return encoded(content)


class JsonLines(Response):
    """What the work emits on its thread goes out at once. By then it is too late for another status."""

    media_type = "application/x-ndjson"

    def __init__(self, work: Callable[[Emit], None]) -> None:
        # The header asks a proxy not to hold the lines back.
        super().__init__(headers={"X-Accel-Buffering": "no", "X-Content-Type-Options": "nosniff"})
        del self.headers["Content-Length"]
        self._work = work

    async def __call__(self, scope: types.Scope, receive: types.Receive, send: types.Send) -> None:
        async def write(value: object) -> None:
            await send({"type": "http.response.body", "body": encoded(value) + b"\n", "more_body": True})

        await send({"type": "http.response.start", "status": self.status_code, "headers": self.raw_headers})
        try:
            with suppress(HTTPException):
                await on_own_thread(lambda: self._work(lambda value: anyio.from_thread.run(write, value)))
        except Exception as error:
            log_failure(error)
            await write({"error": FAILED})
        await send({"type": "http.response.body"})
