"""Android's strings, plurals and string arrays. Their own escapes lie on top of XML's."""

import re
from collections.abc import Iterator

from redraft.core.segments import Protection
from redraft.core.spans import Change, Span
from redraft.core.stand_ins import CLOSING_TAG, OPENING_TAG, PLACEHOLDER
from redraft.formats.resources.escapes import UTF16_ESCAPE, Escapes, backslash_escape, from_utf16
from redraft.formats.resources.messages import Catalogue, Key, Message, Position, ResourceFile
from redraft.formats.xml.elements import Element
from redraft.formats.xml.inline import Inline, Tag
from redraft.formats.xml.parsing import XmlFile

_TOOLS_LOCALE = "http://schemas.android.com/tools locale"
# To another resource, or to an attribute of the theme.
_REFERENCE = re.compile(r"\s*[@?]")
_PIECE = re.compile(
    rf'(?P<code>{UTF16_ESCAPE})|\\(?P<escaped>.?)|(?P<quote>")|(?P<space>[ \t\r\n]+)|[^\\" \t\r\n]+', re.DOTALL
)
_CONTROLS = {"n": "\n", "t": "\t"}
_escape = backslash_escape({"\\": "\\", "'": "'", '"': '"', "\n": "n", "\t": "t"})


def read(resource: ResourceFile) -> Catalogue:
    file = XmlFile.of(resource.path, resource.data)
    entries = file.entries("string", "plurals", "string-array", "array", "item")
    messages = (_message(key, element, file.encoding) for entry in entries for key, element in _texts(entry))
    return Catalogue(list(filter(None, messages)), file.patched, file.root.get(_TOOLS_LOCALE))


def _texts(entry: Element) -> Iterator[tuple[Key, Element]]:
    name = "@".join(filter(None, (entry.get("name"), entry.get("product"))))
    items = entry.all("item")
    if entry.name == "plurals":
        yield from (((name, item.get("quantity")), item) for item in items)
    elif entry.name in ("string-array", "array"):
        yield from (((name, Position(number, len(items))), item) for number, item in enumerate(items))
    elif entry.name == "string" or entry.get("type") == "string":
        yield (name,), entry


def _message(key: Key, element: Element, encoding: str) -> Message | None:
    inline = Inline.of(element, list(_tags(element)))
    if _REFERENCE.match(inline.text):
        return None

    def write(text: str) -> Iterator[Change]:
        return inline.changes(_ESCAPES.rewritten(inline.text, text), encoding)

    protections = (Protection.UNTRANSLATABLE,) * (element.inherited("translatable") == "false")
    return Message(key, element.line, _ESCAPES.read(inline.text), write, inline.tags, protections)


def _tags(element: Element) -> Iterator[Tag]:
    """`<xliff:g>` holds what must not be translated. Other elements style their text."""
    for child in element.children:
        whole, content = child.whole, child.content
        if child.name == "g" or not content.length:
            yield Tag(whole, PLACEHOLDER)
        else:
            yield Tag(Span(whole.start, content.start), OPENING_TAG)
            yield from _tags(child)
            yield Tag(Span(content.end, whole.end), CLOSING_TAG)


def _pieces(written: str) -> Iterator[tuple[str, str]]:
    """Outside quotes, a run of white space is one space, or none at an edge. A reference has no text."""
    is_quoted = False
    for match in () if _REFERENCE.match(written) else _PIECE.finditer(written):
        meaning = match[0]
        if match["code"]:
            meaning = from_utf16(match[0])
        elif match.lastgroup == "escaped":
            meaning = _CONTROLS.get(match["escaped"], match["escaped"])
        elif match["quote"]:
            meaning, is_quoted = "", not is_quoted
        elif match["space"] and not is_quoted:
            meaning = "" if match.start() == 0 or match.end() == len(written) else " "
        yield meaning, match[0]


def _escape_whole(text: str) -> str:
    with_spaces = re.sub(r"\A | \Z|(?<= ) ", r"\\u0020", _escape(text))
    return re.sub(r"\A[@?]", r"\\\g<0>", with_spaces)


_ESCAPES = Escapes(_pieces, _escape, _escape_whole)
