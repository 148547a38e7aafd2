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
_SURE_SENSE = 0.9

# Generated cases cannot tell the following, so these are assumptions.
# A glossary forbids a word for being a rival in the entry's own sense.
_FORBIDDEN_LOG_ODDS = math.log(50)
# A term that is repeated within a passage seldom changes its sense.
_REPEATED_LOG_ODDS = math.log(10)
# A form that no dictionary has counts as this penalty, in nats.
_GUESSED = 0.8


class FormEvidence(NamedTuple):
    # The logarithm of the repair's probability among those that were ranked.
    share: float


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
        known = _REPEATED_LOG_ODDS * finding.is_right_elsewhere
        if finding.standing is Standing.FORBIDDEN:
            known += _FORBIDDEN_LOG_ODDS
        elif habit := finding.use.term.habit:
            known += habit.log_odds(replacement.old)
        return _together(
            Grade(finding.lacks_term, "the draft has the term elsewhere, and may only have another word order"),
            Grade(_chance_near(finding, span), f"it is not clear that {_quoted(replacement)} translates the term"),
            self._of_sense(replacement, known),
        )

    def of_extent(self, grade: Grade, finding: Finding, span: Span, chance: float) -> Grade:
        """That the old words also begin and end where a repair takes them to. `chance` is that of its places."""
        exactly = min(chance / _chance_near(finding, span), 1.0)
        return _together(grade, Grade(exactly, "it is not clear which words the term replaces"))

    def of_form(self, grade: Grade, repair: Repair, share: float) -> Grade:
        """That the repair is grammatical too."""
        penalty = repair.penalty + _GUESSED * bool(repair.guessed)
        chance = logistic(self._reader.weights.score("form", FormEvidence(math.log(share))) - penalty)
        if repair.guessed:
            return _together(grade, Grade(chance, f"no dictionary confirms the form '{repair.guessed[0]}'"))
        return _together(grade, Grade(chance, "the grammar around the term is uncertain"))

    def _of_sense(self, replacement: Replacement, known: float) -> Grade:
        weights = self._reader.weights
        _, classes, phrase = first = first_evidence(self._reader, replacement)
        chance = logistic(weights.score("sense", *first) + known)
        if chance < _SURE_SENSE or replacement.entry.definition:
            context = context_evidence(self._reader.aligner, replacement)
            chance = logistic(weights.score("doubtful sense", *first, *context) + known)
        if phrase.in_copied_name:
            return Grade(chance, f"{_quoted(replacement)} may be part of a name")
        if classes.other_class_in_both > 0.5:
            return Grade(chance, f"{_quoted(replacement)} seems to be another part of speech than the entry")
        return Grade(chance, f"{_quoted(replacement)} may have another sense than the entry")


def _chance_near(finding: Finding, span: Span) -> float:
    """That the term's translation is these words, or overlaps them."""
    return sum(place.chance for place in finding.places if place.span.overlaps(span)) if finding.places else 1.0


def _quoted(replacement: Replacement) -> str:
    return f"'{' '.join(replacement.old.split())}'"


def _together(*grades: Grade) -> Grade:
    return Grade(math.prod(grade.confidence for grade in grades), min(grades).doubt)
