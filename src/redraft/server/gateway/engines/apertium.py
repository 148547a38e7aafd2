"""Apertium's server, APy."""

import re

from pydantic import BaseModel, Field

from redraft.core.language_tags import Languages
from redraft.server.gateway.engines.piecewise import Piecewise, Task
from redraft.server.gateway.languages import Offer

# APy marks unknown words with "*", and takes the text's own out with those. This likeness of it gets through.
_ASTERISK = "∗"
# Before a word that it cannot inflect or look up.
_MARKS = "#@"


class _Text(BaseModel):
    text: str = Field(alias="translatedText")


class _Translation(BaseModel):
    data: _Text = Field(alias="responseData")


class _Pair(BaseModel):
    source: str = Field(alias="sourceLanguage")
    target: str = Field(alias="targetLanguage")


class _Pairs(BaseModel):
    data: list[_Pair] = Field(alias="responseData")


class Apertium(Piecewise):
    # After 503 it starts the stuck pipeline anew.
    retried = (408, 502, 503, 504)
    # It cuts a text into ten parts of at least 500 characters, and silently drops the rest.
    longest = 4000

    def _root(self, path: str) -> str:
        return path.removesuffix("/translate")

    async def _call(self, text: str, task: Task, has_markers: bool) -> str:
        asterisk = "*" if _ASTERISK in text else _ASTERISK
        form = {"langpair": "|".join(task.codes), "q": text.replace("*", asterisk), "markUnknown": "no"}
        # Its default is HTML.
        form |= {} if has_markers else {"format": "txt"}
        form |= {"key": self._key} if self._key else {}
        translation = (await self.connection.post("/translate", _Translation, data=form)).data.text
        for mark in _MARKS:
            if mark not in text:
                translation = re.sub(rf"(?<!&){mark}", "", translation)
        return translation.replace(asterisk, "*")

    async def _ask_for_offer(self) -> Offer | None:
        pairs = await self.connection.get("/listPairs", _Pairs)
        return Offer.of_pairs(Languages(one.source, one.target) for one in pairs.data) if pairs else None
