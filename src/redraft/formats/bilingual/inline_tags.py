"""What the inline elements of XLIFF and TMX mean for editing."""

import re
from collections.abc import Iterator

from redraft.core.spans import Span
from redraft.core.stand_ins import CLOSING_TAG, OPENING_TAG, PLACEHOLDER
from redraft.formats.bilingual.vendors import is_deleted
from redraft.formats.xml.elements import Element
from redraft.formats.xml.inline import Inline, Tag

_AROUND_TEXT = frozenset(["g", "pc", "mrk", "hi"])
_OPENING = frozenset(["bpt", "bx", "sc", "sm"])
_CLOSING = frozenset(["ept", "ex", "ec", "em"])
# Some tools write each half of an HTML element as a placeholder. Grammar must reach across those.
_FORMATTING = re.compile(r"<(/?)(?:a|b|big|em|font|i|mark|s|small|span|strong|sub|sup|u)(?:\s[^<>]*)?(?<!/)>", re.I)


def inline_of(element: Element | None, frozen: set[str] | None = None) -> Inline:
    """The content of a source or target.

    `frozen` holds the ids of the open `<sm translate="no">` marks, which may reach from one segment into the next.
    """
    if not element:
        return Inline("")
    if not (element.children or frozen):
        return Inline.of(element, ())
    frozen = set() if frozen is None else frozen
    tags: list[Tag] = []
    start, end = element.content
    for tag, owner in _tags(element):
        was_frozen = bool(frozen)
        if owner.name == "sm" and owner.get("translate") == "no":
            frozen.add(owner.get("id"))
        elif owner.name == "em":
            frozen.discard(owner.get("startRef"))
        if was_frozen and not frozen:
            tags.append(Tag(Span(start, tag.span.end), PLACEHOLDER))
        elif frozen and not was_frozen:
            start = tag.span.start
        elif not frozen:
            tags.append(tag)
    return Inline.of(element, [*tags, Tag(Span(start, end), PLACEHOLDER)] if frozen else tags)


def _tags(element: Element) -> Iterator[tuple[Tag, Element]]:
    for child in element.children:
        whole, content = child.whole, child.content
        if child.name in _AROUND_TEXT and content.length and not (_is_protected(child) or is_deleted(child)):
            yield Tag(Span(whole.start, content.start), OPENING_TAG), child
            yield from _tags(child)
            yield Tag(Span(content.end, whole.end), CLOSING_TAG), child
        else:
            yield Tag(whole, _stand_in(child)), child


def _is_protected(element: Element) -> bool:
    return element.get("mtype") == "protected" or element.get("translate") == "no"


def _stand_in(element: Element) -> str:
    """The stand-in for an element as a whole. One that the reader never sees counts as an opening tag."""
    if element.name in _CLOSING or element.get("pos") in ("close", "end"):
        return CLOSING_TAG
    if element.name in _OPENING or element.get("pos") in ("open", "begin"):
        return OPENING_TAG
    if element.name in _AROUND_TEXT:
        return PLACEHOLDER if _is_protected(element) or element.name in ("g", "pc") else OPENING_TAG
    if native := _FORMATTING.fullmatch(element.get("equiv-text") or element.get("disp") or element.text):
        return CLOSING_TAG if native[1] else OPENING_TAG
    return PLACEHOLDER
