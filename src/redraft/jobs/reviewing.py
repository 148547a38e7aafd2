"""Settling a segment's edit: what a reviewer may decide on it, and what the decisions make of it."""

import logging
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import chain

from redraft.core.language_tags import Languages
from redraft.core.options import Settings
from redraft.core.repeats import RepeatCache
from redraft.core.segments import Result, Segment, Status, TermResult
from redraft.editing.alternatives import Alternatives, Cause, alternatives_of
from redraft.editing.changes import Step
from redraft.editing.corrections import objection_to
from redraft.editing.pipeline import Pipeline
from redraft.editing.selective import steps_for
from redraft.formats.bilingual.units import Unit
from redraft.formats.limits import MEGABYTE
from redraft.formats.splicing import STAND_IN
from redraft.jobs.decisions import Decisions, SegmentDecision
from redraft.jobs.outcomes import REJECTED, Edit, Outcome, Review, Ruling, merged_terms, refused, settled
from redraft.models.scheduling import in_turn
from redraft.terms.glossary import Glossary

_REPEAT_BYTES = 8 * MEGABYTE

_Check = Callable[[str], tuple[TermResult, ...]]

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Reviewing:
    """With `offers_choices`, every outcome has a `review`, as the review page needs it.

    It remembers recent segments, so a language pair must keep its glossary.
    """

    decisions: Decisions
    pipeline_for: Callable[[Languages], Pipeline]
    settings: Settings
    offers_choices: bool = False
    _alternatives: RepeatCache[Alternatives] = field(default_factory=lambda: RepeatCache(_REPEAT_BYTES))
    _checks: RepeatCache[tuple[TermResult, ...]] = field(default_factory=lambda: RepeatCache(_REPEAT_BYTES))

    def settle(self, name: str, unit: Unit, edit: Edit, pair: Languages, glossary: Glossary) -> Outcome:
        decisions = self.decisions.about(name, unit)
        if not (decisions or self.offers_choices):
            return settled(unit, *edit)
        proposal, steps = edit

        def rerun(chosen: frozenset[Cause]) -> tuple[Step, ...]:
            return in_turn(partial(steps_for, self.pipeline_for(pair), unit, glossary, self.settings, proposal, chosen))

        def check(text: str) -> tuple[TermResult, ...]:
            segment = Segment(unit.source, text, unit.glossary)
            work = partial(self.pipeline_for(pair).check, segment, glossary, self.settings)
            return self._checks.get((pair, glossary.habits.digest, segment), partial(in_turn, work))

        texts = (pair, glossary.habits.digest, unit.source, unit.draft, unit.glossary, proposal.output)
        alternatives = self._alternatives.get(texts, partial(alternatives_of, proposal, steps, rerun))
        rulings, have_all_held = _rulings(decisions, proposal, alternatives)
        corrections = [decision.text for decision in decisions if decision.text is not None]
        if have_all_held or corrections:
            self.decisions.note_use(decisions)
        review = Review(proposal, alternatives, _room(unit), rulings)
        if corrections:
            pieces = [corrections[0]] if isinstance(corrections[0], str) else corrections[0]
            outcome = _corrected(unit, review, pieces, check)
        elif review.chosen != alternatives.made or Ruling.REJECT in rulings.values():
            outcome = _decided(unit, review, alternatives.steps(review.chosen), check, proposed=steps)
        else:
            return replace(settled(unit, *edit), review=review)
        if outcome.withheld not in (None, REJECTED):
            _log.warning("%s, segment %s: the reviewed text is not written: %s", name, unit.id, outcome.withheld)
        return outcome


def _room(unit: Unit) -> int | None:
    in_characters = (limit for limit in unit.limits if not limit.encoding)
    return min((max(limit.most - limit.used, 0) for limit in in_characters if limit.most is not None), default=None)


