"""What the pipeline asks of a rewriter."""

from typing import NamedTuple, Protocol

from redraft.core.segments import Status
from redraft.editing.working_draft import WorkingDraft
from redraft.terms.matching import Term


class Verdict(NamedTuple):
    status: Status
    reason: str | None = None


class Rewriter(Protocol):
    def rewrite(self, source: str, draft: WorkingDraft) -> dict[Term, Verdict]:
        """Change the draft, and give a verdict on each term that stays unanswered. The source has no markup."""
