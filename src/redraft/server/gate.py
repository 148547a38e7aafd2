"""What a request must pass before any work is done for it."""

import asyncio
import logging
import secrets
import traceback
from dataclasses import dataclass
from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from redraft.formats.limits import MEGABYTE
from redraft.server.metrics import Metrics

_OPEN_PATHS = ("/", "/page.css", "/page.js", "/healthz", "/openapi.json")
# A client that stops sending would otherwise keep its place in the queue.
_SILENT_SECONDS = 60

FAILED = "redraft failed on this request"

log = logging.getLogger("uvicorn.error")


@dataclass(frozen=True, slots=True)
class Rules:
    """`body` is in megabytes, and `queue` counts the requests that are waiting or being worked on."""

    api_key: str | None
    body: int
    queue: int


def is_loopback(host: str) -> bool:
    try:
        return host.lower() == "localhost" or ip_address(host).is_loopback
    except ValueError:
        return False


def log_failure(error: Exception) -> None:
    """Its message may quote a user's text, so the log gets only its kind and its place."""
    log.error("%s\n%s", type(error).__name__, "".join(traceback.format_tb(error.__traceback__)))


class Gate:
    def __init__(self, app: ASGIApp, rules: Rules, metrics: Metrics) -> None:
        self._app, self._rules, self._metrics, self._queued = app, rules, metrics, 0
        metrics.queue.set_function(lambda: self._queued)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        with self._metrics.observing(scope, send) as observed:
            try:
                self._admit(scope["path"], Headers(scope=scope))
                await (self._queue if scope["method"] == "POST" else self._app)(scope, receive, observed)
            except HTTPException as refusal:
                await JSONResponse({"detail": refusal.detail}, refusal.status_code, refusal.headers)(
                    scope, receive, observed
                )
            except Exception as error:
                log_failure(error)
                await JSONResponse({"detail": FAILED}, 500)(scope, receive, observed)

    def _admit(self, path: str, headers: Headers) -> None:
        if key := self._rules.api_key:
            scheme, _, given = headers.get("authorization", "").partition(" ")
            is_right = scheme.lower() == "bearer" and secrets.compare_digest(given.encode("latin-1"), key.encode())
            if path not in _OPEN_PATHS and not is_right:
                is_given = scheme.lower() == "bearer" and given
                cause = "the API key is wrong" if is_given else "send the API key as 'Authorization: Bearer KEY'"
                raise HTTPException(401, cause, {"WWW-Authenticate": "Bearer"})
        # Any web page can make its visitor's browser call a local port, also under a name of its own.
        elif not all(map(_is_local, (f"//{headers.get('host', 'localhost')}", headers.get("origin", "//localhost")))):
            raise HTTPException(403, "without an API key, the server answers only to localhost")

    async def _queue(self, scope: Scope, receive: Receive, send: Send) -> None:
        size, too_large = 0, HTTPException(413, f"the body is larger than the limit of {self._rules.body} MB")

        async def limited() -> Message:
            nonlocal size
            try:
                async with asyncio.timeout(_SILENT_SECONDS):
                    message = await receive()
            except TimeoutError as error:
                raise HTTPException(408, f"nothing was sent for {_SILENT_SECONDS} seconds") from error
            if (size := size + len(message.get("body", b""))) > self._rules.body * MEGABYTE:
                raise too_large
            return message

        if int(Headers(scope=scope).get("content-length", 0)) > self._rules.body * MEGABYTE:
            raise too_large
        if self._queued >= self._rules.queue:
            raise HTTPException(429, f"the queue is full, with {self._queued} requests", {"Retry-After": "1"})
        self._queued += 1
        try:
            await self._app(scope, limited, send)
        finally:
            self._queued -= 1


def _is_local(url: str) -> bool:
    try:
        return is_loopback(urlsplit(url).hostname or "")
    except ValueError:
        return False
