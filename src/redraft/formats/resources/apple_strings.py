"""Apple's .strings files."""

import re
from collections.abc import Iterator
from dataclasses import replace

from redraft.core.errors import InputError
from redraft.core.spans import Change, Span
from redraft.formats.files import TextFile
from redraft.formats.resources.escapes import UTF16_ESCAPE, Escapes, backslash_escape, from_utf16, pieces_by
from redraft.formats.resources.messages import Catalogue, LineNumbers, Message, ResourceFile, with_keys_as_sources

_GAP = r"(?:\s++|//[^\r\n]*+|/\*.*?\*/)*+"
_STRING = r"""(?:"(?:[^"\\]++|\\.)*+"|'(?:[^'\\]++|\\.)*+'|[\w$/:.-]++)"""
_BETWEEN = re.compile(_GAP, re.DOTALL)
_ENTRY = re.compile(rf"(?P<key>{_STRING}){_GAP}(?:={_GAP}(?P<value>{_STRING}){_GAP})?;", re.DOTALL)
# Xcode puts a storyboard's text into the comment above its translation.
_STORYBOARD_TEXT = re.compile(rf'/\* Class = "\w+"; [^=\n]+ = (?P<text>{_STRING}); ObjectID = ', re.DOTALL)
_CONTROLS = {"a": "\a", "b": "\b", "f": "\f", "n": "\n", "r": "\r", "t": "\t", "v": "\v"}
_NAMED = {"\\": "\\", "\n": "n", "\r": "r", "\t": "t"}


def _meaning(escape: str) -> str:
    if escape[1] == "U" and len(escape) > 2:
        return from_utf16(escape) if len(escape) > 5 else chr(int(escape[2:], 16))
    return chr(int(escape[1:], 8)) if escape[1] in "01234567" else _CONTROLS.get(escape[1], escape[1])


# Foundation knows only the capital U.
_PIECES = pieces_by(UTF16_ESCAPE.replace("u", "U") + r"|\\U[0-9a-fA-F]{1,3}|\\[0-7]{1,3}|\\.", _meaning)


def read(resource: ResourceFile) -> Catalogue:
    file = resource.decoded()
    return Catalogue(with_keys_as_sources(list(_messages(file))), file.patched)


def _messages(file: TextFile) -> Iterator[Message]:
    lines, done = LineNumbers(file.text), 0
    while (gap := _BETWEEN.match(file.text, done)) and gap.end() < len(file.text):
        if not (entry := _ENTRY.match(file.text, gap.end())):
            cause = 'is not of the form "key" = "text"; a quote, a semicolon or the end of a comment may be missing'
            raise InputError(file.path, cause, lines.at(gap.end()))
        done = entry.end()
        if entry["value"]:
            message = _message(file, entry, lines.at(entry.start("value")))
            comment = _STORYBOARD_TEXT.search(gap[0])
            yield replace(message, original=comment and Message(message.key, message.line, _text(comment["text"])))


def _message(file: TextFile, entry: re.Match[str], line: int) -> Message:
    def write(text: str) -> list[Change]:
        quote = "'" if entry["value"].startswith("'") else '"'
        escapes = Escapes(_PIECES, backslash_escape(_NAMED | {quote: quote}, file.encoding, r"\U{:04X}"))
        return [Change(Span(*entry.span("value")), quote + escapes.rewritten(_inside(entry["value"]), text) + quote)]

    return Message((_text(entry["key"]),), line, _text(entry["value"]), write)


def _inside(string: str) -> str:
    return string[1:-1] if string[0] in "\"'" else string


def _text(string: str) -> str:
    return "".join(meaning for meaning, _ in _PIECES(_inside(string)))
