"""Terms scope: the model finds each term's place, the grammar lists what could stand there, the model chooses."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache, partial
from typing import NamedTuple

import numpy as np

from redraft.core.arrays import Floats
from redraft.core.entries import Entry, PartOfSpeech
from redraft.core.segments import Status
from redraft.core.spans import Change, Span, apply_changes, right_to_left
from redraft.editing.hints import hints_for
from redraft.editing.locating import Attention, Place, copied_run
from redraft.editing.passages import Passage, passages
from redraft.editing.rewriter import Verdict
from redraft.editing.working_draft import WorkingDraft
from redraft.languages.language import Repair, Site
from redraft.models.seq2seq.protocols import Model, ScorerState
from redraft.models.seq2seq.scoring import score_alternatives
from redraft.terms.compliance import Usage
from redraft.terms.matching import Matcher, Occurrence, Term

_LOOKAHEAD = 4
_MOST_OPTIONS = 10
# Nats for each unit of evidence about the place.
_EVIDENCE_WEIGHT = 15.0
# Below this evidence a place may be a neighbour of a term that the draft left out. The repair must then beat the draft.
_CLEAR_EVIDENCE = 0.25
# At a clear place, a repair is unsound if the model finds it this many nats less likely than the draft.
_IMPLAUSIBLE = 25.0
# A forbidden word that attends less than this to the term is there for another word of the source.
_FORBIDDEN_SHARE = 0.1


class TermRewriter:
    def __init__(self, model: Model, matcher: Matcher) -> None:
        self._model, self._matcher = model, matcher

    def rewrite(self, source: str, draft: WorkingDraft) -> dict[Term, Verdict]:
        verdicts = {}
        faults = {usage.term: usage.faults for usage in draft.usages}
        for passage in passages(source, draft.original):
            due = [usage for usage in draft.usages if faults[usage.term] and _inside(usage.term, passage)]
            if not due or not passage.draft.length:
                continue
            repairer = _PassageRepairer(self._model, self._matcher, source, draft, passage)
            for usage in repairer.in_draft_order(due):
                for _ in range(min(faults[usage.term], max(len(_inside(usage.term, passage)), len(usage.forbidden)))):
                    if verdict := repairer.repair(usage):
                        verdicts[usage.term] = verdict
                        break
                    faults[usage.term] -= 1
        return verdicts


class _Option(NamedTuple):
    repair: Repair
    place: Place

    @property
    def prior(self) -> float:
        return _EVIDENCE_WEIGHT * self.place.evidence - self.repair.penalty


class _PassageRepairer:
    """Repairs one passage term by term. The draft's changes refer to all of it, all else to the passage."""

    def __init__(self, model: Model, matcher: Matcher, source: str, draft: WorkingDraft, passage: Passage) -> None:
        self._model, self._language, self._draft, self._passage = model, matcher.target_language, draft, passage
        self._window = _followed(passage.draft, draft.changes)
        self._whole_source, self._source = source, passage.source.of(source)
        self._text = self._window.of(draft.current)
        # Models and taggers read capitals badly, so they get normal spelling, and their changes are capitalised.
        terms = (usage.term for usage in draft.usages if not usage.term.preferred.source.isupper())
        if any(one.span.of(source).isupper() for term in terms for one in _inside(term, passage)):
            self._source, self._text = matcher.source_language.recase(self._source), self._language.recase(self._text)
        alignment = model.align(self._source, self._text)
        self._attention = Attention(alignment, matcher.source_language.units(self._source), self._text)
        self._start = cache(partial(model.start, self._source))
        self._repaired: list[Span] = []
        self._done: set[Term] = set()

    def in_draft_order(self, usages: Sequence[Usage]) -> list[Usage]:
        return sorted(usages, key=lambda usage: int(self._weights(usage.term.occurrences).argmax()))

    def repair(self, usage: Usage) -> Verdict | None:
        """Put the term in once more, or say why not."""
        term = usage.term
        if not (found := self._places(usage)):
            if usage.forbidden and not usage.missing:
                return Verdict(Status.SKIPPED, "the forbidden word in the draft translates something else")
            if usage.admitted or term in self._done:
                return Verdict(Status.SKIPPED, "the draft has no separate word for this occurrence")
            return Verdict(Status.UNRESOLVED, "no word of the draft is recognisably this term's translation")
        if not term.admitted:
            return Verdict(Status.UNRESOLVED, "the draft has this forbidden term, and the glossary admits no other")
        # A source word may have a noun and a verb for its targets. The draft decides between their first entries.
        firsts: dict[PartOfSpeech | None, Entry] = {}
        for entry in term.admitted:
            if firsts.setdefault(self._language.part_of_speech(entry), entry) is not entry:
                continue
            if options := self._options(term, entry, found):
                return self._choose(term, entry, options)
        return self._why_no_option(term.preferred, found[0].span)

    def _choose(self, term: Term, entry: Entry, options: Sequence[_Option]) -> Verdict | None:
        repair, place = options[0]
        if len(options) == 1 and not (repair.choices or repair.penalty) and place.evidence > _CLEAR_EVIDENCE:
            return self._make(list(repair.changes), place.span, term)
        terms = [replace(term, entries=(entry,)) if use.term == term else use.term for use in self._draft.usages]
        state = self._start(tuple(hints_for(terms, self._language, self._passage.source)))
        scores = self._scores(state, [(), *(option.repair.changes for option in options)])
        best = int(np.argmax(scores[1:] + [option.prior for option in options]))
        repair, place = options[best]
        if scores[best + 1] < scores[0] - _IMPLAUSIBLE * (place.evidence > _CLEAR_EVIDENCE):
            reason = f"the model finds the term implausible in place of '{place.span.of(self._text)}'"
            return Verdict(Status.UNRESOLVED, reason)
        changes = list(repair.changes)
        for choice in repair.choices:
            if not any(new.span.overlaps(old.span) for option in choice for new in option.changes for old in changes):
                scores = self._scores(state, [(*changes, *option.changes) for option in choice])
                changes += choice[int(np.argmax(scores - [option.penalty for option in choice]))].changes
        return self._make(changes, place.span, term)

    def _spans(self, occurrences: Iterable[Occurrence]) -> list[Span]:
        return [occurrence.span.shifted(-self._passage.source.start) for occurrence in occurrences]

    def _weights(self, occurrences: Iterable[Occurrence]) -> Floats:
        return self._attention.to(self._spans(occurrences))

    def _now(self, spans: Iterable[Span]) -> list[Span]:
        """Spans of the original draft, in the passage as it stands."""
        return [_followed(span, self._draft.changes).shifted(-self._window.start) for span in spans]

    def _places(self, usage: Usage) -> list[Place]:
        whole = Span(0, len(self._text))
        for span in self._now(usage.forbidden):
            is_free = whole.contains(span) and not any(map(span.overlaps, self._repaired))
            if is_free and self._weights(usage.term.occurrences)[slice(*span)].mean() > _FORBIDDEN_SHARE:
                return [Place(span, 1.0)]
        if not usage.missing:
            return []
        occurrences, taken = list(usage.term.occurrences), list(self._repaired)
        for other in self._draft.usages:
            # Attention cannot tell the "box" of "Maple Box" from another "box", nor can the word count.
            if usage.term.includes(other.term) and other.admitted:
                occurrences += other.term.occurrences
            else:
                taken += self._now(other.admitted)
        # That other word's translation may be next door, beyond a preposition.
        unbroken = len(occurrences) > len(usage.term.occurrences)
        units = self._language.units(self._text)
        found = self._attention.places(self._text, units, self._spans(occurrences), taken, unbroken)
        # A repeated term is often a pronoun in the draft, or left out. So a further occurrence needs more evidence.
        is_repeat = usage.admitted or usage.term in self._done
        return [place for place in found if place.evidence > 2 * _CLEAR_EVIDENCE or not is_repeat]

    def _options(self, term: Term, entry: Entry, found: Sequence[Place]) -> list[_Option]:
        """The likeliest repairs that give different texts."""
        options = []
        for span, evidence in found:
            occurrence = max(
                _inside(term, self._passage), key=lambda one: float(self._weights([one])[slice(*span)].sum())
            )
            untranslated = copied_run(self._whole_source, occurrence.span, self._text, span)
            site = Site(span, occurrence.plural, occurrence.used_as, untranslated)
            repairs = self._language.repairs(entry, self._text, site)
            options += [_Option(repair, Place(span, evidence)) for repair in repairs]
        by_text: dict[str, _Option] = {}
        for option in sorted(options, key=lambda option: -option.prior):
            by_text.setdefault(apply_changes(self._text, right_to_left(option.repair.changes)), option)
        return list(by_text.values())[:_MOST_OPTIONS]

    def _why_no_option(self, entry: Entry, span: Span) -> Verdict:
        wanted, actual = self._language.part_of_speech(entry), self._language.part_of_speech_at(self._text, span)
        old = span.of(self._text)
        if wanted and actual and wanted is not actual:
            return Verdict(Status.SKIPPED, f"the entry is for the {wanted}, and the draft has the {actual} '{old}'")
        return Verdict(Status.UNRESOLVED, f"no form of the term can replace '{old}'")

    def _scores(self, state: ScorerState, alternatives: Sequence[Iterable[Change]]) -> Floats:
        texts = (apply_changes(self._text, right_to_left(changes)) for changes in alternatives)
        return score_alternatives(state, [self._model.pieces(text) for text in texts], _LOOKAHEAD)

    def _make(self, changes: list[Change], place: Span, term: Term) -> Verdict | None:
        written = self._draft.current[self._window.start :]
        ordered, in_draft = right_to_left(changes), []
        for index, (span, text) in enumerate(ordered):
            near = Span(span.start - (not span.length), span.end)
            if near.of(written).isupper() and near.of(written) != near.of(self._text):
                # Some letters become two in capitals, and both texts must keep the same offsets.
                same_length = "".join(one if len(one.upper()) == 1 else one.upper().lower() for one in text)
                ordered[index], text = Change(span, same_length), text.upper()
            in_draft.append(Change(span.shifted(self._window.start), text))
        if fault := self._draft.try_changes(in_draft, term):
            return Verdict(Status.UNRESOLVED, fault)
        self._done.add(term)
        self._text = apply_changes(self._text, ordered)
        self._repaired = [_followed(span, ordered) for span in (*self._repaired, place)]
        for change in ordered:
            self._attention.follow(change)
        return None


def _inside(term: Term, passage: Passage) -> list[Occurrence]:
    return [occurrence for occurrence in term.occurrences if passage.source.contains(occurrence.span)]


def _followed(span: Span, changes: Iterable[Change]) -> Span:
    for change in changes:
        span = change.follow(span)
    return span
