"""XML content as text to edit, with one character in the place of each tag, and the way back."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from redraft.core.spans import Change, Span
from redraft.core.stand_ins import CLOSING_TAG, OPENING_TAG, PLACEHOLDER
from redraft.formats.splicing import STAND_IN, respelled
from redraft.formats.xml import text as xml_text
from redraft.formats.xml.elements import Element

_STAND_IN_REFERENCES = rb"&#x0*(?i:fffc|fdd0|fdd1);|&#0*(?:65532|64976|64977);"
_STAND_INS = b"|".join([*(one.encode() for one in (OPENING_TAG, CLOSING_TAG, PLACEHOLDER)), _STAND_IN_REFERENCES])
# A stand-in that the text happens to contain is hidden like a tag, so that the two cannot be confused.
_BREAK = re.compile(rb"<(?:(?P<cdata>!\[CDATA\[)|(?P<remark>!--.*?-->|\?.*?\?>))|" + _STAND_INS, re.DOTALL)
_BREAK_IN_CDATA = re.compile(rb"(?P<cdata>\]\]>)|" + _STAND_INS)


class Style(NamedTuple):
    """How a stretch of text is written, and what becomes of "]]>" in it."""

    escapes: re.Pattern[str]
    escape: Callable[[str, str], str]
    cdata_end: str = "]]&gt;"


TEXT = Style(xml_text.IN_TEXT, xml_text.escaped)
OFFICE_TEXT = Style(xml_text.IN_OFFICE_TEXT, xml_text.office_escaped)
_CDATA = Style(xml_text.IN_CDATA, xml_text.escaped_in_cdata, "]]]]><![CDATA[>")


class Tag(NamedTuple):
    """Bytes that an edit must leave. One that is not `shown` means nothing to a reader."""

    span: Span
    stand_in: str
    shown: bool = True


class _Run(NamedTuple):
    span: Span
    style: Style


@dataclass(frozen=True, slots=True)
class Inline:
    """Runs of text, with a tag between each two."""

    text: str
    tags: tuple[str, ...] = ()
    _data: bytes = b""
    _runs: tuple[_Run, ...] = ()

    @classmethod
    def of(cls, element: Element, tags: Sequence[Tag], style: Style = TEXT, span: Span | None = None) -> "Inline":
        """The element's content, or a span of it, given the tags in it in order."""
        start, end = span = span or element.content
        written = element.written(span)
        # Most content is text alone.
        if not tags and "<" not in written and not STAND_IN.search(text := xml_text.decoded(written, style.escapes)):
            return cls(text, (), element.data, (_Run(span, style),))
        runs: list[_Run] = []
        between: list[Tag] = []
        for tag in (*tags, Tag(Span(end, end), "")):
            _split(element.data, Span(start, tag.span.start), style, runs, between)
            between.append(tag)
            start = tag.span.end
        between.pop()
        # New text at the edge of a target that is one CDATA section belongs inside it.
        for edge, inner in ((0, 1), (-1, -2)):
            if between and not runs[edge].span.length and runs[inner].style is _CDATA:
                del runs[edge], between[edge]
        texts = [xml_text.decoded(element.written(run.span), run.style.escapes) for run in runs]
        text = "".join(before + tag.stand_in for before, tag in zip(texts, between, strict=False)) + texts[-1]
        return cls(text, tuple(element.written(tag.span) * tag.shown for tag in between), element.data, tuple(runs))

    def runs_in(self, spans: Sequence[Span]) -> frozenset[int]:
        """The numbers of the runs that lie within any of these spans."""
        return frozenset(at for at, run in enumerate(self._runs) if any(span.contains(run.span) for span in spans))

    def changes(self, output: str, encoding: str) -> Iterator[Change]:
        """The changes that write another text with the same tags."""
        for (span, style), old, new in zip(self._runs, STAND_IN.split(self.text), STAND_IN.split(output), strict=True):
            if new != old:
                yield Change(span, _rewritten(self._data[span.start : span.end].decode(), new, style, encoding))


def _split(data: bytes, span: Span, plain: Style, runs: list[_Run], between: list[Tag]) -> None:
    """Add the runs of a stretch without elements, and the CDATA marks and comments that part them."""
    start, style = span.start, plain
    while match := (_BREAK_IN_CDATA if style is _CDATA else _BREAK).search(data, start, span.end):
        runs.append(_Run(Span(start, match.start()), style))
        stand_in = PLACEHOLDER if not match.lastgroup else CLOSING_TAG if style is _CDATA else OPENING_TAG
        between.append(Tag(Span(*match.span()), stand_in, shown=match.lastgroup != "cdata"))
        if match.lastgroup == "cdata":
            style = plain if style is _CDATA else _CDATA
        start = match.end()
    runs.append(_Run(Span(start, span.end), style))


def _rewritten(written: str, text: str, style: Style, encoding: str) -> str:
    new = respelled(xml_text.spellings(written, style.escapes), text, lambda part: style.escape(part, encoding))
    # Only a "]]>" of the text itself must be broken up, not one that pauses a section for a reference.
    return re.sub(r"\]\]>(?!&#\d+;<!\[CDATA\[)", lambda _: style.cdata_end, new)
