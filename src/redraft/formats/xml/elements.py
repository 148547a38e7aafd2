"""XML elements that know their place in the file."""

import re
from collections.abc import Iterator

from redraft.core.spans import Change, Span
from redraft.formats.xml.text import decoded

XML_LANG = "http://www.w3.org/XML/1998/namespace lang"

_TAG = re.compile(rb"""<(?:[^>"']++|"[^"]*+"|'[^']*+')*+>""")
_ATTRIBUTE = re.compile(rb"""\s([^\s=]+)\s*=\s*(?:"([^"]*)"|'([^']*)')""")


class Element:
    """Offsets count bytes of the UTF-8 `data`. An attribute's key is its name, after its namespace and a space."""

    __slots__ = ("attributes", "children", "data", "end_tag", "line", "name", "namespace", "parent", "start")

    def __init__(
        self, data: bytes, key: str, attributes: dict[str, str], parent: "Element | None", start: int, line: int
    ) -> None:
        self.namespace, _, self.name = key.rpartition(" ")
        self.data, self.attributes, self.parent, self.start, self.line = data, attributes, parent, start, line
        self.children: list[Element] = []
        self.end_tag = start

    def get(self, key: str) -> str:
        return self.attributes.get(key, "").strip()

    def inherited(self, key: str) -> str:
        element = self
        while key not in element.attributes and element.parent:
            element = element.parent
        return element.get(key)

    def lineage(self) -> Iterator["Element"]:
        """The element and its ancestors, outward."""
        element: Element | None = self
        while element:
            yield element
            element = element.parent

    def all(self, name: str) -> list["Element"]:
        """The children of this name that share the element's namespace."""
        return [child for child in self.children if child.name == name and child.namespace == self.namespace]

    def first(self, name: str) -> "Element | None":
        return found[0] if (found := self.all(name)) else None

    def descendants(self) -> Iterator["Element"]:
        pending = self.children[::-1]
        while pending:
            yield (element := pending.pop())
            pending += element.children[::-1]

    @property
    def content(self) -> Span:
        start = self._end_of_tag(self.start)
        return Span(start, start if self._closes_itself(start) else self.end_tag)

    @property
    def whole(self) -> Span:
        end = self._end_of_tag(self.start)
        return Span(self.start, end if self._closes_itself(end) else self._end_of_tag(self.end_tag))

    def written(self, span: Span) -> str:
        return self.data[span.start : span.end].decode()

    @property
    def text(self) -> str:
        """All character data inside, without the tags."""
        return decoded(self.written(self.content))

    def setting(self, key: str, value: str) -> Change:
        """The change that gives an attribute a value. One that is absent must need no namespace declared."""
        end = self._end_of_tag(self.start)
        found = _ATTRIBUTE.finditer(self.data, self.start, end)
        places = [match for match in found if match[1].partition(b":")[0] != b"xmlns"]
        if key in self.attributes:
            match = places[list(self.attributes).index(key)]
            return Change(Span(*match.span(2 if match[2] is not None else 3)), value)
        last = self.start + len(self.data[self.start : end].rstrip(b"/> \t\r\n"))
        return Change(Span(last, last), f' {key}="{value}"')

    def _end_of_tag(self, start: int) -> int:
        match = _TAG.match(self.data, start)
        return match.end() if match else start

    def _closes_itself(self, end_of_start_tag: int) -> bool:
        return self.data[end_of_start_tag - 2] == ord("/")
