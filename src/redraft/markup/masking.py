"""Text with its markup hidden, which can be edited and written out again."""

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache, reduce
from itertools import pairwise, repeat

from redraft.core.spans import Change, Span
from redraft.core.stand_ins import PLACEHOLDER
from redraft.markup.cells import SpliceError, TextCell, replacement, word_by_word
from redraft.markup.codes import Code, Kind, find_codes, may_have_code
from redraft.markup.escaping import SPECIAL, escapes_of
from redraft.markup.icu import Branch, branches

__all__ = ["Masked", "SpliceError", "plain_text", "prose_of", "written_span"]


@dataclass(frozen=True)
class Masked:
    """A branch of a text. The plain text around it gives a model context, and cannot be changed.

    `whole` is the text that it was first read from, which shows how special characters are to be written.
    """

    cells: tuple[TextCell, ...]
    before: str = ""
    after: str = ""
    whole: str = ""
    counted: bool = False

    @classmethod
    def of(cls, text: str, branch: Branch | None = None) -> "Masked":
        branch = branch or Branch(Span(0, len(text)))
        return cls(_cells(text, branch.span, branch.counted), *_context(text, branch), text, branch.counted)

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

    @cached_property
    def markup(self) -> list[str]:
        """What every edit must leave, in this order."""
        return [cell.written for cell in self.cells if cell.kind not in (None, Kind.SPELLING) and cell.written]

    @property
    def empty_pairs(self) -> int:
        """How many pairs of tags enclose no text."""
        kinds = [cell.kind for cell in self.cells if cell.kind in (Kind.OPENING, Kind.CLOSING) or cell.plain.strip()]
        return sum(pair == (Kind.OPENING, Kind.CLOSING) for pair in pairwise(kinds))

    def changed(self, change: Change) -> "Masked":
        """Make a change to the plain text. Markup inside the span stays between the words, or moves to the edges."""
        if not self.own.contains(change.span):
            raise SpliceError("the repair reaches outside its ICU branch")
        steps = [change]
        if any(cell.kind for cell in self.cells[self._cells_of(change)]):
            steps = [step.shifted(change.span.start) for step in word_by_word(change.span.of(self.plain), change.text)]
        return reduce(Masked._replaced, steps, self)

    def _replaced(self, change: Change) -> "Masked":
        place = self._cells_of(change)
        escapes = {} if SPECIAL.isdisjoint(change.text) else escapes_of(self.whole, self.counted)
        cells = replacement(self.cells[place], change.text, escapes)
        return replace(self, cells=(*self.cells[: place.start], *cells, *self.cells[place.stop :]))

    def _cells_of(self, change: Change) -> slice:
        start, end = change.span.shifted(-len(self.before))
        visible = [index for index, cell in enumerate(self.cells) if cell.plain]
        if start == end:
            point = self._insertion_point(visible, start, change.text)
            return slice(point, point)
        first = visible[start]
        has_accelerator = first > 0 and self.cells[first - 1].kind is Kind.ACCELERATOR
        return slice(first - has_accelerator, visible[end - 1] + 1)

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
    places, start = _places(text, branch)
    inside = places[max(span.start - start, 0) : max(span.end - start, 0)]
    return Span(inside[0].start, inside[-1].end) if inside else Span(branch.span.end, branch.span.end)


@lru_cache(maxsize=8)
def _places(text: str, branch: Branch) -> tuple[list[Span], int]:
    """Where the text has each character of the branch, and where these start in the plain text."""
    places, offset = [], branch.span.start
    for cell in _cells(text, branch.span, branch.counted):
        places += [Span(offset, offset + len(cell.written))] * len(cell.plain)
        offset += len(cell.written)
    return places, len(_context(text, branch)[0])


def prose_of(text: str) -> bytearray:
    """For each character, whether it belongs to the words of some branch or the spaces between them."""
    is_prose = bytearray(len(text))
    for branch in branches(text).values():
        offset = branch.span.start
        for cell in _cells(text, branch.span, branch.counted):
            is_word = cell.kind in (None, Kind.SPELLING, Kind.ACCELERATOR) or cell.plain == " "
            is_prose[offset : offset + len(cell.written)] = [is_word] * len(cell.written)
            offset += len(cell.written)
    return is_prose


def _context(text: str, branch: Branch) -> tuple[str, str]:
    if not (branch.before or branch.after):
        return "", ""
    before, after = ([_plain(text, span, branch.counted) for span in side] for side in (branch.before, branch.after))
    return "".join(before), "".join(reversed(after))


def _plain(text: str, span: Span, counted: bool) -> str:
    if not may_have_code(text, span):
        return span.of(text)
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
