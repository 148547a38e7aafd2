"""How likely a reviser is to accept that a word gives way to a term."""

import math
from typing import NamedTuple

from redraft.core.entries import Entry
from redraft.core.ports import Repair
from redraft.core.spans import Change, Span, apply_changes
from redraft.terms.excerpts import Excerpt
from redraft.terms.judging import Finding, Models, Standing
from redraft.terms.matching import Matcher
from redraft.terms.weights import weights


class SenseEvidence(NamedTuple):
    constant: float
    # How much nearer to the source's meaning the term brings the draft.
    shift: float


class Grade(NamedTuple):
    """`doubt` names the weakest point, in plain words."""

    confidence: float
    doubt: str


class Grader:
    def __init__(self, matcher: Matcher, models: Models) -> None:
        self._matcher, self._aligner, self._analyser = matcher, models.aligner, models.analyser

    def of_finding(self, excerpt: Excerpt, finding: Finding, span: Span, entry: Entry) -> Grade:
        """That the entry belongs in the place of these words. Checking and editing share this."""
        source, draft, old = excerpt.source, excerpt.draft, span.of(excerpt.draft)
        if finding.standing is Standing.FORBIDDEN:
            return Grade(0.95, f"'{old}' may stand for something else")
        with_term = apply_changes(draft, [Change(span, entry.target)])
        shift = self._aligner.likeness(source, with_term) - self._aligner.likeness(source, draft)
        sense = 1 / (1 + math.exp(-weights("sense").score(SenseEvidence(1.0, shift))))
        place = sum(place.chance for place in finding.places if place.span.overlaps(span))
        if place < sense:
            return Grade(place * sense, f"it is not clear that '{old}' translates the term")
        return Grade(place * sense, f"'{old}' may have another sense than the entry")

    def of_repair(self, grade: Grade, repair: Repair, share: float) -> Grade:
        """That the repair is grammatical too. `share` is its probability among the repairs that were ranked."""
        form = share**0.5 * math.exp(-repair.penalty / 10)
        doubt = "the grammar around the term is uncertain" if form < grade.confidence else grade.doubt
        return Grade(grade.confidence * form, doubt)
