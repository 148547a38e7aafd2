"""The branches of ICU plural and select messages."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from redraft.core.spans import Span

_HEAD = re.compile(r"\{\s*([\w.]+)\s*,\s*(plural|selectordinal|select)\s*,(?:\s*offset:\s*\d+)?")
_SELECTOR = re.compile(r"\s*(=?[\w.-]+)\s*\{")
_BRACE = re.compile(r"''|'[{}][^']*'|[{}]")
_CLOSE = re.compile(r"\s*\}")
_DEEPEST = 8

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
    position = branch.span.start
    while len(path) < _DEEPEST and (head := _HEAD.search(text, position, branch.span.end)):
        position, bodies = head.end(), {}
        while (selector := _SELECTOR.match(text, position)) and (end := _closing_brace(text, selector.end())):
            bodies[selector[1]] = Span(selector.end(), end)
            position = end + 1
        if not (close := _CLOSE.match(text, position, branch.span.end)):
            continue
        position = close.end()
        before = (*branch.before, Span(branch.span.start, head.start()))
        after = (*branch.after, Span(position, branch.span.end))
        for name, body in bodies.items():
            inner = Branch(body, before, after, branch.counted or head[2] != "select")
            yield from _walk(text, (*path, (head[1], seen[head[1]], name)), inner)
        seen[head[1]] += 1


def _closing_brace(text: str, start: int) -> int | None:
    depth = 1
    for brace in _BRACE.finditer(text, start):
        depth += {"{": 1, "}": -1}.get(brace[0], 0)
        if not depth:
            return brace.start()
    return None
