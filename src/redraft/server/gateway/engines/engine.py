"""What the gateway asks of an engine."""

import asyncio
import time
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Container, Iterable
from typing import ClassVar, NamedTuple, TypeVar

from redraft.models.encoder.model import ALIGNED_LANGUAGES
from redraft.server.gateway.bodies import Order
from redraft.server.gateway.engines.address import Address
from redraft.server.gateway.engines.connection import Connection, EngineError
from redraft.server.gateway.languages import Offer

T = TypeVar("T")
R = TypeVar("R")

_SECONDS_FOR_OFFER = 600
# What DeepL reports for an account without a limit.
_NO_LIMIT = 10**12


class Draft(NamedTuple):
    """`source` is the language that it was translated from. Only DeepL gives the last two."""

    text: str
    source: str
    billed: int | None = None
    model_type: str | None = None


class Engine(ABC):
    retried: ClassVar[Container[int]]
    # The word before the key in the header Authorization, if the engine takes it there.
    scheme: ClassVar[str | None] = None
    has_formality: ClassVar[bool] = False

    def __init__(self, address: Address) -> None:
        headers = {"Authorization": f"{self.scheme} {address.key}"} if self.scheme and address.key else {}
        self.connection = Connection(address, self._root(address.path), self.retried, headers)
        self._key, self._characters = address.key, 0
        self._offer: Offer | None = None
        self._offer_expires = 0.0

    async def translate(self, order: Order) -> list[Draft]:
        drafts = await self._translate(order)
        self._characters += sum(map(len, order.text))
        return drafts

    async def offer(self) -> Offer:
        """An engine that lists no languages is offered for those that redraft knows, and is asked for any."""
        if not self._offer or time.monotonic() > self._offer_expires:
            self._offer_expires = time.monotonic() + _SECONDS_FOR_OFFER
            try:
                own = await self._ask_for_offer()
                self._offer = own if own and own.sources else Offer.of_languages(ALIGNED_LANGUAGES, self.has_formality)
            except EngineError:
                if not self._offer:
                    raise
        return self._offer

    async def usage(self) -> dict[str, int]:
        """Since the server's start."""
        return {"character_count": self._characters, "character_limit": _NO_LIMIT}

    def warm_up(self) -> None:  # noqa: B027
        """Load what a first request would wait for."""

    def _root(self, path: str) -> str:
        """What comes before the engine's routes, given the path of the operator's URL."""
        return path

    @abstractmethod
    async def _translate(self, order: Order) -> list[Draft]: ...

    async def _ask_for_offer(self) -> Offer | None:
        return None


async def each(work: Callable[[T], Awaitable[R]], items: Iterable[T]) -> list[R]:
    """All at once. The first failure ends the rest."""
    tasks = [asyncio.ensure_future(work(item)) for item in items]
    try:
        return await asyncio.gather(*tasks)
    finally:
        for task in tasks:
            task.cancel()
