"""Text with its markup hidden, which can be edited and written out again."""

from dataclasses import dataclass
from typing import NamedTuple

from redraft.errors import RedraftError
from redraft.markup.codes import Code, Kind, find_codes
from redraft.markup.icu import Branch
from redraft.segment import PLACEHOLDER, Change, Span


class SpliceError(RedraftError):
    """A change that cannot be made without harming markup."""


class Cell(NamedTuple):
    """One plain character, or none, and how the text writes it."""

    plain: str
    written: str
    kind: Kind | None = None


@dataclass(frozen=True, slots=True)
class Masked:
    """A branch of a text. The plain text around it gives a model context, and cannot be changed."""

    cells: tuple[Cell, ...]
    before: str = ""
    after: str = ""

    @classmethod
    def of(cls, text: str, branch: Branch | None = None) -> "Masked":
        branch = branch or Branch(Span(0, len(text)))

        def plain(spans: tuple[Span, ...]) -> str:
            return "".join(cell.plain for span in spans for cell in _cells(text, span, branch.counted))

        return cls(_cells(text, branch.span, branch.counted), plain(branch.before), plain(branch.after[::-1]))

    @property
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
    """The plain text and the branch's place in it, for reading only. Most texts have no markup, and need no cells."""
    if branch.span.length == len(text) and not any(find_codes(text)):
        return text, branch.span
    masked = Masked.of(text, branch)
    return masked.plain, masked.own


def _cells(text: str, span: Span, counted: bool) -> tuple[Cell, ...]:
    cells: list[Cell] = []
    done = span.start
    for code in (*find_codes(text, *span), Code(Span(span.end, span.end), Kind.SPELLING)):
        for character in text[done : code.span.start]:
            cells.append(
                Cell(PLACEHOLDER, "#", Kind.OBJECT) if counted and character == "#" else Cell(character, character)
            )
        if _parts_words(text, code, cells):
            cells.append(Cell(" ", "", Kind.SPACE))
        if code.span.length:
            cells.append(Cell(code.plain, code.span.of(text), code.kind))
        done = code.span.end
    return tuple(cells)


def _parts_words(text: str, code: Code, before: list[Cell]) -> bool:
    """Whether a tag has a word on each side with no space between: "</b><i>", or "Press<b>Next"."""
    if code.kind is not Kind.OPENING or not before:
        return False
    last = next((cell.plain for cell in reversed(before) if cell.plain), "")
    following = text[code.span.end : code.span.end + 1]
    return last.isalnum() and following.isupper() and (before[-1].kind is Kind.CLOSING or last.islower())


def _replacement(old: tuple[Cell, ...], text: str, escape: bool) -> list[Cell]:
    spellings = {cell.plain: cell for cell in old if cell.kind is Kind.SPELLING}
    if escape:
        spellings["&"] = Cell("&", "&amp;", Kind.SPELLING)
    cells = [spellings.get(character, Cell(character, character)) for character in text]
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
