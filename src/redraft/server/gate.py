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
_GATEWAY_PATHS = ("/v2/", "/v3/")
_ENGINE_PATHS = ("/v2/translate", "/v2/usage", "/v2/languages", "/v3/languages")
_WAITING_FOR_ENGINE = 256
# A client that stops sending would otherwise keep its place in the queue.
_SILENT_SECONDS = 60

# DeepL's limit for a request, in bytes.
LARGEST_TRANSLATION = 128 * 1024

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


def is_for_gateway(scope: Scope) -> bool:
    return hasattr(scope["app"].state, "gateway") and scope["path"].startswith(_GATEWAY_PATHS)


def refusal_for(scope: Scope, error: HTTPException) -> JSONResponse:
    """DeepL's clients look for the cause under another name."""
    field = "message" if is_for_gateway(scope) else "detail"
    return JSONResponse({field: error.detail}, error.status_code, error.headers)


@dataclass(slots=True)
class _Queue:
    """`body` is the most bytes that a request in it may have, and `body_in_words` the same for a message."""

    most: int
    body: int
    body_in_words: str
    length: int = 0


class Gate:
    def __init__(self, app: ASGIApp, rules: Rules, metrics: Metrics) -> None:
        self._app, self._rules, self._metrics = app, rules, metrics
        self._for_work = _Queue(rules.queue, rules.body * MEGABYTE, f"{rules.body} MB")
        # A slow engine must not use up the places of requests that do not need it.
        self._for_engine = _Queue(max(rules.queue, _WAITING_FOR_ENGINE), LARGEST_TRANSLATION, "128 KiB")
        metrics.queue.set_function(lambda: self._for_work.length)
        metrics.engine_queue.set_function(lambda: self._for_engine.length)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        with self._metrics.observing(scope, send) as observed:
            try:
                self._admit(scope)
                if queue := self._queue_for(scope):
                    await self._in_queue(queue, scope, receive, observed)
                else:
                    await self._app(scope, receive, observed)
            except HTTPException as refusal:
                await refusal_for(scope, refusal)(scope, receive, observed)
            except Exception as error:
                log_failure(error)
                await refusal_for(scope, HTTPException(500, FAILED))(scope, receive, observed)

    def _admit(self, scope: Scope) -> None:
        headers = Headers(scope=scope)
        if key := self._rules.api_key:
            if scope["path"] not in _OPEN_PATHS:
                _require_key(key, headers.get("authorization", ""), is_for_gateway(scope))
        # Any web page can make its visitor's browser call a local port, also under a name of its own.
        elif not all(map(_is_local, (f"//{headers.get('host', 'localhost')}", headers.get("origin", "//localhost")))):
            raise HTTPException(403, "without an API key, the server answers only to localhost")

    def _queue_for(self, scope: Scope) -> _Queue | None:
        if is_for_gateway(scope):
            return self._for_engine if scope["path"] in _ENGINE_PATHS else self._for_work
        return self._for_work if scope["method"] == "POST" else None

    async def _in_queue(self, queue: _Queue, scope: Scope, receive: Receive, send: Send) -> None:
        size, too_large = 0, HTTPException(413, f"the body is larger than the limit of {queue.body_in_words}")
        is_sending = True

        async def limited() -> Message:
            nonlocal size, is_sending
            try:
                async with asyncio.timeout(_SILENT_SECONDS if is_sending else None):
                    message = await receive()
            except TimeoutError as error:
                raise HTTPException(408, f"nothing was sent for {_SILENT_SECONDS} seconds") from error
            if (size := size + len(message.get("body", b""))) > queue.body:
                raise too_large
            is_sending = message.get("more_body", False)
            return message

        if int(Headers(scope=scope).get("content-length", 0)) > queue.body:
            raise too_large
        if queue.length >= queue.most:
            raise HTTPException(429, f"the queue is full, with {queue.length} requests", {"Retry-After": "1"})
        queue.length += 1
        try:
            await self._app(scope, limited, send)
        finally:
            queue.length -= 1


def _require_key(key: str, authorization: str, as_deepl: bool) -> None:
    scheme, _, given = authorization.partition(" ")
    usual = "DeepL-Auth-Key" if as_deepl else "Bearer"
    is_given = scheme.lower() in (usual.lower(), "bearer") and given
    if not (is_given and secrets.compare_digest(given.encode("latin-1"), key.encode())):
        cause = "the API key is wrong" if is_given else f"send the API key as 'Authorization: {usual} KEY'"
        raise HTTPException(403, cause) if as_deepl else HTTPException(401, cause, {"WWW-Authenticate": "Bearer"})


def _is_local(url: str) -> bool:
    try:
        return is_loopback(urlsplit(url).hostname or "")
    except ValueError:
        return False
