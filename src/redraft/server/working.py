"""Doing a request's work on a thread, and answering with JSON."""

import json
from collections.abc import Callable, Generator, Iterable
from contextlib import suppress
from itertools import accumulate
from typing import Annotated, Any, TypeVar
from urllib.parse import quote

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
# It gets the number of segments that are done, of all if that is known, and the file's name.
OnProgress = Callable[[int, int | None, str], None]

BYTES = "application/octet-stream"
_HEADER_SIZE = 2000


async def _service(request: Request) -> Service:
    service: Service = request.app.state.service
    return service


Served = Annotated[Service, Depends(_service)]


async def on_own_thread(work: Callable[[], T]) -> T:
    """The gate bounds the number of requests, so none has to wait for a thread."""
    return await anyio.to_thread.run_sync(work, limiter=anyio.CapacityLimiter(1))


def watching(request: Request, on_progress: OnProgress = lambda done, total, name: None) -> Watch:
    """It counts what is edited or checked, and stops the work if the client has gone."""

    def watch(items: Iterable[T], total: int | None, name: str) -> Generator[T, None, None]:
        on_progress(0, total, name)
        for done, item in enumerate(items, start=1):
            if anyio.from_thread.run(request.is_disconnected):
                raise HTTPException(499, "the client has gone")
            if isinstance(item, Outcome):
                request.app.state.metrics.count(item)
            on_progress(done, total, name)
            yield item

    return watch


def attachment(content: bytes, name: str, warnings: list[str], **headers: str) -> Response:
    """A file to save. Its first warnings go in a header."""
    disposition = f"attachment; filename*=UTF-8''{quote(name[-200:], safe='', errors='replace')}"
    headers |= {"Content-Disposition": disposition, "Redraft-Warnings": _in_header(warnings)}
    return Response(content, 200, headers, BYTES)


def _in_header(warnings: list[str]) -> str:
    """As many as any proxy passes on, and then the number of the others."""
    sizes = accumulate(len(json.dumps(warning)) for warning in warnings)
    fitting = [warning for warning, size in zip(warnings, sizes, strict=True) if size <= _HEADER_SIZE]
    left = len(warnings) - len(fitting)
    return json.dumps([*fitting, f"... and {left} more"] if left else fitting)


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
