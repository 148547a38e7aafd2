"""Splicing a rewriter's changes into the draft, and the safety net under every rewriter."""

import re
from collections.abc import Sequence
from functools import reduce
from typing import NamedTuple

from redraft.core.spans import Change
from redraft.editing.changes import Step
from redraft.languages.language import Language
from redraft.markup.icu import Branch
from redraft.markup.masking import Masked, SpliceError
from redraft.terms.compliance import Usage, usages
from redraft.terms.matching import Term

_REPEATED = re.compile(r"\b(\w+(?: \w+){0,3})(?: \1\b)+", re.IGNORECASE)


class Spliced(NamedTuple):
    changes: tuple[Change, ...]
    masked: Masked
    usages: list[Usage]


class Verifier:
    """Makes changes to one branch of a draft, and refuses those that would harm it."""

    def __init__(self, text: str, branch: Branch, terms: Sequence[Term], language: Language) -> None:
        self.text, self._branch, self._terms, self._language = text, branch, terms, language
        self.draft = self._passed = self._spliced((), Masked.of(text, branch))
        self.steps: list[Step] = []

    def fault(self, changes: Sequence[Change], term: Term | None = None) -> str | None:
        """Why the changes must not be made, if so. With a term, the newest of them must have put it in."""
        # Rewriters check a growing list, whose start has passed before.
        before = self._passed if tuple(changes[: len(self._passed.changes)]) == self._passed.changes else self.draft
        try:
            masked = reduce(Masked.changed, changes[len(before.changes) :], before.masked)
        except SpliceError as error:
            return str(error)
        # Reading the text anew catches words that happen to form markup, or to undo it.
        reread = Masked.of(self._written(masked), self._branch.resized(len(masked.written)))
        if reread.markup != self.draft.masked.markup or reread.plain != masked.plain:
            return "the repair would change markup"
        if _repeats(masked.plain) > _repeats(before.masked.plain):
            return "the repair would repeat words"
        after = self._spliced(tuple(changes), masked)
        for old, new in zip(before.usages, after.usages, strict=True):
            # A shorter term may have been credited with words that belong to the longer one.
            lost = new.missing > old.missing and not (term and term.includes(old.term))
            if lost or len(new.forbidden) > len(old.forbidden):
                return f"the repair would break the term '{old.term.preferred.source}'"
            if old.term == term and (new.missing, len(new.forbidden)) == (old.missing, len(old.forbidden)):
                return "the repair would not give a valid form of the term"
        self._passed = after
        if term:
            self.steps.append(Step(self.output, term.preferred.source))
        return None

    @property
    def output(self) -> str:
        """The whole text with the changes that passed last."""
        return self._written(self._passed.masked)

    def _written(self, masked: Masked) -> str:
        start, end = self._branch.span
        return self.text[:start] + masked.written + self.text[end:]

    def _spliced(self, changes: tuple[Change, ...], masked: Masked) -> Spliced:
        return Spliced(changes, masked, usages(self._terms, masked.plain, self._language, masked.own))


def _repeats(text: str) -> int:
    """A model that loops repeats itself, as does a repair of only part of a phrase. But "die die" is fine."""
    return sum(len(match[0]) > 8 or match[0].istitle() for match in _REPEATED.finditer(text))
