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

# Whether each open annotation forbids translating, the innermost last. An `<sm>` goes by its id, others by offset.
OpenMarks = dict[str | int, bool]


def inline_of(element: Element | None, marks: OpenMarks | None = None, is_frozen: bool = False) -> Inline:
    """The content of a source or target, with a placeholder for each stretch that must not be translated.

    The innermost of the open `marks` decides, and `is_frozen` outside them all. They are kept up to date, since
    an `<sm>` may reach from one segment into the next.
    """
    if not element:
        return Inline("")
    marks = {} if marks is None else marks
    tags: list[Tag] = []
    start, end = element.content
    frozen = next(reversed(marks.values()), is_frozen)
    for tag, owner in _tags(element):
        key = (owner.get("startRef") or owner.get("id")) if owner.name in ("sm", "em") else owner.start
        if tag.stand_in == CLOSING_TAG:
            marks.pop(key, None)
        elif (owner.name == "sm" or tag.span != owner.whole) and (_is_protected(owner) or owner.get("translate")):
            marks[key] = _is_protected(owner)
        was_frozen, frozen = frozen, next(reversed(marks.values()), is_frozen)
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
        if child.name in _AROUND_TEXT and content.length and not is_deleted(child):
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
