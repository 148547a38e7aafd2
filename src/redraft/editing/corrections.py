"""What a reviewer's own wording must keep of a draft."""

import re
from collections import Counter
from itertools import groupby

from redraft.core.spans import Span
from redraft.formats.splicing import STAND_IN
from redraft.markup import icu
from redraft.markup.codes import Code, Kind, find_codes

_UNWRITABLE = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f\ud800-\udfff\ufffe\uffff]")


def markup_spans(text: str) -> list[Span]:
    """Its tags, placeholders and line breaks, and the syntax of its ICU messages, in order."""
    if not (outer := [code.span for code in find_codes(text) if _is_markup(code)]) or "{" not in text:
        return [_trimmed(span, text) for span in outer]
    owners: list[Span | None] = [None] * len(text)
    # The outer branches come first. A message is one code in them, which its own branches then break up.
    for branch in icu.branches(text).values():
        start, end = branch.span
        owners[start:end] = [
            Span(at, at + 1) if branch.counted and text[at] == "#" else None for at in range(start, end)
        ]
        for code in filter(_is_markup, find_codes(text, start, end)):
            owners[code.span.start : code.span.end] = [code.span] * code.span.length
    runs = ((owner, list(places)) for owner, places in groupby(range(len(text)), owners.__getitem__))
    return [_trimmed(Span(places[0], places[-1] + 1), text) for owner, places in runs if owner]


def _is_markup(code: Code) -> bool:
    return code.kind not in (Kind.SPELLING, Kind.ACCELERATOR) and code.plain != " "


def _trimmed(span: Span, text: str) -> Span:
    """A line break without the spaces around it."""
    written = span.of(text)
    start = span.start + len(written) - len(written.lstrip(" "))
    return Span(start, start + len(written.strip(" ")))


def objection_to(correction: str, source: str, draft: str) -> str | None:
    """It must have the draft's markup in the same order. It may add only markup of the source that the draft lacks."""
    if not draft.strip():
        return "the segment has no translation to correct"
    if not correction.strip():
        return "the correction is empty"
    if STAND_IN.findall(correction) != STAND_IN.findall(draft):
        return "the correction does not have the segment's tags"
    if unwritable := set(_UNWRITABLE.findall(correction)) - set(draft):
        return f"the correction has the control character U+{ord(min(unwritable)):04X}"
    in_source, old, new = ([span.of(text) for span in markup_spans(text)] for text in (source, draft, correction))
    if lost := Counter(old) - Counter(new):
        return f"the correction loses the markup {next(iter(lost))!r}"
    remaining = iter(new)
    if not all(code in remaining for code in old):
        return "the correction changes the order of the markup"
    if added := Counter(new) - (Counter(old) | Counter(in_source)):
        return f"the correction adds the markup {next(iter(added))!r}, which the source does not have"
    return None
