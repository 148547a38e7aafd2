"""Java's .properties files, as `java.util.Properties` reads them."""

import re
from collections.abc import Iterator

from redraft.core.errors import InputError
from redraft.core.spans import Span
from redraft.formats.files import TextFile
from redraft.formats.resources import escapes
from redraft.formats.resources.message_format import doubles_apostrophes, with_doubled_apostrophes
from redraft.formats.resources.messages import Catalogue, LineNumbers, Message, ResourceFile

_CONTINUED = r"\\(?:\r\n?|\n|\Z)[ \t\f]*+"
_GAP = rf"(?:[ \t\f]|{_CONTINUED})*+"
_LINE = re.compile(
    rf"""{_GAP} (?: [#!][^\r\n]*+
    | (?P<key>(?:[^\\ \t\f\r\n=:]++|{_CONTINUED}|\\.)*+) {_GAP} [=:]? {_GAP}
      (?P<value>(?:[^\\\r\n]++|{_CONTINUED}|\\.)*+) )""",
    re.VERBOSE | re.DOTALL,
)
_ARGUMENT = re.compile(r"(?<![{$#%])\{\d+\s*[,}]")
_CONTROLS = {"t": "\t", "n": "\n", "r": "\r", "f": "\f"}
_NAMED = {character: name for name, character in _CONTROLS.items()} | {"\\": "\\"}


def _meaning(written: str) -> str:
    if written.startswith(r"\u"):
        if len(written) == 2:
            raise ValueError(r"has a \u without four hexadecimal digits; write a backslash as \\")
        return escapes.from_utf16(written)
    is_escape = written.startswith("\\") and written[1:2] not in "\r\n"
    return _CONTROLS.get(written[1], written[1]) if is_escape else ""


_PIECES = escapes.pieces_by(rf"\A[ \t\f]+|{_CONTINUED}|{escapes.UTF16_ESCAPE}|\\.", _meaning)


def read(resource: ResourceFile) -> Catalogue:
    # Java takes a file that is not UTF-8 for Latin-1, whatever its language.
    file = resource._replace(encoding=resource.encoding or "latin-1").decoded()
    messages = list(_messages(file))
    # Most programs use MessageFormat only for a message with arguments, but some for all.
    formats_all = doubles_apostrophes([one for one in messages if not _ARGUMENT.search(one.text)])
    formatted = (
        with_doubled_apostrophes(one) if formats_all or _ARGUMENT.search(one.text) or "''" in one.text else one
        for one in messages
    )
    return Catalogue(list(formatted), file.patched)


def _messages(file: TextFile) -> Iterator[Message]:
    # Nothing says whether ASCII will be read as UTF-8 or as Latin-1, and an escape is right in both.
    encoding = "ascii" if file.text.isascii() else file.encoding
    escape = escapes.backslash_escape(_NAMED, encoding, escapes.habitual_code(file))
    spelling = escapes.Escapes(_PIECES, escape, lambda text: re.sub(r"\A ", r"\\ ", escape(text)))
    lines = LineNumbers(file.text)
    for match in _LINE.finditer(file.text):
        if match["key"]:
            line = lines.at(match.start("key"))
            try:
                key, text = spelling.read(match["key"]), spelling.read(match["value"])
            except ValueError as error:
                raise InputError(file.path, str(error), line) from error
            yield Message((key,), line, text, spelling.writing(file.text, Span(*match.span("value"))))
