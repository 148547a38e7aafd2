"""Where an engine is, and the secrets that come with that."""

import base64
from contextlib import suppress
from dataclasses import dataclass
from urllib.parse import quote_plus

import httpx

from redraft.core.errors import RedraftError

# An engine may echo a key with its middle left out.
_TELLING_CHARACTERS = 4


@dataclass(frozen=True, repr=False)
class Address:
    """`seconds` is the time for one call, with its retries."""

    url: httpx.URL
    key: str
    seconds: float

    @classmethod
    def of(cls, url: str, key: str | None, seconds: float) -> "Address":
        key = (key or "").strip()
        if not (key.isascii() and key.isprintable()):
            raise RedraftError("the key in REDRAFT_ENGINE_KEY must be ASCII, on one line")
        with suppress(httpx.InvalidURL, ValueError):
            parsed = httpx.URL(url)
            if parsed.scheme in ("http", "https") and parsed.host and 0 < (parsed.port or 80) < 2**16:
                return cls(parsed, key, seconds)
        raise RedraftError("the engine's URL is not valid; an example is http://localhost:5000")

    @property
    def path(self) -> str:
        """As it is written, less a last slash."""
        return self.url.raw_path.decode().partition("?")[0].rstrip("/")

    @property
    def basic_credentials(self) -> str:
        return _base64(f"{self.url.username}:{self.url.password}") if self.url.userinfo else ""

    def is_given_away_by(self, text: str) -> bool:
        """Any part of the URL after its host may be a key."""
        url = self.url
        parts = [self.key, url.username, url.password, *url.path.split("/")]
        parts += (value for _, value in url.params.multi_items())
        secrets = [*parts, *map(quote_plus, parts), url.query.decode(), self.basic_credentials, _base64(self.key)]
        return any(stretch in text.lower() for secret in secrets if secret for stretch in _stretches(secret.lower()))


def _base64(text: str) -> str:
    return base64.b64encode(text.encode()).decode()


def _stretches(secret: str) -> list[str]:
    return [secret[end - _TELLING_CHARACTERS : end] for end in range(_TELLING_CHARACTERS, len(secret) + 1)] or [secret]
