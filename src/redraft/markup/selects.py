"""Messages that choose one of several texts: ICU's plural and select, Fluent's selectors, and Java's choice."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from redraft.core.spans import Span

_HEAD = re.compile(
    r"""\{\s*(?P<argument>[\w.]+)\s*,\s*(?P<type>plural|selectordinal|select|choice)\s*,(?:\s*offset:\s*\d+)?
    | \{\s*(?P<selector>[^{}\n]{1,200}?)\s*->(?=\s*\*?\[)""",
    re.VERBOSE,
)
_ICU_KEY = re.compile(r"\s*(=?[\w.-]+)\s*\{")
_FLUENT_KEY = re.compile(r"(?<=[\s>])(\*?)\[\s*([\w.-]+)\s*\]\s*")
_CHOICE_KEY = re.compile(r"(?<=[,|])\s*(-?[\d.∞]+[#<≤])")
_BRACE = re.compile(r"''|'[{}][^']*'|[{}]")
_CLOSE = re.compile(r"\s*\}")


class Select(NamedTuple):
    """`bodies` has each text by its key, the fallback as "other". `counted` says that `#` stands for a number."""

    span: Span
    argument: str
    bodies: dict[str, Span]
    counted: bool = False


def selects(text: str, within: Span) -> Iterator[Select]:
    """Those that are not inside another."""
    position = within.start
    while head := _HEAD.search(text, position, within.end):
        if head["selector"]:
            bodies, position = _fluent_bodies(text, head.end())
        elif head["type"] == "choice":
            bodies, position = _choice_bodies(text, head.end())
        else:
            bodies, position = _icu_bodies(text, head.end())
        if close := _CLOSE.match(text, position, within.end):
            position = close.end()
            argument, counted = head["argument"] or head["selector"], head["type"] in ("plural", "selectordinal")
            yield Select(Span(head.start(), position), argument, bodies, counted)


def _icu_bodies(text: str, position: int) -> tuple[dict[str, Span], int]:
    bodies = {}
    while (key := _ICU_KEY.match(text, position)) and (end := _closing_brace(text, key.end())):
        bodies[key[1]] = Span(key.end(), end)
        position = end + 1
    return bodies, position


def _fluent_bodies(text: str, start: int) -> tuple[dict[str, Span], int]:
    end = _closing_brace(text, start) or start
    bodies = {}
    for key, body in _keyed(_FLUENT_KEY, text, Span(start, end)):
        bodies["other" if key[1] else key[2]] = Span(body.start, body.start + len(body.of(text).rstrip()))
    return bodies, end


def _choice_bodies(text: str, start: int) -> tuple[dict[str, Span], int]:
    end = _closing_brace(text, start) or start
    bodies = {}
    for key, body in _keyed(_CHOICE_KEY, text, Span(start, end)):
        is_last = body.end == end
        bodies["other" if is_last else key[1]] = body if is_last else Span(body.start, body.end - len("|"))
    return bodies, end


def _keyed(pattern: re.Pattern[str], text: str, within: Span) -> Iterator[tuple[re.Match[str], Span]]:
    """Each key that is outside inner braces, and the text from it to the next."""
    keys = [
        key
        for key in pattern.finditer(text, *within)
        if text.count("{", within.start, key.start()) == text.count("}", within.start, key.start())
    ]
    ends = [*(key.start() for key in keys[1:]), within.end]
    return ((key, Span(key.end(), end)) for key, end in zip(keys, ends, strict=False))


def _closing_brace(text: str, start: int) -> int | None:
    depth = 1
    for brace in _BRACE.finditer(text, start):
        depth += {"{": 1, "}": -1}.get(brace[0], 0)
        if not depth:
            return brace.start()
    return None