def _rulings(
    decisions: Sequence[SegmentDecision], proposal: Result, alternatives: Alternatives
) -> tuple[dict[Cause, Ruling], bool]:
    """The rulings that are on today's edits and findings, and whether no other one is left."""
    edits = [cause for bundle in alternatives.bundles for cause in bundle.causes]
    findings = {term.source for term in proposal.terms if term.status is Status.UNRESOLVED}
    rulings: dict[Cause, Ruling] = {}
    have_all_held = True
    for decision in decisions:
        if decision.decision:
            rulings |= dict.fromkeys(edits, decision.decision)
            have_all_held &= bool(edits)
    for ruled in (term for decision in decisions for term in decision.terms):
        if ruled.term in edits and ruled.new in (None, alternatives.new_words(ruled.term)):
            rulings[ruled.term] = ruled.decision
        elif ruled.term in edits or ruled.decision is Ruling.ACCEPT:
            have_all_held = False
        # A rejected edit that is no longer proposed needs no word: the glossary may have learnt from it.
        elif ruled.term in findings:
            rulings[ruled.term] = Ruling.REJECT
    return rulings, have_all_held


def _corrected(unit: Unit, review: Review, pieces: Sequence[str], check: _Check) -> Outcome:
    stand_ins = STAND_IN.findall(unit.draft)
    if len(pieces) != len(stand_ins) + 1 or any(map(STAND_IN.search, pieces)):
        objection = f"the correction must be a list of the {len(stand_ins) + 1} pieces around the segment's tags"
        return refused(unit, review.proposal, (), objection, review)
    text = "".join(chain.from_iterable(zip(pieces, [*stand_ins, ""], strict=True)))
    review = replace(review, correction=text)
    if fault := objection_to(text, unit.source, unit.draft):
        return refused(unit, review.proposal, (Step(text),), fault, review)
    return _decided(unit, review, (Step(text),) if text != unit.draft else (), check)


def _decided(
    unit: Unit, review: Review, steps: tuple[Step, ...], check: _Check, proposed: tuple[Step, ...] = ()
) -> Outcome:
    """The terms are judged anew, so that they agree with a check of the output."""
    output = steps[-1].text if steps else unit.draft
    if steps and (objection := unit.make_room(output)):
        return refused(unit, review.proposal, steps, objection, review)
    result = Result(unit.draft, output, tuple(_judged(review, merged_terms(check(output)))))
    if proposed and not steps:
        return Outcome(unit, result, proposed, REJECTED, review)
    return Outcome(unit, result, steps, None, review)


def _judged(review: Review, checked: Sequence[TermResult]) -> Iterator[TermResult]:
    """One for each of the proposal's merged terms, in its order, and then any others."""
    remaining = list(checked)
    proposed = merged_terms(review.proposal.terms)
    counterparts: dict[int, TermResult] = {}
    for index, old in sorted(enumerate(proposed), key=lambda item: item[1].status is Status.SKIPPED):
        if same := [term for term in remaining if term.source == old.source]:
            counterparts[index] = min(same, key=lambda one: (one.status is Status.SKIPPED, one.target != old.target))
            remaining.remove(counterparts[index])
    yield from (_updated(old, counterparts.get(index, old), review) for index, old in enumerate(proposed))
    yield from (replace(term, occurrences=()) for term in remaining)


def _updated(old: TermResult, new: TermResult, review: Review) -> TermResult:
    """The spans stay those of the draft."""
    was_violated = old.status in (Status.FIXED, Status.UNRESOLVED)
    if was_violated and new.status is Status.COMPLIANT:
        new = replace(new, status=Status.FIXED, confidence=old.confidence if review.correction is None else None)
    elif new.status is Status.UNRESOLVED and review.correction is None and review.alternatives.new_words(old.source):
        if old.source in review.rulings and old.source not in review.chosen:
            new = replace(new, reason=REJECTED)
        elif old.suggestion and old.source not in review.chosen:
            new = replace(old, suggestion=review.alternatives.text(review.chosen | {old.source}))
    unaffected = (Status.SKIPPED, Status.COMPLIANT) if was_violated else (Status.SKIPPED,)
    places = (one if one.status in unaffected else replace(one, status=new.status) for one in old.occurrences)
    return replace(new, occurrences=tuple(places))
