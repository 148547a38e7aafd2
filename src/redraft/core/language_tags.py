"""Language tags and names, and which of a file's languages a run is about."""

import logging
import re
from collections.abc import Collection, Iterable
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from redraft.core.errors import InputError

_NAMING_LANGUAGES = ("en", "de")
_NATIVE_NAMES = {"español": "es", "français": "fr", "italiano": "it", "nederlands": "nl", "polski": "pl"}
_NATIVE_NAMES |= {"português": "pt", "русский": "ru", "中文": "zh", "日本語": "ja", "한국어": "ko"}
_SAME_LANGUAGE = {"no": "nb", "iw": "he"}

_log = logging.getLogger(__name__)


class Languages(NamedTuple):
    source: str = "en"
    target: str = "de"

    def __str__(self) -> str:
        return f"{self.source} to {self.target}"

    @property
    def codes(self) -> "Languages":
        return Languages(*map(language_code, self))


DEFAULT_PAIR = Languages()


class Wanted(NamedTuple):
    """The languages that a run asks for. None leaves one to the file."""

    source: str | None = None
    target: str | None = None


ANY_PAIR = Wanted()


class OtherLanguagesError(InputError):
    """A sound file in other languages than the run's."""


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


def warn_of_variants(path: Path, tags: Iterable[str], wanted: str) -> None:
    found = variants(tags, wanted)
    if len(found) > 1 and found[0] != language_tag(wanted):
        _log.warning("%s: has %s; %s is taken unless --target-lang names another", path, " and ".join(found), found[0])


def among(path: Path, tags: Collection[str], wanted: Wanted) -> Languages:
    """The pair to read from a file that lists its languages in no certain order, and perhaps not all of them."""

    def choose(default: str, other: str, option: str) -> str:
        free = [tag for tag in tags if language_code(tag) != language_code(other)]
        codes = {language_code(tag) for tag in free}
        if not free or default in codes:
            return default
        if len(codes) > 1 and other:
            raise OtherLanguagesError(path, f"has the languages {', '.join(tags)}; choose one with {option}")
        return free[0]

    names_both = len({language_code(tag) for tag in tags}) > 1
    source = wanted.source or (choose("en", wanted.target or "", "--source-lang") if names_both else "en")
    return Languages(language_tag(source), language_tag(wanted.target or choose("de", source, "--target-lang")))


@lru_cache(maxsize=100)
def completed(source: str, target: str, wanted: Wanted) -> Languages:
    """The pair that a file states, with the run's languages where it states none, or no region."""

    def complete(stated: str, asked: str | None, default: str) -> str:
        tag = language_tag(stated) or language_tag(asked or default)
        return language_tag(asked) if asked and tag == language_code(asked) else tag

    return Languages(complete(source, wanted.source, "en"), complete(target, wanted.target, "de"))


def assumed(wanted: Wanted) -> Languages:
    """The pair of a file that states none."""
    return completed("", "", wanted)


def stated(path: Path, pairs: Iterable[Languages], wanted: Wanted) -> Languages:
    """The pair to read from a file that says which language is translated into which."""
    found = list(dict.fromkeys(pairs)) or [assumed(wanted)]
    listed = " and ".join(map(str, found))
    fitting = [
        pair
        for pair in found
        if all(not asked or language_code(asked) == code for asked, code in zip(wanted, pair.codes, strict=True))
    ]
    if not fitting:
        asked = Languages(wanted.source or found[0].source, wanted.target or found[0].target)
        raise OtherLanguagesError(path, f"is {listed}, not {asked}")
    chosen = next((pair for pair in fitting if pair.codes == DEFAULT_PAIR), fitting[0])
    if chosen.codes != DEFAULT_PAIR and any(pair.codes != chosen.codes for pair in fitting):
        raise OtherLanguagesError(path, f"is {listed}; choose a pair with --source-lang and --target-lang")
    if any(pair.codes != chosen.codes for pair in found):
        _log.warning("%s: is %s; only %s is read unless --target-lang names another", path, listed, chosen)
    return chosen
