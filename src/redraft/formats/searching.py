"""Finding the translations in a folder, and passing over the rest of a project."""

import os
from collections.abc import Container
from itertools import islice
from pathlib import Path

from redraft.core.errors import InputError
from redraft.formats import limits
from redraft.formats import recognition as known
from redraft.formats.files import peek, read_bytes
from redraft.formats.language_choice import ANY_PAIR, OtherLanguagesError, Wanted
from redraft.formats.options import NO_OPTIONS, ReadOptions
from redraft.formats.resources.finding import is_to_be_read, is_translation
from redraft.formats.tables import delimited
from redraft.formats.tables.columns import BILINGUAL, HEAD, find_header
from redraft.formats.tables.workbook import Workbook

_BUILD_FILES = frozenset(
    "package.json pom.xml build.gradle build.gradle.kts settings.gradle settings.gradle.kts pubspec.yaml Gemfile "
    "Cargo.toml go.mod pyproject.toml setup.py CMakeLists.txt composer.json Package.swift Podfile".split()
)
_DEPENDENCIES = frozenset("node_modules bower_components site-packages __pycache__ Pods Carthage DerivedData".split())
_BUNDLES = (".app", ".framework", ".xcframework", ".xcarchive")
# Outside a project, these may hold anything.
_BUILT = frozenset("build _build dist out bin obj vendor third_party venv coverage tmp".split())
_BUILT_PREFIXES = ("build-", "cmake-build-")


def bilingual_files(
    folder: Path, excluded: Container[str] = (), wanted: Wanted = ANY_PAIR, options: ReadOptions = NO_OPTIONS
) -> list[Path]:
    """The files to work on in a folder and below it, but for those whose real paths are `excluded`.

    A folder with a build file or with resource files is a project, where most tables and records are other data.
    """
    built: list[Path] = []
    files = _files(folder, excluded, built)
    resources = {path for path in files if is_translation(path, wanted, options)}
    is_project = bool(resources) or any(path.name in _BUILD_FILES for path in files)
    if not is_project:
        more = [path for inner in built for path in _files(inner, excluded, None)]
        resources = {path for path in more if is_translation(path, wanted, options)}
        files += more

    found = (path for path in files if path in resources or _is_bilingual(path, is_project, wanted, options))
    return [
        path
        for path in sorted(found)
        if os.path.realpath(path) not in excluded and (path not in resources or is_to_be_read(path, wanted, options))
    ]


def _files(folder: Path, excluded: Container[str], built: list[Path] | None) -> list[Path]:
    """Folders that look like a build's are put into `built`, if that is given, and not searched."""
    files, pending = [], [folder]
    while pending:
        current = pending.pop()
        try:
            entries = list(os.scandir(current))
        except OSError:
            files.append(current)  # opening it reports the fault, and the run goes on
            continue
        # Office marks an open file with a "~$" twin.
        for entry in (entry for entry in entries if not entry.name.startswith((".", "~$"))):
            path = current / entry.name
            if not entry.is_dir(follow_symlinks=False):
                files += [path] * _is_file(entry)
            elif entry.name in _DEPENDENCIES or entry.name.endswith(_BUNDLES) or os.path.realpath(path) in excluded:
                continue
            elif built is not None and _looks_built(path):
                built.append(path)
            else:
                pending.append(path)
    return files


def _looks_built(folder: Path) -> bool:
    """Translators have a folder "target" too."""
    if folder.name == "target":
        return any(folder.with_name(name).exists() for name in _BUILD_FILES) or (folder / "classes").exists()
    return folder.name in _BUILT or folder.name.startswith(_BUILT_PREFIXES)


def _is_file(entry: os.DirEntry[str]) -> bool:
    try:
        return entry.is_file()
    except OSError:  # a link that leads in a circle
        return False


def _is_bilingual(path: Path, is_in_project: bool, wanted: Wanted, options: ReadOptions) -> bool:
    suffix = path.suffix.lower()
    if suffix in (*known.XLIFF_AND_TMX, ".po"):
        return True
    if suffix in (*known.TABLES, *known.WORKBOOKS):
        return not is_in_project or _has_header(path, wanted, options)
    # A project has too many files to look into each.
    if is_in_project and suffix not in (".xml", *known.JSON_LINES):
        return False
    try:
        start = peek(known.head_of(path))
    except InputError:
        return True  # so that the fault is reported
    if suffix in known.JSON_LINES:
        return not is_in_project or ('"source"' in start and '"draft"' in start)
    # Templates and editors' backups are not translations.
    return known.is_xliff_tmx_or_po(start) and not path.name.endswith((".pot", "~", ".bak"))


def _has_header(path: Path, wanted: Wanted, options: ReadOptions) -> bool:
    """Whether a table names a column of sources and one of translations."""
    try:
        if path.suffix.lower() in known.WORKBOOKS:
            workbook = Workbook(path, read_bytes(path, limits.FILE_SIZE))
            heads = (list(islice(workbook.rows(sheet), HEAD)) for sheet in workbook.sheets)
            return any(find_header(path, head, BILINGUAL, wanted, options.columns) for head in heads)
        rows = delimited.rows(*delimited.decode(path, _first_lines(path), wanted, options))
        return any(find_header(path, [row], BILINGUAL, wanted, options.columns) for row in islice(rows, HEAD))
    except OtherLanguagesError:
        return True
    except InputError:
        return False


def _first_lines(path: Path) -> bytes:
    """As few as may hold a header, so that a fault further down is reported and does not hide the table."""
    start = known.head_of(path)
    return start if b"\0" in start[:100] else b"".join(start.splitlines(keepends=True)[:HEAD])
