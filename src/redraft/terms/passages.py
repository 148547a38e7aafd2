"""Cutting a segment that is too long for a model into passages."""

from itertools import pairwise
from typing import NamedTuple

import regex

from redraft.core.spans import Span
from redraft.core.stand_ins import BLOCK_BREAK, PLACEHOLDER

_LONGEST = 500
_TILE = 250
_MARGIN = 200
_LONGEST_WORD = 25
_SENTENCE_END = regex.compile(
    rf"""
    (?<=(?:[^\W\d]{{2}}|[)"”»{PLACEHOLDER}])(?:[.…]|\ ?[!?]))(?:["“”’)]|\ ?»)?+\s+(?=\P{{Ll}})
    | [。！？]++[」』”’）]*+(?!と)\s*+(?=.)    # no space follows these, and "と" goes on after a quotation
    | \n\s*\n | {BLOCK_BREAK}
    """,
    regex.VERBOSE,
)
# Only English has a comma before the last item's "and".
_ITEM_END = regex.compile(r"(?:[,;] |[、，；]|\n)(?!(?:and|or) )\s*")
_LONGEST_ITEM = 40
_ITEMS_IN_PASSAGE = 3
_FEWEST_WORDS_IN_LIST, _LONGEST_WORD_IN_LIST = 9, 20


class Passage(NamedTuple):
    """Part of a source, and the part of the draft that translates it. If not `exact`, that has more on each side."""

    source: Span
    draft: Span
    exact: bool = True


def passages(source: str, draft: str) -> list[Passage]:
    """The whole segment if it is short enough. Otherwise its sentences, a list's items, or overlapping windows."""
    whole = Passage(Span(0, len(source)), Span(0, len(draft)))
    if _fits(whole):
        return _whole_or_items(whole, source, draft)
    found = []
    for pair in _sentence_pairs(source, draft):
        if _fits(pair):
            found += _whole_or_items(pair, source, draft)
        else:
            found += _items(pair, source, draft) or _windows(pair, source, draft)
    return found


def _whole_or_items(pair: Passage, source: str, draft: str) -> list[Passage]:
    """Each repair rereads its passage, so a list of nothing but terms would take long even though it fits."""
    count = sum(source.count(mark, *pair.source) for mark in ",;、，；")
    is_word_list = count >= _FEWEST_WORDS_IN_LIST and pair.source.length <= count * _LONGEST_WORD_IN_LIST
    return (_items(pair, source, draft) if is_word_list else []) or [pair]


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
            ratio = (len(draft) - done_draft) / max(len(source) - done_source, 1)
            expected = done_draft + (end - done_source) * ratio
            nearest = min(draft_ends, key=lambda other: abs(other - expected))
            if nearest > done_draft and abs(nearest - expected) < 0.2 * ratio * min(end - done_source, _TILE):
                cuts.append((end, nearest))
    cuts.append((len(source), len(draft)))
    return [Passage(Span(a[0], b[0]), Span(a[1], b[1])) for a, b in pairwise(cuts)]


def _items(pair: Passage, source: str, draft: str) -> list[Passage]:
    """If both sides are lists of nearly as many short items: a few items at a time, with those that may be theirs."""
    source_cuts, draft_cuts = (
        [span.start, *(match.end() for match in _ITEM_END.finditer(text, *span) if match.end() < span.end), span.end]
        for text, span in ((source, pair.source), (draft, pair.draft))
    )
    count, surplus = len(source_cuts) - 1, len(draft_cuts) - len(source_cuts)
    if abs(surplus) >= _ITEMS_IN_PASSAGE or max(pair.source.length, pair.draft.length) > count * _LONGEST_ITEM:
        return []
    found = []
    for first in range(0, count, _ITEMS_IN_PASSAGE):
        last = min(first + _ITEMS_IN_PASSAGE, count)
        start, end = max(first + min(surplus, 0), 0), min(last + max(surplus, 0), count + surplus)
        in_source, in_draft = Span(source_cuts[first], source_cuts[last]), Span(draft_cuts[start], draft_cuts[end])
        found.append(Passage(in_source, in_draft, exact=not surplus))
    return found if all(map(_fits, found)) else []


def _windows(pair: Passage, source: str, draft: str) -> list[Passage]:
    # Chinese takes a third of the characters that English does.
    ratio = pair.draft.length / max(pair.source.length, 1)
    size, margin = _TILE if ratio < 2 else _TILE // 2, int(_MARGIN * min(ratio, 1))
    windows = []
    # Tiles overlap too, so that each term lies whole in one of them.
    for offset in range(0, pair.source.length, size - 2 * _LONGEST_WORD):
        tile = Span(offset, offset + size).shifted(pair.source.start)
        around = Span(int(offset * ratio) - margin, int(offset * ratio) + min(int(size * ratio), _LONGEST) + margin)
        in_draft = _whole_words(draft, around.shifted(pair.draft.start), pair.draft)
        windows.append(Passage(_whole_words(source, tile, pair.source), in_draft, exact=False))
    return windows


def _whole_words(text: str, span: Span, bounds: Span) -> Span:
    """A space that is far from the edge is one of the few in a script that does without them."""
    start, end = max(span.start, bounds.start), min(span.end, bounds.end)
    if start > bounds.start:
        start = max(text.find(" ", start - 1, min(start + _LONGEST_WORD, end)) + 1, start)
    if end < bounds.end and (space := text.rfind(" ", max(end - _LONGEST_WORD, start), end + 1)) > 0:
        end = space
    return Span(start, end)
