"""Parsing XML with expat, one entry at a time, within limits and without ever reading another file."""

import re
from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NoReturn
from xml.parsers import expat

from redraft.core.errors import InputError
from redraft.core.spans import Change
from redraft.formats import limits
from redraft.formats.files import TextFile, encoding_of, peek
from redraft.formats.splicing import spliced
from redraft.formats.xml.elements import Element

_DECLARED = re.compile(r"""<\?xml[^>]*?encoding\s*=\s*["']([^"']+)""")
# Trados writes Word's soft hyphens and line breaks like this, though XML 1.0 forbids it.
_CONTROL_REFERENCE = re.compile(rb"&#(?:x0*(?:[1-8BCEFbcef]|1[0-9A-Fa-f])|0*(?:[1-8]|1[124-9]|2[0-9]|3[01]));")
_CHUNK = limits.MEGABYTE // 4


@dataclass(frozen=True)
class XmlFile:
    """`data` is UTF-8, whatever the `encoding` of the file."""

    path: Path
    data: bytes
    encoding: str = "utf-8"
    bom: bytes = b""

    @classmethod
    def of(cls, path: Path, data: bytes) -> "XmlFile":
        declared = _DECLARED.match(peek(data))
        file = TextFile.of(path, data, encoding_of(path, data, declared=declared[1] if declared else "utf-8"))
        is_plain = file.encoding == "utf-8" and not file.bom
        return cls(path, data if is_plain else file.text.encode(), file.encoding, file.bom)

    @cached_property
    def parseable(self) -> bytes:
        """The data with spaces for what expat would refuse, at the same offsets."""
        return _CONTROL_REFERENCE.sub(lambda match: b" " * len(match[0]), self.data)

    @cached_property
    def root(self) -> Element:
        """The root element, without its children."""
        parser = _Parser(self, ())
        return next(root for _ in parser.chunks() if (root := parser.root))

    def entries(self, *names: str) -> Iterator[Element]:
        """The outermost elements of these names, each with its descendants. Its ancestors have no children."""
        parser = _Parser(self, names)
        for finished in parser.chunks():
            yield from finished

    def patched(self, changes: Iterable[Change]) -> bytes:
        """The file in its own encoding, with changes at byte offsets."""
        return self.bom + spliced_bytes(self.data, changes).encode(self.encoding)


def spliced_bytes(data: bytes, changes: Iterable[Change]) -> str:
    # Latin-1 has one character for each byte, so the offsets hold.
    bytewise = (Change(span, text.encode().decode("latin-1")) for span, text in changes)
    return spliced(data.decode("latin-1"), bytewise).encode("latin-1").decode()


class _Parser:
    def __init__(self, file: XmlFile, names: Container[str]) -> None:
        self._file, self._names = file, names
        self.root: Element | None = None
        self._open: list[Element] = []
        self._entry: Element | None = None
        self._entry_size = 0
        self._finished: list[Element] = []
        self._expat = expat.ParserCreate("utf-8", " ")
        self._expat.specified_attributes = True
        self._expat.StartElementHandler = self._start
        self._expat.EndElementHandler = self._end
        self._expat.EntityDeclHandler = self._refuse_entity

    def chunks(self) -> Iterator[list[Element]]:
        """The entries that each stretch of the file completes."""
        data = self._file.parseable
        for start in range(0, len(data) + 1, _CHUNK):
            try:
                self._expat.Parse(data[start : start + _CHUNK], start + _CHUNK > len(data))
            except expat.ExpatError as error:
                cause = expat.ErrorString(error.code)
                ends_in_tag = self._open and start + _CHUNK > len(data) and not data.rstrip().endswith(b">")
                if ends_in_tag or cause == expat.errors.XML_ERROR_NO_ELEMENTS:
                    cause += "; the file may be cut off"
                self._fail(f"is not well-formed XML at column {error.offset + 1}: {cause}")
            if start - self._expat.CurrentByteIndex > limits.XML_TAG_SIZE:
                self._fail(f"has a tag or comment beyond the limit of {limits.XML_TAG_SIZE // limits.MEGABYTE} MB")
            finished, self._finished = self._finished, []
            yield finished

    def _start(self, key: str, attributes: dict[str, str]) -> None:
        parent = self._open[-1] if self._open else None
        start, line = self._expat.CurrentByteIndex, self._expat.CurrentLineNumber
        element = Element(self._file.data, key, attributes, parent, start, line)
        self._open.append(element)
        if len(self._open) > limits.XML_DEPTH:
            self._fail(f"has elements nested beyond the limit of {limits.XML_DEPTH} levels")
        if not parent:
            self.root = element
        if parent and self._entry:
            parent.children.append(element)
            self._entry_size += 1
            if self._entry_size > limits.XML_ELEMENTS_IN_ENTRY:
                self._fail(f"has a <{self._entry.name}> beyond the limit of {limits.XML_ELEMENTS_IN_ENTRY:,} elements")
        elif element.name in self._names:
            self._entry, self._entry_size = element, 0

    def _end(self, _key: str) -> None:
        element = self._open.pop()
        element.end_tag = self._expat.CurrentByteIndex
        if element is self._entry:
            self._finished.append(element)
            self._entry = None

    def _refuse_entity(self, name: str, *_: object) -> None:
        self._fail(f"declares the entity '{name}'; for safety, entities are neither expanded nor fetched")

    def _fail(self, cause: str) -> NoReturn:
        raise InputError(self._file.path, cause, self._expat.CurrentLineNumber)
