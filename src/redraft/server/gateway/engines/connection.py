"""Calling an engine over HTTP: retries, and the status that a failure gives the client."""

import asyncio
import logging
import random
import time
from collections.abc import Container, Mapping
from contextlib import suppress
from email.utils import parsedate_to_datetime
from importlib.metadata import version
from math import ceil, isfinite
from typing import Any, NamedTuple, TypeVar

import httpx
from pydantic import BaseModel, ValidationError
from pydantic_core import from_json
from starlette.exceptions import HTTPException

from redraft.formats.limits import MEGABYTE
from redraft.server.gate import is_loopback, log
from redraft.server.gateway.engines.address import Address

A = TypeVar("A", bound=BaseModel)

# DeepL's clients wait 10 s and then try again themselves, so more retries or longer pauses would serve nobody.
_RETRIES, _FIRST_PAUSE, _LONGEST_PAUSE = 2, 0.5, 3.0
_LARGEST_ANSWER = 16 * MEGABYTE
_MOST_CONNECTIONS = 512
_LONGEST_QUOTATION = 300

# For an engine's status: the client's, and what it means. Any other gives 502.
_FAILURES = {
    400: (400, "refused the request"),
    401: (403, "refused the gateway's key, which is in REDRAFT_ENGINE_KEY"),
    402: (456, "has no quota left"),
    403: (403, "refused the gateway's key, which is in REDRAFT_ENGINE_KEY"),
    404: (502, "lacks the route or the model; check --engine"),
    408: (504, "timed out"),
    413: (413, "found the request too large"),
    422: (400, "refused the request"),
    429: (429, "has too many requests"),
    456: (456, "has no quota left"),
    503: (503, "is unavailable"),
    504: (504, "timed out"),
    529: (429, "has too many requests"),
}
_NO_SUCH_ROUTE = (404, 405, 410, 501)

# It logs each URL.
logging.getLogger("httpx").setLevel(logging.WARNING)


class EngineError(HTTPException):
    """`answered` is the engine's own status, if it gave one."""

    def __init__(self, status: int, cause: str, answered: int | None = None, pause: float | None = None) -> None:
        headers = None if pause is None else {"Retry-After": str(ceil(pause))}
        super().__init__(status, f"the engine {cause}", headers)
        self.answered, self.pause = answered, pause


class _Answer(NamedTuple):
    status: int
    headers: httpx.Headers
    body: bytes


class Connection:
    """`root` replaces the URL's path. `retried` has the statuses after which the engine wants another try."""

    def __init__(self, address: Address, root: str, retried: Container[int], headers: Mapping[str, str]) -> None:
        self._address, self._root, self._retried = address, root.rstrip("/"), retried
        basic = {"Authorization": f"Basic {address.basic_credentials}"} if address.basic_credentials else {}
        self._client = httpx.AsyncClient(
            headers={"User-Agent": f"redraft/{version('redraft')}", **basic, **headers},
            # A redirect would take the key and the text to a host that the operator has not named.
            follow_redirects=False,
            timeout=None,
            limits=httpx.Limits(max_connections=_MOST_CONNECTIONS, max_keepalive_connections=32, keepalive_expiry=4),
            # A proxy cannot reach this machine's loopback.
            trust_env=not is_loopback(address.url.host),
        )

    async def close(self) -> None:
        await self._client.aclose()

    async def post(self, path: str, kind: type[A], **body: Any) -> A:
        return await self._call("POST", path, kind, {}, body)

    async def get(self, path: str, kind: type[A], **query: str) -> A | None:
        """None if the engine has no such route, as servers that only imitate it often do."""
        try:
            return await self._call("GET", path, kind, query, {})
        except EngineError as error:
            if error.answered in _NO_SUCH_ROUTE:
                return None
            raise

    async def _call(self, method: str, path: str, kind: type[A], query: dict[str, str], body: dict[str, Any]) -> A:
        url = self._address.url.copy_with(userinfo=b"", path=self._root + path).copy_merge_params(query)
        request = self._client.build_request(method, url, **body)
        # The causes stay behind, since their messages may quote the URL or the answer.
        try:
            async with asyncio.timeout(self._address.seconds):
                return kind.model_validate_json(await self._with_retries(request))
        except TimeoutError:
            failure = EngineError(504, f"did not answer within {self._address.seconds:g} s")
        except ValidationError:
            failure = EngineError(502, "gave an answer that its kind does not give; check --engine")
        except EngineError as error:
            failure = error
        if method == "POST" or failure.answered not in _NO_SUCH_ROUTE:
            # Without the engine's words, which may quote a user's text.
            log.warning("%s", failure.detail.partition(": ")[0])
        raise failure

    async def _with_retries(self, request: httpx.Request) -> bytes:
        for attempt in range(_RETRIES + 1):
            try:
                answer = await self._send(request)
            except httpx.HTTPError as error:
                failure, may_pass = EngineError(502, f"cannot be reached ({type(error).__name__})"), True
            else:
                if httpx.codes.is_success(answer.status):
                    return answer.body
                failure = self._failure(answer)
                may_pass = answer.status in self._retried and answer.headers.get("x-should-retry") != "false"
            pause = failure.pause or _FIRST_PAUSE * 2**attempt * random.uniform(0.75, 1)
            if not may_pass or failure.status_code == 456 or pause > _LONGEST_PAUSE or attempt == _RETRIES:
                break
            await asyncio.sleep(pause)
        raise failure

    async def _send(self, request: httpx.Request) -> _Answer:
        response, body = await self._client.send(request, stream=True), bytearray()
        try:
            async for chunk in response.aiter_bytes():
                body += chunk
                if len(body) > _LARGEST_ANSWER:
                    raise EngineError(502, f"answered with more than {_LARGEST_ANSWER // MEGABYTE} MB")
        finally:
            await response.aclose()
        return _Answer(response.status_code, response.headers, bytes(body))

    def _failure(self, answer: _Answer) -> EngineError:
        # OpenAI tells an empty account from a busy one only in the body.
        is_spent = answer.status == 429 and b"insufficient_quota" in answer.body
        status, cause = _FAILURES.get(456 if is_spent else answer.status, (502, "failed"))
        if httpx.codes.is_redirect(answer.status):
            cause = "sent a redirect, which is not followed; give --engine the final URL"
        cause += f" (status {answer.status})"
        # Only a refused request is the client's to mend.
        if status == 400 and (words := _explanation(answer.body)) and not self._address.is_given_away_by(words):
            cause += f": {words}"
        return EngineError(status, cause, answer.status, _asked_pause(answer.headers))


def _explanation(body: bytes) -> str:
    """Apertium's is `explanation`, DeepL's `message`, LibreTranslate's `error`, and OpenAI's `error.message`."""
    try:
        found = from_json(body)
    except ValueError:
        return ""
    while isinstance(found, dict):
        found = found.get("explanation") or found.get("message") or found.get("error")
    return found[:_LONGEST_QUOTATION] if isinstance(found, str) else ""


def _asked_pause(headers: httpx.Headers) -> float | None:
    """In seconds. The header has a number or a date."""
    asked = headers.get("retry-after", "")
    with suppress(ValueError):
        return max(float(asked), 0) if isfinite(float(asked)) else None
    with suppress(ValueError, OverflowError):
        return max(parsedate_to_datetime(asked).timestamp() - time.time(), 0)
    return None
