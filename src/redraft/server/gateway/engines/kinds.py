"""The engine that the operator has named."""

from redraft.core.errors import RedraftError
from redraft.server.gateway.engines.address import Address
from redraft.server.gateway.engines.apertium import Apertium
from redraft.server.gateway.engines.deepl import DeepL
from redraft.server.gateway.engines.engine import Engine
from redraft.server.gateway.engines.libretranslate import LibreTranslate
from redraft.server.gateway.engines.openai import OpenAi

_KINDS: dict[str, type[Engine]] = {
    "deepl": DeepL,
    "libretranslate": LibreTranslate,
    "openai": OpenAi,
    "apertium": Apertium,
}


def open_engine(named: str, key: str | None, model: str | None, seconds: float) -> Engine:
    """`named` is KIND=URL. No message quotes it, since it may hold a key."""
    kind, _, url = named.partition("=")
    if kind not in _KINDS or not url:
        raise RedraftError(f"--engine takes KIND=URL, where the kind is one of {', '.join(_KINDS)}")
    if model and kind != "openai":
        raise RedraftError("--engine-model is only for the kind 'openai'")
    address = Address.of(url, key, seconds)
    return OpenAi(address, model) if model else _KINDS[kind](address)
