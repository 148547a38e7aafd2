"""How likely a reviser is to accept that a word gives way to a term: the chances for place, sense and form together."""

import math
from typing import NamedTuple

from redraft.core.entries import Entry
from redraft.core.ports import Repair
from redraft.core.spans import Span
from redraft.terms.contexts import context_evidence
from redraft.terms.excerpts import Excerpt
from redraft.terms.judging import Finding, Standing
from redraft.terms.reading import Reader
from redraft.terms.senses import Replacement, first_evidence
from redraft.terms.weights import logistic

# If the first evidence gives the sense this chance, the sentence is not read again with the target in it.
_SURE_SENSE = 0.93
# A glossary forbids a word for being a rival in the entry's own sense. No generated case can tell how surely.
_FORBIDDEN_LOG_ODDS = math.log(50)


class FormEvidence(NamedTuple):
    penalty: float
    is_guessed: float
    # The logarithms of the repair's probability among those that were ranked, and of the chance that the old words
    # begin and end where it takes them to.
    share: float
    exact_span: float


class Grade(NamedTuple):
    """`doubt` names the weakest point, in plain words."""

    confidence: float
    doubt: str


class Grader:
    def __init__(self, reader: Reader) -> None:
        self._reader = reader

    def of_finding(self, excerpt: Excerpt, finding: Finding, span: Span, entry: Entry) -> Grade:
        """That the entry belongs in the place of these words. Checking and editing share this."""
        replacement = Replacement(excerpt, finding.use, span, entry)
        return _together(
            Grade(finding.lacks_term, "the draft has the term elsewhere, and may only have another word order"),
            Grade(_chance_near(finding, span), f"it is not clear that {_quoted(replacement)} translates the term"),
            self._of_sense(replacement, finding.standing is Standing.FORBIDDEN),
        )

    def of_repair(self, grade: Grade, evidence: FormEvidence) -> Grade:
        """That the repair is grammatical too."""
        if evidence.is_guessed:
            doubt = "no dictionary confirms the new form"
        elif evidence.exact_span < math.log(0.6):
            doubt = "it is not clear which words the term replaces"
        else:
            doubt = "the grammar around the term is uncertain"
        return _together(grade, Grade(self._reader.weights.chance("form", evidence), doubt))

    def _of_sense(self, replacement: Replacement, is_forbidden: bool) -> Grade:
        weights, bonus = self._reader.weights, is_forbidden * _FORBIDDEN_LOG_ODDS
        _, classes, phrase = first = first_evidence(self._reader, replacement)
        chance = logistic(weights.score("sense", *first) + bonus)
        if chance < _SURE_SENSE or replacement.entry.definition:
            context = context_evidence(self._reader.aligner, replacement)
            chance = logistic(weights.score("doubtful sense", *first, *context) + bonus)
        if phrase.in_copied_name:
            return Grade(chance, f"{_quoted(replacement)} may be part of a name")
        if classes.other_class_in_both > 0.5:
            return Grade(chance, f"{_quoted(replacement)} seems to be another part of speech than the entry")
        return Grade(chance, f"{_quoted(replacement)} may have another sense than the entry")


def form_evidence(finding: Finding, span: Span, repair: Repair, share: float) -> FormEvidence:
    exactly = next((place.chance for place in finding.places if place.span == span), 1.0) / _chance_near(finding, span)
    return FormEvidence(repair.penalty, bool(repair.guessed), math.log(share), math.log(exactly))


def _chance_near(finding: Finding, span: Span) -> float:
    """That the term's translation is these words, or overlaps them."""
    return sum(place.chance for place in finding.places if place.span.overlaps(span)) if finding.places else 1.0


def _quoted(replacement: Replacement) -> str:
    return f"'{' '.join(replacement.old.split())}'"


def _together(*grades: Grade) -> Grade:
    return Grade(math.prod(grade.confidence for grade in grades), min(grades).doubt)
