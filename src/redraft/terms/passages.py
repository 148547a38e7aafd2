"""Cutting a segment that is too long for a model into passages."""

from itertools import pairwise
from typing import NamedTuple

import regex

from redraft.core.spans import Span
from redraft.core.stand_ins import BLOCK_BREAK

_LONGEST = 500
_TILE = 250
_MARGIN = 200
_SENTENCE_END = regex.compile(rf"(?<=[^\W\d]{{2}}[.!?])[\"“”»)]?\s+(?=\P{{Ll}})|\n\s*\n|{BLOCK_BREAK}")


class Passage(NamedTuple):
    """Part of a source, and the part of the draft that translates it. If not `exact`, that has more on each side."""

    source: Span
    draft: Span
    exact: bool = True


def passages(source: str, draft: str) -> list[Passage]:
    """The whole segment if it is short enough. Otherwise its sentences, or failing those, overlapping windows."""
    whole = Passage(Span(0, len(source)), Span(0, len(draft)))
    if _fits(whole):
        return [whole]
    return [part for pair in _sentence_pairs(source, draft) for part in _windows(pair, source, draft)]


def _fits(passage: Passage) -> bool:
    return max(passage.source.length, passage.draft.length) <= _LONGEST


def _sentence_pairs(source: str, draft: str) -> list[Passage]:
    """Pair sentence ends one to one if there are as many on each side, and otherwise those that are level."""
    source_ends, draft_ends = ([match.end() for match in _SENTENCE_END.finditer(text)] for text in (source, draft))
    cuts = [(0, 0)]
    if len(source_ends) == len(draft_ends):
        cuts += zip(source_ends, draft_ends, strict=True)
    elif draft_ends:
        for end in source_ends:
            done_source, done_draft = cuts[-1]
            expected = done_draft + (end - done_source) * (len(draft) - done_draft) / max(len(source) - done_source, 1)
            nearest = min(draft_ends, key=lambda other: abs(other - expected))
            if nearest > done_draft and abs(nearest - expected) < 0.2 * min(end - done_source, _TILE):
                cuts.append((end, nearest))
    cuts.append((len(source), len(draft)))
    return [Passage(Span(a[0], b[0]), Span(a[1], b[1])) for a, b in pairwise(cuts)]


def _windows(pair: Passage, source: str, draft: str) -> list[Passage]:
    if _fits(pair):
        return [pair]
    ratio = pair.draft.length / max(pair.source.length, 1)
    windows = []
    # Tiles overlap too, so that each term lies whole in one of them.
    for offset in range(0, pair.source.length, _TILE - 50):
        tile = Span(offset, offset + _TILE).shifted(pair.source.start)
        around = Span(int(offset * ratio) - _MARGIN, int(offset * ratio) + min(int(_TILE * ratio), _LONGEST) + _MARGIN)
        in_draft = _whole_words(draft, around.shifted(pair.draft.start), pair.draft)
        windows.append(Passage(_whole_words(source, tile, pair.source), in_draft, exact=False))
    return windows


def _whole_words(text: str, span: Span, bounds: Span) -> Span:
    start, end = max(span.start, bounds.start), min(span.end, bounds.end)
    if start > bounds.start:
        start = max(text.find(" ", start - 1, end) + 1, start)
    if end < bounds.end and (space := text.rfind(" ", start, end + 1)) > 0:
        end = space
    return Span(start, end)
