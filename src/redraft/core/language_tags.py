"""Language tags and names, and a pair of languages."""

import re
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import NamedTuple

_NAMING_LANGUAGES = ("en", "de")
_NATIVE_NAMES = {"español": "es", "français": "fr", "italiano": "it", "nederlands": "nl", "polski": "pl"}
_NATIVE_NAMES |= {"português": "pt", "русский": "ru", "中文": "zh", "日本語": "ja", "한국어": "ko"}
_SAME_LANGUAGE = {"no": "nb", "iw": "he"}


class Languages(NamedTuple):
    source: str = "en"
    target: str = "de"

    def __str__(self) -> str:
        return f"{self.source} to {self.target}"

    @property
    def codes(self) -> "Languages":
        return Languages(*map(language_code, self))


DEFAULT_PAIR = Languages()


@cache
def language_names() -> dict[str, str]:
    """The two-letter code for each code and name of a language, from the Unicode CLDR."""
    from babel.core import Locale, get_global

    names = {alias: code for alias, code in get_global("language_aliases").items() if len(alias) == 3}
    for naming in _NAMING_LANGUAGES:
        for code, name in Locale(naming).languages.items():
            names |= {code: code, name.lower(): code}
    return {name: code for name, code in names.items() if len(code) == 2} | _NATIVE_NAMES


@cache
def region_names() -> dict[str, str]:
    """The subtag for each code and name of a country or script."""
    from babel.core import Locale

    names = {"simplified": "Hans", "traditional": "Hant", "usa": "US", "uk": "GB"}
    for naming in _NAMING_LANGUAGES:
        for code, name in Locale(naming).territories.items():
            names |= {code.lower(): code, name.lower(): code}
    return names | {code.lower(): code for code in ("Hans", "Hant", "Latn", "Cyrl")}


@lru_cache(maxsize=1000)
def language_tag(name: str) -> str:
    """`de-CH` for `DE_ch` and `German (Switzerland)`."""
    language, *rest = re.findall(r"[^\W_]+", name.lower()) or [""]
    if len(language) > 2:
        language = language_names().get(language, language)
    if len(region := " ".join(rest)) > 2 and region in region_names():
        rest = [region_names()[region]]
    subtags = [subtag.upper() if len(subtag) == 2 else subtag.title() for subtag in rest]
    return "-".join([_SAME_LANGUAGE.get(language, language), *subtags])


@lru_cache(maxsize=1000)
def language_code(name: str) -> str:
    """`de` for `de`, `DE-de` and `German`."""
    return language_tag(name).partition("-")[0]


def variants(tags: Iterable[str], wanted: str) -> list[str]:
    """The tags of the wanted language, closest first: `de-CH` itself, then `de`, then `de-DE`, then the rest."""
    code = language_code(wanted)
    order = [language_tag(wanted), code, f"{code}-{code.upper()}"]
    found = dict.fromkeys(tag for tag in tags if language_code(tag) == code)
    return sorted(found, key=lambda tag: order.index(tag) if tag in order else len(order))
