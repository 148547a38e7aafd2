"""Splicing a rewriter's changes into the draft, and the safety net under every rewriter."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from redraft.core.spans import Change, Span, apply_changes
from redraft.editing.changes import Step
from redraft.markup.icu import Branch
from redraft.markup.masking import Masked, SpliceError
from redraft.terms.matching import Term

_WORD = r"[^\W\d]+(?:['’-]\w+)*"
_REPEATED = re.compile(rf"\b({_WORD}(?: {_WORD}){{0,3}})(?: \1\b)+", re.IGNORECASE)
# One character often stands twice in Chinese and Japanese, where one word ends and the next begins.
_REPEATED_UNSPACED = re.compile(r"([\u3040-\u9fff]{2,12})\1+")
# Articles and pronouns that rightly follow themselves, as in "die die Tür öffnet".
_MAY_DOUBLE = frozenset("der die das den dem sie ihr dat het je ze zij nous vous that had".split())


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
        masked, made = self.masked, []
        for change in changes:
            made.append(_with_one_stop(change, masked.plain))
            masked = masked.changed(made[-1])
        written = apply_changes(self._text, [Change(self._branch.span, masked.written)])
        # Reading the text anew catches words that happen to form markup, or to undo it.
        reread = Masked.of(written, self._branch.resized(len(masked.written)))
        if reread.markup != self.masked.markup or reread.plain != masked.plain:
            raise SpliceError("the repair would change markup")
        if reread.markup and masked.empty_pairs > self.masked.empty_pairs:
            raise SpliceError("the repair would leave a pair of tags empty")
        if _repeats(masked.plain) > _repeats(self.current):
            raise SpliceError("the repair would repeat words")
        return Preview(made, masked, written)

    def accept(self, preview: Preview, term: Term | None = None) -> None:
        self.masked = preview.masked
        self.changes += preview.changes
        self.steps.append(Step(preview.written, term.preferred.source if term else None))


def _with_one_stop(change: Change, text: str) -> Change:
    """An abbreviation at the end of a sentence shares its full stop."""
    following = text[change.span.end : change.span.end + 2]
    is_doubled = change.text.endswith(".") and following.startswith(".") and following != ".."
    return Change(change.span, change.text[:-1]) if is_doubled else change


def _repeats(text: str) -> int:
    """A model that loops repeats itself, as does a repair of only part of a phrase."""
    spaced = sum(match[1].lower() not in _MAY_DOUBLE for match in _REPEATED.finditer(text))
    return spaced + len(_REPEATED_UNSPACED.findall(text))
