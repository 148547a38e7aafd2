"""LibreTranslate. Its rate limit counts texts and not calls, so batches would gain nothing."""

from pydantic import BaseModel, Field, RootModel

from redraft.core.language_tags import Languages
from redraft.server.gateway.engines.piecewise import Piecewise, Task
from redraft.server.gateway.languages import Offer

# Its older releases call these languages so.
_OLD_CODES = {"pb": "pt-BR", "zt": "zh-Hant"}


class _Translation(BaseModel):
    text: str = Field(alias="translatedText")


class _Language(BaseModel):
    code: str
    targets: list[str] | None = None


class _Languages(RootModel[list[_Language]]):
    pass


class _Settings(BaseModel):
    longest: int = Field(-1, alias="charLimit")


class LibreTranslate(Piecewise):
    # It bans a client that goes on after 429, and gives 500 for a text that it will never translate.
    retried = (502, 503, 504)
    longest, decodes_entities = None, True
    _listed: frozenset[str] = frozenset()

    def _root(self, path: str) -> str:
        return path.removesuffix("/translate")

    async def _call(self, text: str, task: Task, has_markers: bool) -> str:
        old = {tag: code for code, tag in _OLD_CODES.items() if code in self._listed}
        source, target = (old.get(code, code) for code in task.codes)
        body = {"q": text, "source": source, "target": target, "format": "html" if has_markers else "text"}
        key = {"api_key": self._key} if self._key else {}
        return (await self.connection.post("/translate", _Translation, json=body | key)).text

    async def _ask_for_offer(self) -> Offer | None:
        settings = await self.connection.get("/frontend/settings", _Settings)
        self.longest = settings.longest if settings and settings.longest > 0 else None
        if not (languages := await self.connection.get("/languages", _Languages)):
            return None
        self._listed = frozenset(one.code for one in languages.root)
        return Offer.of_pairs(
            Languages(_OLD_CODES.get(one.code, one.code), _OLD_CODES.get(target, target))
            for one in languages.root
            for target in (self._listed if one.targets is None else one.targets)
        )
