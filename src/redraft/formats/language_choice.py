"""Which of a file's languages a run is about."""

import logging
from collections.abc import Collection, Iterable
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from redraft.core.errors import InputError, RedraftError
from redraft.core.language_tags import DEFAULT_PAIR, Languages, distance, language_code, language_tag, variants

_LONGEST_NAME = 60
# Translation services take these for a language that is not known yet.
_UNNAMED = ("", "auto", "und")

_log = logging.getLogger(__name__)


class Wanted(NamedTuple):
    """The languages that a run asks for. None leaves one to the file."""

    source: str | None = None
    target: str | None = None


ANY_PAIR = Wanted()


class OtherLanguagesError(InputError):
    """A sound file in other languages than the run's."""


@lru_cache(maxsize=100)
def checked_tag(name: str | None) -> str | None:
    """The tag for what a user or a record calls a language. It raises `ValueError`, as validators do."""
    from langcodes import tag_is_valid

    if not name or name.strip().lower() in _UNNAMED:
        return None
    if len(name) > _LONGEST_NAME or not tag_is_valid(language_tag(name).partition("-")[0]):
        raise ValueError(f"'{name[:_LONGEST_NAME]}' is not a language; examples are fr, pt-BR and zh-Hant")
    return language_tag(name)


def known_language(name: str | None) -> str | None:
    """As `checked_tag`, for an option or an argument."""
    try:
        return name and checked_tag(name)
    except ValueError as error:
        raise RedraftError(str(error)) from error


def is_named_by(tag: str, wanted: str) -> bool:
    """`zh-TW` names the variant `zh-Hant`, but a plain `de` leaves open whether `de-DE` is meant."""
    return distance(wanted, tag) == 0 if "-" in wanted else tag == wanted


def usable_variants(tags: Iterable[str], wanted: str) -> list[str]:
    """Closest first. `de-DE` may fill the gaps of `de-CH`, but a variant in another script may not."""
    from langcodes import Language, tag_is_valid

    found = variants(tags, wanted)
    if len(found) < 2:
        return found
    scripts = [Language.get(tag).maximize().script if tag_is_valid(tag) else None for tag in found]
    return [tag for tag, script in zip(found, scripts, strict=True) if script in (scripts[0], None)]


def warn_of_variants(path: Path, tags: Iterable[str], wanted: str) -> None:
    found = variants(tags, wanted)
    if len(found) > 1 and not is_named_by(found[0], wanted):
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
