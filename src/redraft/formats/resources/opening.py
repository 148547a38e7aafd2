"""Opening a resource file together with its source file, in the languages that they are in."""

import logging
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from redraft.core.errors import InputError
from redraft.core.language_tags import DEFAULT_PAIR, Languages, language_code, language_tag
from redraft.formats import limits
from redraft.formats.files import peek, read_bytes
from redraft.formats.language_choice import OtherLanguagesError, Wanted, completed, stated
from redraft.formats.options import ReadOptions
from redraft.formats.resources.conventions import Naming, naming_of, serves, source_language_of
from redraft.formats.resources.document import ResourceDocument
from redraft.formats.resources.kinds import BY_SUFFIX, Kind, kind_of
from redraft.formats.resources.messages import Catalogue, Message, ResourceFile
from redraft.formats.resources.pairing import paired

# A .strings file may be a property list.
_APPLE_KINDS = {Kind.APPLE_STRINGS, Kind.STRINGSDICT}
_LISTED_KEYS = 3
_LONGEST_KEY = 60

_log = logging.getLogger(__name__)


def open_resource(
    path: Path, data: bytes, wanted: Wanted, options: ReadOptions, named_like: Path | None = None
) -> ResourceDocument:
    """A copy of a file is `named_like` that, and so has its language and its source file."""
    kind = kind_of(path, peek(data)) or Kind.JSON
    source_language = source_language_of(wanted, options)
    naming = naming_of(named_like or path, source_language)
    resource = ResourceFile(path, data, Wanted(wanted.source, wanted.target or naming.language), options.encoding)
    catalogue = kind.read(resource)
    files = () if catalogue.is_bilingual else (options.source_file,) if options.source_file else naming.sources
    sources = [_read_source(kind, path, file, source_language, options) for file in files]
    originals = _preferring_first(sources)
    source, target = _languages(catalogue, sources, naming, source_language, wanted)
    if not (catalogue.is_bilingual or options.source_file):
        _require_translation(path, catalogue, Languages(source, target), wanted, bool(files))

    def with_originals(found: Catalogue) -> Catalogue:
        return found if found.is_bilingual else found._replace(messages=paired(found.messages, originals))

    def read(edited: bytes) -> Catalogue:
        return with_originals(kind.read(resource._replace(data=edited)))

    pairs = _pairs(path, catalogue, Languages(source, target), wanted)
    document = ResourceDocument(path, data, read, with_originals(catalogue), pairs, bool(target) or "" not in pairs)
    _report_keys(path, document.messages, files, options)
    return document


def _read_source(kind: Kind, target: Path, path: Path, language: str, options: ReadOptions) -> Catalogue:
    data = read_bytes(path, limits.RESOURCE_SIZE)
    if target.exists() and path.samefile(target):
        raise InputError(target, "is its own source file; --source-file names the file in the source language")
    own = kind_of(path, peek(data))
    if (own or BY_SUFFIX.get(path.suffix.lower(), kind)) is not kind and {own, kind} != _APPLE_KINDS:
        raise InputError(target, f"is not in the format of its source file, {path}")
    return (own or kind).read(ResourceFile(path, data, Wanted(language, language), options.encoding))


def _preferring_first(sources: Sequence[Catalogue]) -> list[Message]:
    messages: list[Message] = []
    for source in sources:
        known = {one.key for one in messages}
        messages += (one for one in source.messages if one.key not in known)
    return messages


def _languages(
    catalogue: Catalogue, sources: Sequence[Catalogue], naming: Naming, source: str, wanted: Wanted
) -> Languages:
    """What the files state goes before their names, unless one was copied from the other and states the same."""
    stated_source = catalogue.source_language or (sources[0].language if sources else "")
    named = naming.language if naming.is_certain or not wanted.target else ""
    if language_tag(catalogue.language) != language_tag(stated_source or source):
        return Languages(stated_source or source, catalogue.language or named)
    if named and language_tag(named) == language_tag(stated_source):
        return Languages(source, named)
    return Languages(stated_source or source, named or ("" if sources else catalogue.language))


def _require_translation(path: Path, catalogue: Catalogue, pair: Languages, wanted: Wanted, has_source: bool) -> None:
    source, target = pair.codes
    advice = "name a translation or the project's folder"
    if source == target and language_code(wanted.target or "") != target:
        raise InputError(path, f"is in the source language, {source}; {advice}, or give --source-lang or --source-file")
    if has_source or not catalogue.messages:
        return
    if path.suffix.lower() == ".json" and {"source", "draft"} <= {one.key[-1] for one in catalogue.messages}:
        raise InputError(path, "each line must hold one JSON object, if these are records; `jq -c` writes them so")
    if not (target or wanted.target):
        cause = "names no language, as a source file does"
        raise InputError(path, f"{cause}; {advice}, or give its source with --source-file")
    if not any(one.original for one in catalogue.messages):
        raise InputError(path, f"its source file, in {source}, is not in the usual place; name it with --source-file")
    if any(one.original and one.original.text == one.name for one in catalogue.messages):
        _log.warning("%s: has no source file, so its keys are taken as its sources; --source-file names one", path)


def _pairs(path: Path, catalogue: Catalogue, own: Languages, wanted: Wanted) -> dict[str, Languages]:
    """A file with several languages is read in all that the run asks for."""
    languages = sorted({one.language for one in catalogue.messages} - {""})
    if not languages:
        return {"": stated(path, [completed(*own, wanted)], wanted)}
    if not (chosen := [language for language in languages if serves(language, wanted.target)]):
        raise OtherLanguagesError(path, f"has translations into {', '.join(languages)}, not {wanted.target}")
    chosen.sort(key=lambda language: language_code(language) != DEFAULT_PAIR.target)
    return {language: stated(path, [completed(own.source, language, wanted)], wanted) for language in chosen}


def _report_keys(path: Path, messages: Sequence[Message], sources: Sequence[Path], options: ReadOptions) -> None:
    unpaired = [one.name for one in messages if not one.original and one.text]
    if unpaired and sources and options.source_file and not any(one.original for one in messages):
        raise InputError(path, f"has no key in common with its source file, {sources[0]}")
    if unpaired:
        where = f" in {sources[0]}" if sources else ""
        _log.warning("%s: texts without a source%s are left alone: %s", path, where, _listed(unpaired))
    counts = Counter((one.key, one.language) for one in messages)
    if repeated := [one.name for one in messages if counts[one.key, one.language] > 1]:
        _log.warning("%s: repeats keys, and the app uses only one text of each: %s", path, _listed(repeated))


def _listed(names: Sequence[str]) -> str:
    distinct = list(dict.fromkeys(names))
    first = ", ".join(f"'{name[:_LONGEST_KEY]}'" for name in distinct[:_LISTED_KEYS])
    return first + (f" and {len(distinct) - _LISTED_KEYS:,} more" if len(distinct) > _LISTED_KEYS else "")
