"""Formats that redraft does not read: what each is called, and what to export instead."""

from pathlib import Path

from redraft.core.errors import InputError
from redraft.formats.files import peek
from redraft.formats.recognition import is_xliff_tmx_or_po
from redraft.formats.resources.kinds import kind_of

_FROM_TOOL = "export XLIFF from your translation tool"
_FROM_DOCUMENT = f"it holds one language only, so {_FROM_TOOL}"
_TO_JSON = f"export its texts as JSON, or {_FROM_TOOL}"

_FORMATS = {
    ".md .markdown .mdx": ("Markdown", f"{_FROM_DOCUMENT}, or PO with po4a"),
    ".rst": ("reStructuredText", f"{_FROM_DOCUMENT}, or PO with Sphinx"),
    ".adoc .asciidoc": ("AsciiDoc", f"{_FROM_DOCUMENT}, or PO with po4a"),
    ".html .htm .xhtml": ("HTML", _FROM_DOCUMENT),
    ".dita .ditamap": ("DITA", _FROM_DOCUMENT),
    ".docx .docm .dotx": ("a Word document (DOCX)", _FROM_DOCUMENT),
    ".doc .rtf": ("a Word document", _FROM_DOCUMENT),
    ".pptx .ppt": ("a PowerPoint presentation", _FROM_DOCUMENT),
    ".odt .odp": ("an OpenDocument file", _FROM_DOCUMENT),
    ".ods": ("an OpenDocument spreadsheet", "save it as XLSX"),
    ".pdf": ("PDF", _FROM_DOCUMENT),
    ".idml .indd": ("an InDesign document", _FROM_DOCUMENT),
    ".srt .vtt": ("a subtitle file", _FROM_DOCUMENT),
    ".ftl": ("Fluent", f"{_FROM_TOOL}, or PO"),
    ".js .mjs .cjs .jsx": ("JavaScript", _TO_JSON),
    ".ts .tsx": ("TypeScript", _TO_JSON),
    ".php": ("PHP", _TO_JSON),
    ".json5": ("JSON5", _TO_JSON),
    ".toml": ("TOML", _TO_JSON),
    ".ini": ("an INI file", _TO_JSON),
    ".storyboard .xib": (
        "an Interface Builder file",
        "give its .strings or .xcstrings file, or export XLIFF from Xcode",
    ),
    ".mo .gmo": ("a compiled gettext catalogue", "give its PO file, which `msgunfmt` can export"),
    ".qm": ("a compiled Qt catalogue", "give its .ts file, which `lconvert` can export"),
    ".sdlppx .sdlrpx .mqxlz .zip": ("an archive", "unpack it, and give the XLIFF or other files in it"),
    ".sdltm": ("a Trados memory", "export it as TMX"),
}
_BY_SUFFIX = {suffix: described for suffixes, described in _FORMATS.items() for suffix in suffixes.split()}


def refuse_unread_format(path: Path, data: bytes) -> None:
    """By its suffix, unless its content is in a format that is read."""
    if data.startswith(b"bplist0"):
        raise _refusal(path, "a binary property list", "give the project's own file, or export XLIFF from Xcode")
    if not (described := _BY_SUFFIX.get(path.suffix.lower())):
        return
    is_workbook = data.startswith(b"PK") and b"xl/workbook" in data and path.suffix.lower() == ".zip"
    if not (is_workbook or is_xliff_tmx_or_po(peek(data)) or kind_of(path, peek(data))):
        raise _refusal(path, *described)


def _refusal(path: Path, name: str, advice: str) -> InputError:
    return InputError(path, f"is {name}, which redraft does not read; {advice}")
