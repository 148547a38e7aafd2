"""What the gateway holds, and the way of a request: find its glossaries, ask the engine, and post-edit."""

import asyncio
from collections.abc import AsyncIterator, Awaitable
from contextlib import asynccontextmanager, suppress
from functools import partial
from typing import Annotated, TypeVar

import anyio
from fastapi import Depends, Request
from starlette.exceptions import HTTPException

from redraft.core.language_tags import Languages
from redraft.server.gateway.bodies import Order
from redraft.server.gateway.engines.engine import Draft, Engine
from redraft.server.gateway.post_editing import PostEditor
from redraft.server.gateway.store import Store, no_dictionary
from redraft.server.service import Service
from redraft.server.working import on_own_thread, watching

T = TypeVar("T")

# Requests beyond these wait with their drafts, which may have been paid for.
_EDITED_AT_ONCE = 32
# Each language takes memory, so only a few are loaded before they are asked for.
_MOST_WARMED = 4
_SECONDS_FOR_ENGINE_AT_START = 3


class Gateway:
    def __init__(self, service: Service, engine: Engine, store: Store) -> None:
        self.engine, self.store, self.editor = engine, store, PostEditor(service)
        self._usual_pair = service.pair
        self._editing = anyio.Semaphore(_EDITED_AT_ONCE)

    async def translate(self, order: Order, request: Request) -> list[Draft]:
        # First, so that the engine is not paid for a request that is refused.
        dictionaries = await on_own_thread(partial(self._dictionaries, order)) if order.glossaries else []
        drafts = await _while_connected(request, self.engine.translate(order))
        async with self._editing:
            edited = await on_own_thread(partial(self.editor.edit, order, drafts, dictionaries, watching(request)))
        request.app.state.metrics.unedited.inc(sum(one.has_failed for one in edited))
        return [draft._replace(text=one.text) for draft, one in zip(drafts, edited, strict=True)]

    def _dictionaries(self, order: Order) -> list[str]:
        pair = order.pair_from(order.source_lang or "").codes
        found = [self.store.entries(glossary, pair) for glossary in order.glossaries]
        if None in found:
            raise no_dictionary(400, pair)
        return [entries for entries in found if entries]

    def warm_up(self, glossary: str, pair: Languages) -> None:
        # The glossary may be gone by now.
        with suppress(HTTPException):
            self.editor.warm_up(pair, [self.store.entries(glossary, pair) or ""])

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        """The server starts even if the engine is down."""
        offered: tuple[Languages, ...] = ()
        with suppress(HTTPException, TimeoutError):
            offered = (await asyncio.wait_for(self.engine.offer(), _SECONDS_FOR_ENGINE_AT_START)).pairs
        await on_own_thread(partial(self._load, {pair.codes for pair in offered}))
        try:
            yield
        finally:
            await self.engine.connection.close()

    def _load(self, offered: set[Languages]) -> None:
        """The engine's pairs if it has only a few, or else the default pair; and the newest glossaries."""
        self.engine.warm_up()
        for pair in offered if 0 < len(offered) <= _MOST_WARMED else [self._usual_pair]:
            self.editor.warm_up(pair)
        stored = [(glossary.id, pair) for glossary in self.store.all() for pair in glossary.sizes]
        for glossary, pair in stored[-_MOST_WARMED:]:
            self.warm_up(glossary, pair)


async def _while_connected(request: Request, work: Awaitable[T]) -> T:
    """A client that gives up and tries again must not leave its calls of the engine behind."""
    working, leaving = asyncio.ensure_future(work), asyncio.ensure_future(request.receive())
    try:
        await asyncio.wait([working, leaving], return_when=asyncio.FIRST_COMPLETED)
        if not working.done():
            raise HTTPException(499, "the client has gone")
        return working.result()
    finally:
        working.cancel()
        leaving.cancel()


async def _gateway(request: Request) -> Gateway:
    gateway: Gateway = request.app.state.gateway
    return gateway


Running = Annotated[Gateway, Depends(_gateway)]
