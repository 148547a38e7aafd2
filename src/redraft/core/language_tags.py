"""Language tags and names, and a pair of languages."""

import re
from collections.abc import Iterable
from contextlib import suppress
from functools import cache, lru_cache
from typing import NamedTuple

_NAMING_LANGUAGES = ("en", "de")
_NATIVE_NAMES = {"español": "es", "français": "fr", "italiano": "it", "nederlands": "nl", "polski": "pl"}
_NATIVE_NAMES |= {"português": "pt", "русский": "ru", "中文": "zh", "日本語": "ja", "한국어": "ko"}
_SAME_LANGUAGE = {"no": "nb", "fil": "tl"}
_SCRIPTS = {"simplified": "Hans", "traditional": "Hant", "latin": "Latn", "cyrillic": "Cyrl"}
_SCRIPTS |= {"chs": "Hans", "cht": "Hant"}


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


def language_name(code: str) -> str:
    """In English."""
    from babel.core import Locale

    return str(Locale("en").languages.get(code, code))


@cache
def region_names() -> dict[str, str]:
    """The subtag for each code and name of a country or script."""
    from babel.core import Locale

    names = {"usa": "US", "uk": "GB"} | _SCRIPTS | {code.lower(): code for code in _SCRIPTS.values()}
    for naming in _NAMING_LANGUAGES:
        for code, name in Locale(naming).territories.items():
            names |= {code.lower(): code, name.lower(): code}
    return names


@lru_cache(maxsize=1000)
def language_tag(name: str) -> str:
    """The BCP 47 tag: `de-CH` for `DE_ch`, `de_CH.UTF-8` and `German (Switzerland)`, and `sr-Latn` for `sr@latin`."""
    from langcodes import standardize_tag

    locale, _, modifier = name.lower().partition("@")
    language, *rest = re.findall(r"[^\W_]+", locale.partition(".")[0]) or [""]
    if len(language) > 2:
        language = language_names().get(language, language)
    if len(region := " ".join(rest)) > 2 and region in region_names():
        rest = [region]
    if modifier in _SCRIPTS:
        rest.insert(0, modifier)
    tag = "-".join([language, *(region_names().get(word, word) if len(word) > 2 else word for word in rest)])
    # What is no tag stays as it is, so that a message can show it.
    with suppress(ValueError):
        tag = standardize_tag(tag)
    code, hyphen, subtags = tag.partition("-")
    return _SAME_LANGUAGE.get(code, code) + hyphen + subtags


@lru_cache(maxsize=1000)
def language_code(name: str) -> str:
    """`de` for `de`, `DE-de` and `German`."""
    return language_tag(name).partition("-")[0]


@lru_cache(maxsize=1000)
def distance(wanted: str, tag: str) -> float:
    """How badly a tag serves readers of another, by the Unicode CLDR. From `zh-TW` to `zh-Hant` it is 0."""
    from langcodes import tag_distance

    try:
        return tag_distance(wanted, tag)
    except ValueError:
        return float("inf")


def variants(tags: Iterable[str], wanted: str) -> list[str]:
    """The tags of the wanted language, closest first: `de-CH` itself, then `de`, then `de-DE`, then the rest."""
    exact, code = language_tag(wanted), language_code(wanted)
    found = dict.fromkeys(tag for tag in tags if language_code(tag) == code)
    return sorted(found, key=lambda tag: (tag != exact, distance(exact, tag), tag != code, distance(code, tag)))
