"""Which resource format a file is in, and the module that reads it."""

import re
from enum import Enum
from importlib import import_module
from pathlib import Path

from redraft.formats.resources.messages import Catalogue, ResourceFile


class Kind(Enum):
    """Each value is the name of a module, which is loaded only for a file of its kind."""

    JSON = "json_messages"
    ANDROID = "android"
    APPLE_STRINGS = "apple_strings"
    STRINGSDICT = "stringsdict"
    XCSTRINGS = "xcstrings"
    PROPERTIES = "properties"
    RESX = "resx"
    YAML = "rails_yaml"
    QT = "qt"

    def read(self, resource: ResourceFile) -> Catalogue:
        catalogue: Catalogue = import_module(f"{__package__}.{self.value}").read(resource)
        return catalogue


BY_SUFFIX = {
    ".json": Kind.JSON,
    ".jsonc": Kind.JSON,
    ".arb": Kind.JSON,
    ".xml": Kind.ANDROID,
    ".strings": Kind.APPLE_STRINGS,
    ".stringsdict": Kind.STRINGSDICT,
    ".xcstrings": Kind.XCSTRINGS,
    ".properties": Kind.PROPERTIES,
    ".resx": Kind.RESX,
    ".resw": Kind.RESX,
    ".yml": Kind.YAML,
    ".yaml": Kind.YAML,
    ".ts": Kind.QT,
}

_PROLOGUE = r"\s*+(?:<\?.*?\?>\s*|<!--.*?-->\s*|<!DOCTYPE[^>\[]*+(?:\[.*?\])?\s*>\s*)*+"
_ROOT = re.compile(rf"{_PROLOGUE}<(?P<name>[\w:.-]+)", re.DOTALL)
_BY_ROOT = {"resources": Kind.ANDROID, "TS": Kind.QT}


def kind_of(path: Path, start: str) -> Kind | None:
    """`start` is the first of the file's text. Other files end in .xml and .ts too, so those need their root."""
    kind = BY_SUFFIX.get(path.suffix.lower())
    if not (root := _ROOT.match(start)):
        is_cut_off = kind is Kind.QT and start.lstrip().startswith(("<?xml", "<!DOCTYPE"))
        return None if kind in (Kind.ANDROID, Kind.QT) and not is_cut_off else kind
    if root["name"] == "plist" and kind in (Kind.APPLE_STRINGS, Kind.STRINGSDICT):
        return Kind.STRINGSDICT
    if root["name"] == "root" and (kind is Kind.RESX or "<resheader" in start):
        return Kind.RESX
    return _BY_ROOT.get(root["name"])
