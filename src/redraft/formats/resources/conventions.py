"""What a resource file's path says about its language, and where each platform keeps the source."""

import os
import re
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from redraft.core.language_tags import (
    DEFAULT_PAIR,
    distance,
    language_code,
    language_name,
    language_names,
    language_tag,
    region_names,
)
from redraft.formats.language_choice import Wanted, assumed
from redraft.formats.options import ReadOptions

_TAG = re.compile(r"(?P<code>[a-z]{2,3})(?P<more>(?:[-_@](?:[a-z]{4,8}|[a-z]{2}|\d{3})){0,2})", re.IGNORECASE)
_ANDROID = re.compile(
    r"values(?P<before>(?:-m[cn]c\d+)*)-(?:(?P<code>[a-z]{2,3})(?:-r(?P<region>[A-Z]{2}))?|b\+(?P<tag>[\w+]+))(?P<after>-.+)?"
)
_LOCALISATION = re.compile(r"locale|locali[sz]|i18n|l10n|lang|translat|intl|\bnls\b|strings|messages", re.IGNORECASE)
# What stands before the language, on the platforms whose source has none in its name.
_SEPARATORS = {".properties": "_", ".resx": ".", ".resw": ".", ".arb": "_"}
_FOLDERS_ABOVE = 3


class Naming(NamedTuple):
    """`sources` exist, and the first is preferred. Unless it `is_certain`, the language may be a chance syllable."""

    language: str = ""
    sources: tuple[Path, ...] = ()
    is_certain: bool = False


class _Reading(NamedTuple):
    """One way to read a path. `renamed` gives it with another language, and the `defaults` have none."""

    language: str
    renamed: Callable[[str], Path]
    defaults: Sequence[Path] = ()
    is_certain: bool = True


def naming_of(path: Path, source_language: str) -> Naming:
    """Of several readings, as of `de/it.json`, the one that leads to a source file counts."""
    readings = list(_readings(Path(os.path.abspath(path))))  # noqa: PTH100 - a link keeps its own name
    for reading in readings:
        if sources := _sources(reading, source_language, path):
            return Naming(reading.language, sources, is_certain=True)
    code = language_code(source_language)
    readings.sort(key=lambda one: (not one.is_certain, language_code(one.language) != code))
    return Naming(readings[0].language, (), readings[0].is_certain) if readings else Naming()


def source_language_of(wanted: Wanted, options: ReadOptions) -> str:
    """As far as it is known before any file is read."""
    if wanted.source or not options.source_file:
        return assumed(wanted).source
    naming = naming_of(options.source_file, DEFAULT_PAIR.source)
    return naming.language if naming.is_certain else DEFAULT_PAIR.source


def serves(tag: str, wanted: str | None) -> bool:
    """`de` asks for every German, and `de-CH` for none of another country."""
    if not wanted:
        return True
    is_open = "-" not in language_tag(wanted) or "-" not in language_tag(tag)
    return language_code(tag) == language_code(wanted) and (is_open or distance(wanted, language_tag(tag)) == 0)


def is_about_localisation(path: Path) -> bool:
    """By its name, or by those of the folders just above it."""
    is_only_for_that = path.suffix.lower() in (".arb", ".resx", ".resw", ".strings", ".stringsdict")
    return is_only_for_that or any(map(_LOCALISATION.search, path.parts[-_FOLDERS_ABOVE:]))


@lru_cache(maxsize=1000)
def tag_in(name: str) -> str:
    """The tag, if the whole name is one: `de`, `pt_BR`, `zh-hans` or `sr@latin`."""
    from babel.localedata import exists

    if not (match := _TAG.fullmatch(name)):
        return ""
    subtags = re.findall(r"[^-_@]+", match["more"].lower())
    # Android and Java still use the old codes `iw` and `in`.
    is_language = exists(match["code"].lower()) or (len(match["code"]) == 2 and exists(language_code(match["code"])))
    return language_tag(name) if is_language and all(one in region_names() for one in subtags) else ""


