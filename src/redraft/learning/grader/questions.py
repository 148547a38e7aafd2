"""For each question that the weights answer, the choices that a case teaches."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

from redraft.core.spans import Change, Span, apply_changes, right_to_left
from redraft.editing.proposing import Proposer
from redraft.learning.grader.cases import Case, Kind
from redraft.learning.grader.regression import Choice, named
from redraft.terms import locating, rivals
from redraft.terms.contexts import context_evidence
from redraft.terms.excerpts import Excerpt, Use
from redraft.terms.grading import FormEvidence
from redraft.terms.index import TermIndex
from redraft.terms.judging import Judge
from redraft.terms.reading import Reader
from redraft.terms.senses import Replacement, first_evidence

# How often two words that could be taken for each other really stand in each other's places.
_WEIGHT_OF_CROSSED = 0.08
# Translators mix up words that mean about the same. This much difference makes it e times rarer.
_ALIKE = 0.25

Lessons = Iterator[tuple[str, Choice]]


@dataclass(frozen=True, slots=True)
class Teacher:
    """For one language. The weights that it has so far decide which places are in doubt, and which repair is made."""

    judge: Judge
    reader: Reader
    proposer: Proposer | None

    def lessons(self, case: Case) -> Lessons:
        """None unless the entry binds exactly one word of the source."""
        terms = self.judge.matcher.match(case.source, [TermIndex([case.entry])])
        uses = tuple(Use(term, one, one.span) for term in terms for one in term.occurrences if not term.skip_reason)
        if len(uses) == 1:
            excerpt = Excerpt(case.source, case.draft, uses, Span(0, len(case.draft)))
            for lessons in (self._place, self._crossing, self._sense, self._form):
                yield from lessons(case, excerpt)

    def _place(self, case: Case, excerpt: Excerpt) -> Lessons:
        if case.kind in (Kind.EXPRESSION, Kind.NAME):
            return
        runs = locating.runs_for(self.reader, excerpt, excerpt.uses[0], locating.Settled())
        chosen = next((index for index, run in enumerate(runs) if case.is_at(run.span)), None)
        # A case teaches nothing if its words are not among the runs.
        if runs and (chosen is not None or not case.span):
            yield "place", Choice([named(*run.evidence) for run in runs], chosen, case.weight)
        found = locating.first_places(self.reader, runs)
        chosen = next((index for index, place in enumerate(found) if case.is_at(place.span)), None)
        if locating.is_in_doubt(found) and chosen is not None:
            evidence = [
                named(locating.second_evidence(self.reader, excerpt, excerpt.uses[0], place)) for place in found
            ]
            yield "doubtful place", Choice(evidence, chosen, case.weight)

    def _crossing(self, case: Case, excerpt: Excerpt) -> Lessons:
        """The draft as it is, with the rival's word taken for the term, and with the two in each other's places."""
        links = self.reader.links(case.source, case.draft)
        if not (links and case.span and case.kind in (Kind.SYNONYM, Kind.PHRASE)):
            return
        pair = rivals.Pair(excerpt.uses[0].span, case.span)
        if not (rival := rivals.rival_of(excerpt, links, pair, [case.span])):
            return
        evidence = named(rivals.crossing_evidence(self.reader, excerpt, links, pair, rival))
        yield "crossing", Choice([evidence], None)
        yield "crossing", Choice([{name: -value for name, value in evidence.items()} | named()], 0, _WEIGHT_OF_CROSSED)
        changes = Change(pair.draft, rival.draft.of(case.draft)), Change(rival.draft, pair.draft.of(case.draft))
        crossed = replace(excerpt, draft=apply_changes(case.draft, right_to_left(changes)))
        pair, rival = pair._replace(draft=_new_span(*changes[::-1])), rival._replace(draft=_new_span(*changes))
        if links := self.reader.links(crossed.source, crossed.draft):
            evidence = named(rivals.crossing_evidence(self.reader, crossed, links, pair, rival))
            alike = math.exp(-abs(evidence["by_meaning"]) / _ALIKE)
            yield "crossing", Choice([evidence], 0, alike * _WEIGHT_OF_CROSSED)

    def _sense(self, case: Case, excerpt: Excerpt) -> Lessons:
        span = None if case.kind in (Kind.PHRASE, Kind.EXTRA_MODIFIER) else case.span
        if case.kind is Kind.EXPRESSION and (fault := self.judge.fault(excerpt, excerpt.uses[0])):
            span = fault.span
        if span:
            replacement, chosen = (
                Replacement(excerpt, excerpt.uses[0], span, case.entry),
                0 if case.is_accepted else None,
            )
            first, context = (
                first_evidence(self.reader, replacement),
                context_evidence(self.reader.aligner, replacement),
            )
            yield "sense", Choice([named(*first)], chosen, case.weight)
            yield "doubtful sense", Choice([named(*first, *context)], chosen, case.weight)

    def _form(self, case: Case, excerpt: Excerpt) -> Lessons:
        if not (self.proposer and case.reference and case.span):
            return
        fault = self.judge.fault(excerpt, excerpt.uses[0])
        if fault and (options := self.proposer.options(excerpt, fault)):
            option, share = self.proposer.best(excerpt, fault.use, options)
            if case.is_at(option.span):
                is_right = apply_changes(case.draft, right_to_left(option.repair.changes)) == case.reference
                evidence = FormEvidence(math.log(share))
                yield "form", Choice([named(evidence)], 0 if is_right else None)


def _new_span(change: Change, other: Change) -> Span:
    """Where the text of one of two changes stands after both."""
    start = other.follow(change.span).start
    return Span(start, start + len(change.text))
