"""Engines that take one text at a time and know nothing of DeepL's options. Tags and languages are seen to here."""

import asyncio
import re
from abc import abstractmethod
from collections.abc import Iterator
from functools import partial
from typing import ClassVar, NamedTuple

import anyio
from starlette.exceptions import HTTPException

from redraft.core.language_tags import Languages, language_code
from redraft.server.gateway.bodies import Order
from redraft.server.gateway.engines.detecting import detected, load_detection
from redraft.server.gateway.engines.engine import Draft, Engine, each
from redraft.server.gateway.engines.markers import Marked
from redraft.server.gateway.tags import Piece, Role, escaped, has_prose, stretches, written
from redraft.server.working import on_own_thread

# For one request, so that a large one leaves room for others at the engine.
_CALLS_AT_ONCE = 4
# Where a long text is best cut: at a line's end, a sentence's, or a word's.
_CUTS = [re.compile(rf".*{cut}", re.DOTALL) for cut in (r"\n", r"(?:[.!?]\s|[。！？])", r"\s")]


class Task(NamedTuple):
    """What holds for all calls for one text. `codes` are the engine's own, and `turns` the whole request's."""

    order: Order
    codes: Languages
    turns: asyncio.Semaphore


class Piecewise(Engine):
    longest: int | None
    takes_instructions: ClassVar[bool] = False
    # Whether it writes "&" where HTML has "&amp;".
    decodes_entities: ClassVar[bool] = False
    # Whether it needs to be told the source's language, so that a text in the target's cannot be sent.
    needs_source: ClassVar[bool] = True

    @abstractmethod
    async def _call(self, text: str, task: Task, has_markers: bool) -> str:
        """With markers the text is HTML."""

    def warm_up(self) -> None:
        load_detection()

    async def _translate(self, order: Order) -> list[Draft]:
        if order.formality in ("more", "less") and not self.has_formality:
            raise HTTPException(400, f"the engine does not support 'formality'; send 'prefer_{order.formality}'")
        if order.custom_instructions and not self.takes_instructions:
            raise HTTPException(400, "the engine does not support 'custom_instructions'")
        offer, turns = await self.offer(), asyncio.Semaphore(_CALLS_AT_ONCE)
        candidates = offer.sources_for(order.target_lang)
        if order.source_lang:
            sources = [order.source_lang] * len(order.text)
        else:
            sources = await on_own_thread(partial(detected, order, candidates, self.needs_source))
        tasks = {
            source: Task(order, offer.codes_for(order.pair_from(source)), turns)
            for source in set(sources)
            if language_code(source) != language_code(order.target_lang) or not self.needs_source
        }

        async def draft(text_and_source: tuple[str, str]) -> Draft:
            text, source = text_and_source
            if not (task := tasks.get(source)):
                return Draft(text, source)
            if not order.tag_handling:
                return Draft(await self._plain(task, text), source)
            parts = await anyio.to_thread.run_sync(stretches, text, order)
            return Draft("".join(await each(partial(self._passage, task), parts)), source)

        return await each(draft, zip(order.text, sources, strict=True))

    async def _passage(self, task: Task, pieces: list[Piece]) -> str:
        """If the engine spoils a tag, each run of text between the tags is translated alone."""
        if not has_prose(pieces):
            return written(pieces)
        marked = Marked.of(pieces)
        if marked.tags and len(marked.text) <= (self.longest or len(marked.text)):
            translation = await self._trimmed(task, marked.text, has_markers=True)
            if (restored := marked.restored(translation, self.decodes_entities)) is not None:
                return restored

        async def alone(piece: Piece) -> str:
            return escaped(await self._plain(task, piece.text)) if piece.role is Role.TEXT else piece.written

        return "".join(await each(alone, pieces))

    async def _plain(self, task: Task, text: str) -> str:
        return "".join(await each(partial(self._trimmed, task), _within(text, self.longest or len(text))))

    async def _trimmed(self, task: Task, text: str, has_markers: bool = False) -> str:
        """Engines drop the space around a text, and have nothing to say to one without words."""
        if not any(map(str.isalpha, text)):
            return text
        async with task.turns:
            translation = (await self._call(text.strip(), task, has_markers)).strip()
        return text[: len(text) - len(text.lstrip())] + translation + text[len(text.rstrip()) :]


def _within(text: str, longest: int) -> Iterator[str]:
    while len(text) > longest:
        cuts = (cut.match(text, longest // 4, longest) for cut in _CUTS)
        end = next((cut.end() for cut in cuts if cut), longest)
        yield text[:end]
        text = text[end:]
    yield text
