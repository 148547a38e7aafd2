"""Writing a YAML scalar in its own style. A plain one gets quotes if it needs them."""

import re
from collections.abc import Iterator
from contextlib import suppress

import yaml

from redraft.core.spans import Change, Span
from redraft.formats.files import TextFile
from redraft.formats.resources import escapes
from redraft.formats.resources.escapes import Escapes, pieces_by
from redraft.formats.resources.messages import UnwritableError
from redraft.formats.resources.yaml_tree import LOADER
from redraft.formats.splicing import respelled

# A scalar's marks include its anchor and its tag.
_PROPERTIES = re.compile(r"(?:[&!]\S*+(?:\s++|(?<=\s)#[^\r\n]*+)++)*+")
_BLOCK_HEADER = re.compile(r"[^\r\n]*+[ \t\r\n]*+")
_LINE_BREAKS = r"(?<![ \t])[ \t]*+(?:(?:\r\n?|\n)[ \t]*+)++|(?:(?:\r\n?|\n)[ \t]*+)++"
_ESCAPE = rf"\\(?:\r\n?|\n)[ \t]*+|{escapes.UTF16_ESCAPE}|\\x..|\\U.{{8}}|\\."
_WHITE_SPACE = re.compile(r"([ \t\r\n]+)")
_NAMED = {'"': '"', "\\": "\\", "\n": "n", "\t": "t", "\x85": "N", "\u2028": "L", "\u2029": "P"}


def _meaning(written: str) -> str:
    if written == "''":
        return "'"
    if written.startswith("\\"):
        return escapes.from_utf16(written) if written[1] == "u" else str(yaml.load(f'"{written}"', LOADER))
    # A line break is a space, and each further one is itself.
    return "\n" * (len(re.findall(r"\r\n?|\n", written)) - 1) or " "


# Some parsers refuse a tab in a plain scalar. Spelled like this it does not read back, and so gets its quotes.
_PLAIN = Escapes(pieces_by(_LINE_BREAKS, _meaning), lambda text: text.replace("\t", r"\t"))
_SINGLE_QUOTED = Escapes(pieces_by(f"''|{_LINE_BREAKS}", _meaning), lambda text: text.replace("'", "''"))
_DOUBLE_QUOTED_PIECES = pieces_by(f"{_ESCAPE}|{_LINE_BREAKS}", _meaning)


def scalar_changes(file: TextFile, event: yaml.ScalarEvent, is_in_flow: bool, text: str) -> list[Change]:
    assert event.start_mark
    assert event.end_mark
    properties = _PROPERTIES.match(file.text, event.start_mark.index)
    span = Span(properties.end() if properties else event.start_mark.index, event.end_mark.index)
    if event.style in ("|", ">"):
        return [_in_block(file, span, event.value, text)]
    for written in _spellings(file, event.style or "", span.of(file.text), text):
        if _fits(file, written) and _reads_as(written, is_in_flow) == text:
            return [Change(span, written)]
    raise UnwritableError("YAML cannot spell the edited text")


def _spellings(file: TextFile, quote: str, old: str, text: str) -> Iterator[str]:
    """The least change first."""
    escape = escapes.backslash_escape(_NAMED, escapes.habitual_encoding(file), escapes.habitual_code(file))
    double_quoted = Escapes(_DOUBLE_QUOTED_PIECES, escape)
    own = {"": _PLAIN, "'": _SINGLE_QUOTED, '"': double_quoted}[quote]
    with suppress(UnwritableError):
        yield quote + (inside := own.rewritten(old[1:-1] if quote else old, text)) + quote
        if not quote:
            yield '"' + re.sub(r'["\\]', r"\\\g<0>", inside) + '"'
    yield f'"{escape(text)}"'


def _reads_as(written: str, is_in_flow: bool) -> object:
    with suppress(yaml.YAMLError, ValueError, RecursionError):
        match yaml.load(f"[{written}]" if is_in_flow else f"- {written}", LOADER):
            # To Ruby, a word after a colon is a symbol.
            case [value] if not written.startswith(":"):
                return value
    return None


def _fits(file: TextFile, written: str) -> bool:
    return written.encode(file.encoding, "ignore").decode(file.encoding) == written


def _in_block(file: TextFile, span: Span, old: str, text: str) -> Change:
    """A block has the words of its value, with other white space between them. Its lines stay as they are."""
    header = _BLOCK_HEADER.match(file.text, span.start)
    start = header.end() if header else span.start
    written = file.text[start : span.end].rstrip(" \t\r\n")
    old_parts, written_parts = _WHITE_SPACE.split(old.strip(" \t\r\n")), _WHITE_SPACE.split(written)
    if old_parts[::2] != written_parts[::2] or _breaks(old) != _breaks(text) or not _fits(file, text):
        raise UnwritableError("the edit does not fit into the lines of its YAML block")
    spellings = escapes.spellings(zip(old_parts, written_parts, strict=True))
    new = respelled(spellings, text.strip(" \t\r\n"), str)
    return Change(Span(start, start + len(written)), new)


def _breaks(text: str) -> list[str]:
    """All white space but single spaces between words."""
    return re.findall(r"\A\s+|\s+\Z|\s{2,}|[\n\r\t]", text)
