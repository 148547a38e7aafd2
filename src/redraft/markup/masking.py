"""Text with its markup hidden, which can be edited and written out again."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import repeat
from typing import NamedTuple

from redraft.core.errors import RedraftError
from redraft.core.spans import Change, Span
from redraft.core.stand_ins import PLACEHOLDER
from redraft.markup.codes import Code, Kind, find_codes
from redraft.markup.icu import Branch


class SpliceError(RedraftError):
    """A change that cannot be made without harming markup."""


class TextCell(NamedTuple):
    """One plain character, or none, and how the text writes it."""

    plain: str
    written: str
    kind: Kind | None = None


@dataclass(frozen=True)
class Masked:
    """A branch of a text. The plain text around it gives a model context, and cannot be changed."""

    cells: tuple[TextCell, ...]
    before: str = ""
    after: str = ""

    @classmethod
    def of(cls, text: str, branch: Branch | None = None) -> "Masked":
        branch = branch or Branch(Span(0, len(text)))
        return cls(_cells(text, branch.span, branch.counted), *_context(text, branch))

    @cached_property
    def plain(self) -> str:
        return self.before + "".join(cell.plain for cell in self.cells) + self.after

    @property
    def own(self) -> Span:
        """The branch itself, within the plain text."""
        return Span(len(self.before), len(self.plain) - len(self.after))

    @property
    def written(self) -> str:
        return "".join(cell.written for cell in self.cells)

    @property
    def markup(self) -> list[str]:
        """What every edit must leave, in this order."""
        return [cell.written for cell in self.cells if cell.kind not in (None, Kind.SPELLING) and cell.written]

    def changed(self, change: Change) -> "Masked":
        """Make a change to the plain text. Markup inside the span moves to the edges of the new text."""
        if not self.own.contains(change.span):
            raise SpliceError("the repair reaches outside its ICU branch")
        start, end = change.span.shifted(-len(self.before))
        visible = [index for index, cell in enumerate(self.cells) if cell.plain]
        if start < end:
            first, stop = visible[start], visible[end - 1] + 1
        else:
            first = stop = self._insertion_point(visible, start, change.text)
        if first and self.cells[first - 1].kind is Kind.ACCELERATOR and start < end:
            first -= 1
        cells = _replacement(self.cells[first:stop], change.text, escape=any(c.written == "&amp;" for c in self.cells))
        return Masked((*self.cells[:first], *cells, *self.cells[stop:]), self.before, self.after)

    def _insertion_point(self, visible: list[int], offset: int, text: str) -> int:
        """Inserted words stay outside the tags of their neighbours."""
        index = visible[offset - 1] + 1 if offset else 0
        while text.startswith(" ") and index < len(self.cells) and self.cells[index].kind is Kind.CLOSING:
            index += 1
        return index


def plain_text(text: str, branch: Branch) -> tuple[str, Span]:
    """`Masked.plain` and `Masked.own`, for text that is only read."""
    before, after = _context(text, branch)
    own = _plain(text, branch.span, branch.counted)
    return before + own + after, Span(len(before), len(before) + len(own))


def written_span(text: str, branch: Branch, span: Span) -> Span:
    """Where a stretch of the branch's plain text stands in the text itself."""
    before, _ = _context(text, branch)
    places, offset = [], branch.span.start
    for cell in _cells(text, branch.span, branch.counted):
        places += [Span(offset, offset + len(cell.written))] * len(cell.plain)
        offset += len(cell.written)
    inside = places[max(span.start - len(before), 0) : span.end - len(before)]
    return Span(inside[0].start, inside[-1].end) if inside else Span(offset, offset)


def _context(text: str, branch: Branch) -> tuple[str, str]:
    if not (branch.before or branch.after):
        return "", ""
    before, after = ([_plain(text, span, branch.counted) for span in side] for side in (branch.before, branch.after))
    return "".join(before), "".join(reversed(after))


def _plain(text: str, span: Span, counted: bool) -> str:
    stretches = _stretches(text, span)
    return "".join(
        [one.plain.replace("#", PLACEHOLDER) if counted and not one.kind else one.plain for one in stretches]
    )


def _cells(text: str, span: Span, counted: bool) -> tuple[TextCell, ...]:
    cells: list[TextCell] = []
    for stretch in _stretches(text, span):
        if stretch.kind:
            cells.append(stretch)
        else:
            cells += map(_character, stretch.written, repeat(counted))
    return tuple(cells)


@lru_cache(maxsize=10_000)
def _character(written: str, counted: bool) -> TextCell:
    return TextCell(PLACEHOLDER, written, Kind.OBJECT) if counted and written == "#" else TextCell(written, written)


def _stretches(text: str, span: Span) -> list[TextCell]:
    """Like the cells, but with all the text between two codes in one."""
    stretches: list[TextCell] = []
    done = span.start
    for code in find_codes(text, *span):
        if between := text[done : code.span.start]:
            stretches.append(TextCell(between, between))
        if _parts_words(text, code, stretches):
            stretches.append(TextCell(" ", "", Kind.SPACE))
        stretches.append(TextCell(code.plain, code.span.of(text), code.kind))
        done = code.span.end
    return [*stretches, TextCell(rest, rest)] if (rest := text[done : span.end]) else stretches


def _parts_words(text: str, code: Code, before: list[TextCell]) -> bool:
    """Whether a tag has a word on each side with no space between: "</b><i>", or "Press<b>Next"."""
    if code.kind is not Kind.OPENING or not text[code.span.end : code.span.end + 1].isupper():
        return False
    last = next((cell.plain[-1] for cell in reversed(before) if cell.plain), "")
    return last.isalnum() and (before[-1].kind is Kind.CLOSING or last.islower())


def _replacement(old: tuple[TextCell, ...], text: str, escape: bool) -> list[TextCell]:
    spellings = {cell.plain: cell for cell in old if cell.kind is Kind.SPELLING}
    if escape:
        spellings["&"] = TextCell("&", "&amp;", Kind.SPELLING)
    cells = [spellings.get(character, TextCell(character, character)) for character in text]
    spaces = [cell for cell in old if cell.kind is Kind.SPACE]
    gaps = [index for index, cell in enumerate(cells) if cell.plain == " "]
    if len(spaces) > len(gaps) or any(cell.kind is Kind.OBJECT for cell in old):
        raise SpliceError("the words to replace contain markup")
    for gap, space in zip(gaps, spaces, strict=False):
        cells[gap] = space
    for index, cell in enumerate(old):
        if cell.kind is Kind.ACCELERATOR:
            letters = [position for position, new in enumerate(cells) if new.plain.isalpha()]
            if not letters:
                raise SpliceError("the words to replace contain markup")
            key = old[index + 1].plain.lower()
            cells.insert(next((at for at in letters if cells[at].plain.lower() == key), letters[0]), cell)
    tags = [cell for cell in old if cell.kind in (Kind.OPENING, Kind.CLOSING)]
    opening = [cell for cell in tags if cell.kind is Kind.OPENING]
    if tags[: len(opening)] != opening or (tags and not text and len(opening) * 2 == len(tags)):
        raise SpliceError("the words to replace contain markup")
    return [*opening, *cells, *tags[len(opening) :]]
