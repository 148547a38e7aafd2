"""The branches of ICU plural and select messages, and of their likes in other syntaxes."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from redraft.core.spans import Span
from redraft.markup.plural_forms import forms_of
from redraft.markup.selects import selects

_DEEPEST = 8
# Plural forms between bars have no argument, and this is not the name of any.
_BARRED = "|"

# For each enclosing message: its argument, which of that argument's messages it is, and the branch's selector.
Path = tuple[tuple[str, int, str], ...]


class Branch(NamedTuple):
    """A stretch of text to edit, and what surrounds it in the formatted message, innermost last.

    `counted` says that `#` stands for a number.
    """

    span: Span
    before: tuple[Span, ...] = ()
    after: tuple[Span, ...] = ()
    counted: bool = False

    def resized(self, length: int) -> "Branch":
        """The branch after its text has been replaced by text of this length."""
        after = tuple(span.shifted(length - self.span.length) for span in self.after)
        return self._replace(span=Span(self.span.start, self.span.start + length), after=after)


def branches(text: str) -> dict[Path, Branch]:
    """The whole text under the empty path, and every branch of every message in it."""
    whole = Branch(Span(0, len(text)))
    return dict(_walk(text, (), whole)) if "{" in text else {(): whole}


def plural_forms(text: str) -> dict[Path, Branch]:
    """The stretches between the bars of a text, as the branches of one message. The last is its "other"."""
    spans = forms_of(text)
    names = [*map(str, range(len(spans) - 1)), "other"]
    return {((_BARRED, 0, name),): Branch(span) for name, span in zip(names, spans, strict=False)}


def branch_at(text: str, path: Path) -> Branch:
    """Editing moves a branch, and leaves its path."""
    return (plural_forms(text) if path and path[0][0] == _BARRED else branches(text))[path]


def counterpart(path: Path, others: dict[Path, Branch]) -> Branch | None:
    """The branch of another language's message that says the same. Its plural categories may differ."""
    found: Path = ()
    for argument, index, selector in path:
        exact = (*found, (argument, index, selector))
        found = exact if exact in others else (*found, (argument, index, "other"))
    return others.get(found)


def _walk(text: str, path: Path, branch: Branch) -> Iterator[tuple[Path, Branch]]:
    yield path, branch
    seen: Counter[str] = Counter()
    for select in selects(text, branch.span) if len(path) < _DEEPEST else ():
        before = (*branch.before, Span(branch.span.start, select.span.start))
        after = (*branch.after, Span(select.span.end, branch.span.end))
        for name, body in select.bodies.items():
            inner = Branch(body, before, after, branch.counted or select.counted)
            yield from _walk(text, (*path, (select.argument, seen[select.argument], name)), inner)
        seen[select.argument] += 1
