"""The part of an example that is worth reading."""

import re
from typing import NamedTuple

from redraft.core.spans import Span
from redraft.core.stand_ins import PLACEHOLDER

_CONTEXT = 150
# The inline elements of XLIFF and TMX. Some hold the original's code, and all have attributes if they open.
_FILE_TAG = re.compile(
    r"<(bpt|ept|ph|it|ut)\b[^<>]*(?<!/)>[^<>]*</\1>"
    r"|<(?:g|x|bx|ex|ph|it|pc|sc|ec|sm|em|mrk|hi|bpt|ept) [^<>]*=[^<>]*>"
    r"|</(?:g|pc|mrk|hi)>"
)


class Excerpt(NamedTuple):
    """In `text` one character stands in for each of the `tags`. `span` is the term's."""

    text: str
    span: Span
    tags: list[str]

    @property
    def plain(self) -> str:
        return " ".join(self.text.replace(PLACEHOLDER, "").split())


def excerpt(text: str, span: Span) -> Excerpt:
    """The term with some words on either side."""
    parts = [text[: span.start], span.of(text), text[span.end :]]
    tags = [[match[0] for match in _FILE_TAG.finditer(part)] for part in parts]
    before, term, after = (_FILE_TAG.sub(PLACEHOLDER, part.replace(PLACEHOLDER, "")) for part in parts)
    before, after = _clipped(before[::-1])[::-1].lstrip(), _clipped(after).rstrip()
    hidden = len(tags[0]) - before.count(PLACEHOLDER)
    shown = [*tags[0][hidden:], *tags[1], *tags[2][: after.count(PLACEHOLDER)]]
    return Excerpt(before + term + after, Span(len(before), len(before) + len(term)), shown)


def _clipped(text: str) -> str:
    """Its start, up to the end of a word if it has spaces."""
    if len(text) <= _CONTEXT:
        return text
    start = text[:_CONTEXT]
    return f"{start[: max(start.rfind(' '), 0)] or start} …"
