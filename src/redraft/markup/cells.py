"""A text as a row of cells, and new words in the place of some of them."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from rapidfuzz.distance import Postfix, Prefix

from redraft.core.errors import RedraftError
from redraft.core.spans import Change, Span
from redraft.markup.codes import Kind

_HAS_MARKUP = "the words to replace contain markup"
# A word with what joins it to the next. Each Chinese or Japanese character is a word here.
_WORD = re.compile(r"[\u3040-\u9fff]|[^\s'’\-\u3040-\u9fff]+[\s'’-]*|[\s'’-]+")
_LONGEST_ARTICLE = 5


class SpliceError(RedraftError):
    """A change that cannot be made without harming markup."""


class TextCell(NamedTuple):
    """One plain character, or none, and how the text writes it."""

    plain: str
    written: str
    kind: Kind | None = None


def word_by_word(old: str, new: str) -> list[Change]:
    """Changes from one text to the other, from right to left, that leave room for the markup between its words."""
    olds, news = _WORD.findall(old), _WORD.findall(new)
    leading: list[tuple[str, str]] = []
    trailing: list[tuple[str, str]] = []
    while min(len(olds), len(news)) > 1 and olds[-1] == news[-1]:
        trailing.insert(0, (olds.pop(), news.pop()))
    while min(len(olds), len(news)) > 1 and _correspond(olds[0], news[0], is_in_step=len(olds) == len(news)):
        leading.append((olds.pop(0), news.pop(0)))
    changes, start = [], 0
    for before, after in (*leading, ("".join(olds), "".join(news)), *trailing):
        joint = len(before) - len(before.rstrip())
        if not after.endswith(before[len(before) - joint :]):
            joint = 0
        if before != after:
            changes.append(Change(Span(start, start + len(before) - joint), after[: len(after) - joint]))
        start += len(before)
    return changes[::-1]


def _correspond(old: str, new: str, is_in_step: bool) -> bool:
    """Whether the words are the same, two forms of one word, two articles, or at the same place among as many."""
    if old[-1].isalnum() or new[-1].isalnum():
        return old == new
    return is_in_step or old[:3] == new[:3] or max(len(old), len(new)) <= _LONGEST_ARTICLE


def replacement(old: Sequence[TextCell], text: str, escapes: Mapping[str, str | None]) -> list[TextCell]:
    """The cells of the new text. Tags move to its edges, and other markup to the like place in it."""
    if any(cell.kind is Kind.OBJECT for cell in old):
        raise SpliceError(_HAS_MARKUP)
    spellings = {cell.plain: cell for cell in old if cell.kind in (None, Kind.SPELLING)}
    cells = [spellings.get(character) or _escaped(character, escapes) for character in text]
    _keep_spaces(old, cells)
    _keep_soft_hyphens(old, cells)
    _keep_accelerators(old, cells)
    tags = [cell for cell in old if cell.kind in (Kind.OPENING, Kind.CLOSING)]
    opening = [cell for cell in tags if cell.kind is Kind.OPENING]
    if tags[: len(opening)] != opening:
        raise SpliceError(_HAS_MARKUP)
    return [*opening, *cells, *tags[len(opening) :]]


def _escaped(character: str, escapes: Mapping[str, str | None]) -> TextCell:
    if (written := escapes.get(character, character)) is None:
        raise SpliceError(f"the term's '{character}' would be read as markup here")
    return TextCell(character, written, None if written == character else Kind.SPELLING)


def _keep_spaces(old: Sequence[TextCell], cells: list[TextCell]) -> None:
    spaces = [cell for cell in old if cell.kind is Kind.SPACE]
    gaps = [index for index, cell in enumerate(cells) if cell.plain.isspace()]
    if len(spaces) > len(gaps):
        raise SpliceError(_HAS_MARKUP)
    for gap, space in zip(gaps, spaces, strict=False):
        cells[gap] = space


def _keep_soft_hyphens(old: Sequence[TextCell], cells: list[TextCell]) -> None:
    """Those stay that have two unchanged letters on each side, in the start or the end that both texts share."""
    before, after = ("".join(cell.plain for cell in side) for side in (old, cells))
    same_start, same_end = Prefix.similarity(before, after), Postfix.similarity(before, after)
    offset = len(before)
    for cell in reversed(old):
        offset -= len(cell.plain)
        if cell.kind is not Kind.SPELLING or cell.plain:
            continue
        if offset + 2 <= same_start:
            cells.insert(offset, cell)
        elif len(before) - offset <= min(same_end, len(after) - 2):
            cells.insert(len(after) - len(before) + offset, cell)


def _keep_accelerators(old: Sequence[TextCell], cells: list[TextCell]) -> None:
    for index, cell in enumerate(old):
        if cell.kind is Kind.ACCELERATOR:
            letters = [position for position, new in enumerate(cells) if new.plain.isalpha()]
            if not letters:
                raise SpliceError(_HAS_MARKUP)
            key = old[index + 1].plain.lower()
            cells.insert(next((at for at in letters if cells[at].plain.lower() == key), letters[0]), cell)
