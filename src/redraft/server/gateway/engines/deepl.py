"""DeepL itself. It handles tags and tells languages, so a request is passed on, less its glossaries."""

import json
from collections.abc import Iterator
from typing import Annotated

from pydantic import BaseModel, Field, RootModel

from redraft.core.language_tags import language_tag
from redraft.server.gate import LARGEST_TRANSLATION
from redraft.server.gateway.bodies import Order
from redraft.server.gateway.engines.connection import EngineError
from redraft.server.gateway.engines.engine import Draft, Engine
from redraft.server.gateway.languages import Offer

_MOST_TEXTS = 50


class _Translation(BaseModel):
    text: str
    detected_source_language: Annotated[str, Field(max_length=12)] = ""
    billed_characters: int | None = None
    model_type_used: str | None = None


class _Translations(BaseModel):
    translations: list[_Translation]


class _Language(BaseModel):
    language: str
    supports_formality: bool = False


class _Languages(RootModel[list[_Language]]):
    pass


class _Usage(BaseModel):
    character_count: int
    character_limit: int


class DeepL(Engine):
    retried = frozenset([429, *range(500, 600)])
    scheme, has_formality = "DeepL-Auth-Key", True

    def _root(self, path: str) -> str:
        return path.removesuffix("/translate").removesuffix("/v2")

    async def _translate(self, order: Order) -> list[Draft]:
        options = order.model_dump(exclude_unset=True, exclude={"text", "glossary_id", "glossary_ids"})
        drafts = []
        for texts in _batches(order.text, LARGEST_TRANSLATION - len(_encoded(options | {"text": []}))):
            body, headers = _encoded(options | {"text": texts}), {"Content-Type": "application/json"}
            answer = await self.connection.post("/v2/translate", _Translations, content=body, headers=headers)
            if len(answer.translations) != len(texts):
                raise EngineError(502, f"gave {len(answer.translations)} translations for {len(texts)} texts")
            for one in answer.translations:
                source = order.source_lang or one.detected_source_language
                drafts.append(Draft(one.text, source, one.billed_characters, one.model_type_used))
        return drafts

    async def _ask_for_offer(self) -> Offer | None:
        sources = await self.connection.get("/v2/languages", _Languages, type="source")
        targets = sources and await self.connection.get("/v2/languages", _Languages, type="target")
        if not (sources and targets):
            return None
        return Offer(
            [_tag(one.language) for one in sources.root],
            [_tag(one.language) for one in targets.root],
            frozenset(_tag(one.language) for one in targets.root if one.supports_formality),
        )

    async def usage(self) -> dict[str, int]:
        usage = await self.connection.get("/v2/usage", _Usage)
        return usage.model_dump() if usage else await super().usage()


def _tag(code: str) -> str:
    """Clients send it back, so only its case may change."""
    return tag if (tag := language_tag(code)).upper() == code.upper() else code.lower()


def _encoded(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode()


def _batches(texts: list[str], room: int) -> Iterator[list[str]]:
    """A form that was within the limit may pass it as JSON."""
    batch: list[str] = []
    used = 0
    for text in texts:
        size = len(_encoded(text)) + 1
        if batch and (len(batch) == _MOST_TEXTS or used + size > room):
            yield batch
            batch, used = [], 0
        batch.append(text)
        used += size
    yield batch
