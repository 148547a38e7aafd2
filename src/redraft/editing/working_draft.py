"""Splicing a rewriter's changes into the draft, and the safety net under every rewriter."""

import re
from collections.abc import Sequence
from functools import reduce

from redraft.core.spans import Change, apply_changes
from redraft.editing.changes import Step
from redraft.languages.language import Language
from redraft.markup.icu import Branch
from redraft.markup.masking import Masked, SpliceError
from redraft.terms.compliance import Usage, usages
from redraft.terms.matching import Term

_REPEATED = re.compile(r"\b(\w+(?: \w+){0,3})(?: \1\b)+", re.IGNORECASE)


class WorkingDraft:
    """One branch of a draft, which takes changes to its plain text and refuses those that would harm it.

    `original` and `usages` are of the plain text before any change.
    """

    def __init__(self, text: str, branch: Branch, terms: Sequence[Term], language: Language) -> None:
        self._text, self._branch, self._terms, self._language = text, branch, terms, language
        self._masked = Masked.of(text, branch)
        self.original = self._masked.plain
        self.usages = self._usages_now = self._usages_in(self._masked)
        self.changes: list[Change] = []
        self.steps: list[Step] = []

    @property
    def current(self) -> str:
        return self._masked.plain

    def try_changes(self, changes: Sequence[Change], term: Term | None = None) -> str | None:
        """Make the changes, one after the other, or say why not. With a term, they must put it in."""
        try:
            masked = reduce(Masked.changed, changes, self._masked)
        except SpliceError as error:
            return str(error)
        written = apply_changes(self._text, [Change(self._branch.span, masked.written)])
        # Reading the text anew catches words that happen to form markup, or to undo it.
        reread = Masked.of(written, self._branch.resized(len(masked.written)))
        if reread.markup != self._masked.markup or reread.plain != masked.plain:
            return "the repair would change markup"
        if _repeats(masked.plain) > _repeats(self.current):
            return "the repair would repeat words"
        after = self._usages_in(masked)
        if harm := _harm_to_terms(self._usages_now, after, term):
            return harm
        self._masked, self._usages_now = masked, after
        self.changes += changes
        self.steps.append(Step(written, term.preferred.source if term else None))
        return None

    def _usages_in(self, masked: Masked) -> list[Usage]:
        return usages(self._terms, masked.plain, self._language, masked.own)


def _harm_to_terms(before: Sequence[Usage], after: Sequence[Usage], put_in: Term | None) -> str | None:
    for old, new in zip(before, after, strict=True):
        # A shorter term may have been credited with words that belong to the longer one.
        lost = new.missing > old.missing and not (put_in and put_in.includes(old.term))
        if lost or len(new.forbidden) > len(old.forbidden):
            return f"the repair would break the term '{old.term.preferred.source}'"
        if old.term == put_in and (new.missing, len(new.forbidden)) == (old.missing, len(old.forbidden)):
            return "the repair would not give a valid form of the term"
    return None


def _repeats(text: str) -> int:
    """A model that loops repeats itself, as does a repair of only part of a phrase. A short word may stand twice."""
    return sum(len(match[0]) > 8 or match[0].istitle() for match in _REPEATED.finditer(text))
