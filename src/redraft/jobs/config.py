"""A project's settings: finding `redraft.toml` or `[tool.redraft]`, and reading it."""

import difflib
import os
import re
import tomllib
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from redraft.core.errors import InputError, RedraftError
from redraft.core.options import Scope
from redraft.core.protecting import compiled
from redraft.core.segments import Protection
from redraft.formats.files import TextFile
from redraft.formats.language_choice import known_language
from redraft.formats.limits import MEGABYTE
from redraft.jobs.places import folders_up_to_repository

_OWN_TABLE = re.compile(r"""^[\s\[]*tool\s*\.\s*["']?redraft(?![\w-])""", re.MULTILINE)
# A settings file comes with a clone, so it has no say in what is overwritten, or in where texts are sent.
_COMMAND_LINE_ONLY = ("output", "in-place", "report", "write-baseline", "gitlab", "cluster")
_OTHER_NAMES = {"paths": "files", "inputs": "files", "ignore": "exclude", "terms": "glossaries"}


class _Kind(NamedTuple):
    """What a key takes. `verify` raises for a text that is of no use."""

    described: str
    fits: Callable[[Any], bool]
    verify: Callable[[str], object] = str


def _is_name(value: object) -> bool:
    return isinstance(value, str) and bool(value.strip()) and "\0" not in value


def _text(example: str, verify: Callable[[str], object] = str) -> _Kind:
    return _Kind(f'text in quotes, such as "{example}"', _is_name, verify)


def _texts(example: str, verify: Callable[[str], object] = str) -> _Kind:
    return _Kind(
        f'a list such as ["{example}"]', lambda value: type(value) is list and all(map(_is_name, value)), verify
    )


def _one_of(*choices: str) -> _Kind:
    return _Kind(" or ".join(f'"{choice}"' for choice in choices), choices.__contains__)


def _any_of(*choices: str) -> _Kind:
    listed = " or ".join(f'"{choice}"' for choice in choices)
    return _Kind(f"a list of {listed}", lambda value: type(value) is list and all(map(choices.__contains__, value)))


_FLAG = _Kind("true or false, without quotes", lambda value: type(value) is bool)
_CHARACTERS = _Kind('text in quotes, such as ";"', lambda value: type(value) is str)

# From `source-file` on, each is the option of its name.
KEYS = {
    "files": _texts("locale/**/*.po"),
    "exclude": _texts("vendor/"),
    "glossaries": _texts("terms.tbx"),
    "source-file": _text("locales/en.json"),
    "source-lang": _text("en", known_language),
    "target-lang": _text("de", known_language),
    "domain": _text("medicine"),
    "protect": _texts("ACME-[0-9]+", compiled),
    "only-forbidden": _FLAG,
    "model": _text("models/ours"),
    "quick": _FLAG,
    "baseline": _text("redraft-baseline.json"),
    "fail-on": _one_of("any", "sure"),
    "scope": _one_of(*Scope),
    "min-confidence": _Kind("a number from 0 to 1", lambda value: type(value) in (int, float) and 0 <= value <= 1),
    "include": _any_of(Protection.LOCKED, Protection.APPROVED, Protection.UNTRANSLATABLE),
    "fuzzy": _FLAG,
    "strict": _FLAG,
    "encoding": _text("cp1250"),
    "delimiter": _CHARACTERS,
    "sheet": _text("Strings"),
    "columns": _text("A,B"),
    "glossary-columns": _text("A,B"),
    "synonym-separator": _CHARACTERS,
}


@dataclass(frozen=True)
class Config:
    """`values` has what the file says, by key. It `is_named` if the user gave its path."""

    path: Path
    values: Mapping[str, Any]
    is_named: bool = False

    @property
    def folder(self) -> Path:
        return self.path.parent

    def locate(self, written: str) -> Path:
        """A path from the file, as seen from the working directory."""
        path = self.folder / written
        return path if path.is_absolute() else Path(os.path.relpath(path))

    def paths(self, key: str) -> list[Path]:
        value = self.values.get(key, [])
        return list(map(self.locate, value if isinstance(value, list) else [value]))

    def fault(self, key: str, cause: object) -> InputError:
        return InputError(self.path, f"'{key}': {cause}")


def find_config() -> Config | None:
    """The nearest, from the working directory up to the root of its repository."""
    for folder in folders_up_to_repository():
        own, shared = (Path(os.path.relpath(folder / name)) for name in ("redraft.toml", "pyproject.toml"))
        if os.path.isfile(own):  # noqa: PTH113  (unlike Path's, this one takes a folder that may not be read)
            return _checked(Config(own, _table(own)))
        if _has_own_table(shared):
            return _checked(Config(shared, _table(shared)))
    return None


def read_config(path: Path) -> Config:
    if path.name == "pyproject.toml" and "redraft" not in _tools(_parsed(path)):
        raise InputError(path, "has no table [tool.redraft]")
    return _checked(Config(path, _table(path), is_named=True))


def _has_own_table(pyproject: Path) -> bool:
    """The faults of a pyproject.toml that holds nothing for redraft are not redraft's matter."""
    text = ""
    try:
        text = TextFile.read(pyproject, MEGABYTE).text
        return "redraft" in _tools(_parsed(pyproject))
    except InputError:
        return bool(_OWN_TABLE.search(text))


def _parsed(path: Path) -> dict[str, Any]:
    text = TextFile.read(path, MEGABYTE).text
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(path, f"not valid TOML: {error}") from error


def _tools(document: Mapping[str, Any]) -> Mapping[str, Any]:
    return tools if isinstance(tools := document.get("tool"), dict) else {}


def _table(path: Path) -> dict[str, Any]:
    document = _parsed(path)
    table = _tools(document).get("redraft", document)
    if not isinstance(table, dict):
        raise InputError(path, "'tool.redraft' must be a table; head it [tool.redraft]")
    if table is not document and (stray := next((key for key in document if key in KEYS), None)):
        raise InputError(path, f"'{stray}' stands above [tool.redraft]; move it below")
    return table


def _checked(config: Config) -> Config:
    for key, value in config.values.items():
        if key not in KEYS:
            raise InputError(config.path, _why_unknown(key, value))
        if not KEYS[key].fits(value):
            raise InputError(config.path, f"'{key}' must be {KEYS[key].described}")
        try:
            for item in value if isinstance(value, list) else [value]:
                KEYS[key].verify(item)
        except RedraftError as error:
            raise config.fault(key, error) from error
    if config.values.get("quick") and "model" in config.values:
        raise config.fault("quick", "a quick check uses no model; remove 'quick' or 'model'")
    return config


def _why_unknown(key: str, value: object) -> str:
    name = key.lower().replace("_", "-").lstrip("-")
    if name in _COMMAND_LINE_ONLY:
        return f"'{key}' is taken only from the command line; give --{name} there"
    if isinstance(value, dict):
        return f"the table '{key}' is unknown; remove its heading, since all commands share one list of keys"
    if close := difflib.get_close_matches(_OTHER_NAMES.get(name, name), KEYS, n=1):
        return f"the key '{key}' is unknown; did you mean '{close[0]}'?"
    return f"the key '{key}' is unknown; the keys are {', '.join(KEYS)}"
