"""Splicing a rewriter's changes into the draft, and the safety net under every rewriter."""

import re
from collections.abc import Sequence
from functools import reduce
from typing import NamedTuple

from redraft.core.spans import Change, Span, apply_changes
from redraft.editing.changes import Step
from redraft.markup.icu import Branch
from redraft.markup.masking import Masked, SpliceError
from redraft.terms.matching import Term

_REPEATED = re.compile(r"\b(\w+(?: \w+){0,3})(?: \1\b)+", re.IGNORECASE)


class Preview(NamedTuple):
    """The branch after some changes, and the whole draft as it would be written."""

    changes: Sequence[Change]
    masked: Masked
    written: str


class WorkingDraft:
    """One branch of a draft, which takes changes to its plain text. `original` is that text before any."""

    def __init__(self, text: str, branch: Branch) -> None:
        self._text, self._branch, self.masked = text, branch, Masked.of(text, branch)
        self.original = self.masked.plain
        self.changes: list[Change] = []
        self.steps: list[Step] = []

    @property
    def current(self) -> str:
        return self.masked.plain

    @property
    def own(self) -> Span:
        return self.masked.own

    def preview(self, changes: Sequence[Change]) -> Preview:
        """What the changes would give, one after the other. If they would harm the draft, a `SpliceError` says how."""
        masked = reduce(Masked.changed, changes, self.masked)
        written = apply_changes(self._text, [Change(self._branch.span, masked.written)])
        # Reading the text anew catches words that happen to form markup, or to undo it.
        reread = Masked.of(written, self._branch.resized(len(masked.written)))
        if reread.markup != self.masked.markup or reread.plain != masked.plain:
            raise SpliceError("the repair would change markup")
        if _repeats(masked.plain) > _repeats(self.current):
            raise SpliceError("the repair would repeat words")
        return Preview(changes, masked, written)

    def accept(self, preview: Preview, term: Term | None = None) -> None:
        self.masked = preview.masked
        self.changes += preview.changes
        self.steps.append(Step(preview.written, term.preferred.source if term else None))


def _repeats(text: str) -> int:
    """A model that loops repeats itself, as does a repair of only part of a phrase. A short word may stand twice."""
    return sum(len(match[0]) > 8 or match[0].istitle() for match in _REPEATED.finditer(text))
