"""What the pipeline asks of a rewriter."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from redraft.core.options import Settings
from redraft.core.segments import Status
from redraft.core.spans import Span
from redraft.editing.working_draft import WorkingDraft
from redraft.terms.matching import Term


class Verdict(NamedTuple):
    """On one occurrence. `suggestion` is the whole draft with a repair that was held back."""

    status: Status
    reason: str | None = None
    confidence: float | None = None
    suggestion: str | None = None


# By the occurrence's place in the source.
Verdicts = dict[Span, Verdict]


class Rewriter(Protocol):
    def rewrite(self, source: str, draft: WorkingDraft, terms: Sequence[Term], settings: Settings) -> Verdicts:
        """Change the draft, and give a verdict on each occurrence that it took up. The source has no markup."""