def _sources(reading: _Reading, language: str, path: Path) -> tuple[Path, ...]:
    """A file in the source language may hold only what differs from the default, which is taken to be English."""
    is_english = language_code(language) == "en"
    others = (name for name in _spellings(language) if language_tag(name) != reading.language)
    named = [next(filter(os.path.isfile, map(reading.renamed, others)), None)]
    default = [next(filter(os.path.isfile, reading.defaults), None)] if is_english or not any(named) else []
    return tuple(file if path.is_absolute() else Path(os.path.relpath(file)) for file in (*named, *default) if file)


@lru_cache(maxsize=10)
def _spellings(language: str) -> list[str]:
    """How paths name a language, the closest first."""
    from langcodes import Language

    tag, code = language_tag(language), language_code(language)
    usual = Language.get(tag).maximize()
    tags = [tag, code, f"{code}-{usual.territory}", f"{code}-{usual.script}", *["en-GB"] * (code == "en")]
    written = (spelled for one in tags for spelled in (one, one.replace("-", "_")))
    return list(dict.fromkeys([*(case for one in written for case in (one, one.lower())), code.upper()]))


def _readings(path: Path) -> Iterator[_Reading]:
    if folder := _ANDROID.fullmatch(path.parent.name):
        yield from _android(path, folder)
    elif path.parent.suffix == ".lproj":
        yield from _apple(path)
    else:
        in_name = list(_in_name(path))
        yield from in_name
        yield from _in_folders(path, in_name)


def _android(path: Path, folder: re.Match[str]) -> Iterator[_Reading]:
    def within(qualifier: str, after: str = folder["after"] or "") -> Path:
        return path.parent.with_name(f"values{folder['before']}{qualifier}{after}") / path.name

    def renamed(name: str) -> Path:
        return within("-" + re.sub(r"-(?=[A-Z]{2}$)", "-r", name))

    name = folder["tag"].replace("+", "-") if folder["tag"] else "-".join(filter(None, folder.group("code", "region")))
    if language := tag_in(name):
        yield _Reading(language, renamed, [within(""), path.parent.with_name("values") / path.name])


def _apple(path: Path) -> Iterator[_Reading]:
    def renamed(name: str) -> Path:
        return path.parent.with_name(f"{name}.lproj") / path.name

    # Old projects have "German.lproj".
    if language := tag_in(path.parent.stem) or language_names().get(path.parent.stem.lower()):
        defaults = [renamed("Base"), renamed(language_name("en")), path.parent.with_name(path.name)]
        yield _Reading(language, renamed, [default for default in defaults if default != path])


def _in_name(path: Path) -> Iterator[_Reading]:
    """`de.json`, then `app_de.arb` and `devise.de.yml`, then `de.devise.yml`."""
    stem, suffix = path.stem, path.suffix

    def between(before: str, after: str) -> Callable[[str], Path]:
        return lambda name: path.with_name(f"{before}{name}{after}{suffix}")

    if language := tag_in(stem):
        yield _Reading(language, between("", ""))
        return
    marks = [mark for mark in re.finditer(r"[._-]", stem) if mark.start()]
    for mark in marks:
        if (language := tag_in(rest := stem[mark.end() :])) and rest[:2].islower():
            # Elsewhere `user_id.json` is no Indonesian `user.json`.
            has_default = mark[0] == _SEPARATORS.get(suffix.lower()) or is_about_localisation(path)
            defaults = [path.with_name(stem[: mark.start()] + suffix)] * has_default
            yield _Reading(language, between(stem[: mark.end()], ""), defaults, is_certain=False)
    for mark in reversed(marks):
        if language := tag_in(stem[: mark.start()]):
            yield _Reading(language, between("", stem[mark.start() :]), is_certain=False)


def _in_folders(path: Path, in_name: Sequence[_Reading]) -> Iterator[_Reading]:
    """`de/common.json`, `de/admin/users.json` and `de/app_de.json`."""
    for level, folder in enumerate(path.parents[:_FOLDERS_ABOVE]):
        if language := tag_in(folder.name):
            names = [lambda _: path, *(one.renamed for one in in_name if one.language == language)]
            for named in names:
                yield _Reading(language, _moving(folder, named), is_certain=level == 0 and is_about_localisation(path))


def _moving(folder: Path, named: Callable[[str], Path]) -> Callable[[str], Path]:
    return lambda name: folder.with_name(name) / named(name).relative_to(folder)
