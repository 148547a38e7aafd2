"""Telling an app's translations from its other JSON, YAML and XML, without parsing them."""

import logging
import re
from contextlib import suppress
from pathlib import Path

from redraft.core.errors import InputError
from redraft.core.language_tags import language_code
from redraft.formats import limits
from redraft.formats.files import peek, read_bytes
from redraft.formats.language_choice import Wanted
from redraft.formats.options import ReadOptions
from redraft.formats.recognition import head_of, is_resource_file
from redraft.formats.resources.conventions import Naming, is_about_localisation, naming_of, serves, source_language_of
from redraft.formats.resources.kinds import BY_SUFFIX, Kind, kind_of
from redraft.formats.resources.messages import ResourceFile

_QT_LANGUAGE = re.compile(r"""<TS\b[^>]*?\slanguage\s*=\s*["']([^"']+)""")
_ANDROID_TEXT = re.compile(r"<(?:string|plurals)\b")

_log = logging.getLogger(__name__)


def source_files(path: Path, wanted: Wanted, options: ReadOptions) -> tuple[Path, ...]:
    """What is read beside a file, if it is a resource file."""
    if BY_SUFFIX.get(path.suffix.lower()) in (None, Kind.XCSTRINGS, Kind.QT):
        return ()
    with suppress(InputError):  # opening it reports the fault
        if path.is_file() and not is_resource_file(path):
            return ()
    if options.source_file:
        return (options.source_file,)
    return naming_of(path, source_language_of(wanted, options)).sources


def is_in_source_language(path: Path, wanted: Wanted, options: ReadOptions) -> bool:
    """By its name alone."""
    source = source_language_of(wanted, options)
    naming = naming_of(path, source) if path.suffix.lower() in BY_SUFFIX else Naming()
    return naming.is_certain and language_code(naming.language) == language_code(source) != language_code(
        wanted.target or ""
    )


def is_translation(path: Path, wanted: Wanted, options: ReadOptions) -> bool:
    """Whether it is a resource file in another language than the source's."""
    kind = BY_SUFFIX.get(path.suffix.lower())
    if kind in (None, Kind.XCSTRINGS):
        return bool(kind)
    source = source_language_of(wanted, options)
    try:
        language = _language(path, source)
        if not language or language_code(language) == language_code(source):
            return False
        if kind is not Kind.QT and not (naming_of(path, source).sources or is_about_localisation(path)):
            return bool(options.source_file) and naming_of(path, source).is_certain
        head = head_of(path)
    except InputError:
        return True  # so that the fault is reported
    if kind is Kind.ANDROID:
        is_other = kind_of(path, peek(head)) is not kind or not _ANDROID_TEXT.search(peek(head))
        return path.name == "strings.xml" or not is_other
    return not head.startswith(b"bplist") and is_resource_file(path)


def is_to_be_read(path: Path, wanted: Wanted, options: ReadOptions) -> bool:
    """Whether a translation is in the run's language, and has a source. If it lacks only that, there is a warning."""
    kind, source = BY_SUFFIX[path.suffix.lower()], source_language_of(wanted, options)
    try:
        if kind is Kind.XCSTRINGS:
            return True
        if not serves(_language(path, source), wanted.target):
            return False
        if options.source_file and kind is not Kind.QT:
            return _may_translate(path, options.source_file, source)
        if kind is Kind.QT:
            return True
        if sources := naming_of(path, source).sources:
            # A language that nobody has translated yet may be a link to the source.
            return not any(map(path.samefile, sources))
        data = read_bytes(path, limits.RESOURCE_SIZE)
        messages = kind.read(ResourceFile(path, data, wanted, options.encoding)).messages
    except InputError:
        return True  # so that the fault is reported
    if messages and not any(message.original for message in messages):
        _log.warning("%s: is passed over, since it has no source file in %s; --source-file names one", path, source)
        return False
    return bool(messages)


def _language(path: Path, source: str) -> str:
    if BY_SUFFIX[path.suffix.lower()] is not Kind.QT:
        return naming_of(path, source).language
    start = peek(head_of(path))
    if kind_of(path, start) is not Kind.QT:
        return ""
    return stated[1] if (stated := _QT_LANGUAGE.search(start)) else naming_of(path, source).language


def _may_translate(path: Path, source_file: Path, language: str) -> bool:
    """`de/common.json` does not translate `en/menu.json`, though they may share keys."""
    own = naming_of(path, language).sources
    is_another_s = own and not any(source_file.exists() and one.samefile(source_file) for one in own)
    return path.suffix.lower() == source_file.suffix.lower() and not is_another_s
