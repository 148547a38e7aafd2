"""Terms scope: the model finds each term's place, the grammar lists what could stand there, the model chooses."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from redraft.decoding.forcing import score_alternatives
from redraft.decoding.protocols import Candidate, Floats, Request, ScorerState, Verdict
from redraft.editing.hints import hints_for
from redraft.editing.locating import Place, character_weights, places
from redraft.editing.passages import Passage, passages
from redraft.runtime.onnx_model import OnnxModel
from redraft.segment import Change, Span, Status, apply_changes, right_to_left
from redraft.terminology.compliance import Usage
from redraft.terminology.language import Language, Repair, Site
from redraft.terminology.matching import Occurrence, Term
from redraft.terminology.words import fold

_LOOKAHEAD = 4
_MOST_REPAIRS = 10
# Nats for each unit of evidence about the place.
_EVIDENCE_WEIGHT = 12.0
# A repair is unsound if the model, though it is told the term, finds it this much less likely than the draft.
_IMPLAUSIBLE = 25.0


class TermRewriter:
    def __init__(self, model: OnnxModel, language: Language) -> None:
        self._model, self._language = model, language

    def rewrite(self, request: Request) -> Candidate:
        candidate = Candidate()
        faults = {usage.term: usage.faults for usage in request.usages}
        for passage in passages(request.source, request.draft):
            due = [usage for usage in request.usages if faults[usage.term] and _inside(usage.term, passage)]
            if not due:
                continue
            job = _PassageRepair(self._model, self._language, request, passage, candidate.changes)
            for usage in job.in_draft_order(due):
                for _ in range(min(faults[usage.term], max(len(_inside(usage.term, passage)), len(usage.forbidden)))):
                    if verdict := job.repair(usage):
                        candidate.verdicts[usage.term] = verdict
                        break
                    faults[usage.term] -= 1
            candidate.changes += job.changes
        return candidate


def _inside(term: Term, passage: Passage) -> list[Occurrence]:
    return [occurrence for occurrence in term.occurrences if passage.source.contains(occurrence.span)]


def _followed(span: Span, changes: Iterable[Change]) -> Span:
    for change in changes:
        span = change.follow(span)
    return span


@dataclass
class _PassageRepair:
    """Repairs one passage term by term. Offsets are the passage's own, except in `earlier` and `changes`."""

    model: OnnxModel
    language: Language
    request: Request
    passage: Passage
    earlier: Sequence[Change]
    changes: list[Change] = field(default_factory=list)

    def __post_init__(self) -> None:
        self._window = _followed(self.passage.draft, self.earlier)
        self._source = self.passage.source.of(self.request.source)
        self._text = self._window.of(apply_changes(self.request.draft, self.earlier))
        # Models and taggers read capitals badly, so they get normal spelling, and their changes are capitalised.
        self._in_capitals = self._text.isupper() and self._source.isupper() and len(self._text) > 4
        if self._in_capitals:
            self._source, self._text = fold(self._source), self.language.recase(self._text)
        self._alignment = self.model.align(self._source, self._text)
        self._aligned_length = len(self._text)
        self._own_changes: list[Change] = []
        self._taken = [self._local(span) for usage in self.request.usages for span in usage.admitted]

    def _local(self, span: Span) -> Span:
        """A span of the request's draft, in the passage as it now stands."""
        return _followed(_followed(span, self.earlier).shifted(-self._window.start), self._own_changes)

    def _weights(self, occurrences: Sequence[Occurrence]) -> Floats:
        spans = [occurrence.span.shifted(-self.passage.source.start) for occurrence in occurrences]
        weights = character_weights(self._alignment, spans, self._aligned_length)
        for span, text in self._own_changes:
            weights = np.concatenate([weights[: span.start], np.zeros(len(text), np.float32), weights[span.end :]])
        return weights

    @cached_property
    def _state(self) -> ScorerState:
        terms = [usage.term for usage in self.request.usages]
        return self.model.start(self._source, hints_for(terms, self.language, self.passage.source))

    def in_draft_order(self, usages: Sequence[Usage]) -> list[Usage]:
        if not self._text:
            return list(usages)
        return sorted(usages, key=lambda usage: int(self._weights(_inside(usage.term, self.passage)).argmax()))

    def repair(self, usage: Usage) -> Verdict | None:
        """Put the term in once more, or say why not."""
        entry = usage.term.preferred
        if entry.forbidden:
            return Verdict(Status.UNRESOLVED, "the draft has this forbidden term, and the glossary admits no other")
        occurrences = _inside(usage.term, self.passage)
        found = self._forbidden_places(usage) or places(
            self._text, self.language.units(self._text), self._weights(occurrences), self._taken
        )
        if not found:
            if usage.admitted or self._is_shared(occurrences):
                return Verdict(Status.SKIPPED, "the draft has no separate word for this occurrence")
            return Verdict(Status.UNRESOLVED, "no word of the draft translates the term")

        options: list[tuple[Repair, float, Span]] = []
        for span, evidence in found:
            occurrence = max(occurrences, key=lambda one: float(self._weights([one])[span.start : span.end].sum()))
            repairs = self.language.repairs(entry, self._text, Site(span, occurrence.plural, occurrence.used_as))
            options += [(repair, _EVIDENCE_WEIGHT * evidence - repair.penalty, span) for repair in repairs]
        if not options:
            wanted, actual = self.language.part_of_speech(entry), self.language.part_of_speech_at(self._text, found[0].span)
            if wanted and actual and wanted is not actual:
                return Verdict(Status.SKIPPED, f"the entry is for the {wanted}, and the draft has the {actual} '{found[0].span.of(self._text)}'")
            return Verdict(Status.UNRESOLVED, f"no form of the term can replace '{found[0].span.of(self._text)}'")

        options = self._distinct(options)
        scores = self._scores([(), *(repair.changes for repair, _, _ in options)])
        best = int(np.argmax(scores[1:] + [prior for _, prior, _ in options]))
        repair, _, span = options[best]
        if scores[best + 1] < scores[0] - _IMPLAUSIBLE:
            return Verdict(Status.UNRESOLVED, f"the model finds the term implausible in place of '{span.of(self._text)}'")
        return self._make(self._with_choices(repair), span, usage.term)

    def _forbidden_places(self, usage: Usage) -> list[Place]:
        spans = (self._local(span) for span in usage.forbidden)
        whole = Span(0, len(self._text))
        return [Place(span, 0.0) for span in spans if whole.contains(span) and not any(map(span.overlaps, self._taken))][:1]

    def _is_shared(self, occurrences: Sequence[Occurrence]) -> bool:
        """Whether the words for the term already serve another one."""
        return bool(places(self._text, self.language.units(self._text), self._weights(occurrences), []))

    def _distinct(self, options: list[tuple[Repair, float, Span]]) -> list[tuple[Repair, float, Span]]:
        best: dict[str, tuple[Repair, float, Span]] = {}
        for option in sorted(options, key=lambda option: -option[1]):
            best.setdefault(apply_changes(self._text, right_to_left(option[0].changes)), option)
        return list(best.values())[:_MOST_REPAIRS]

    def _scores(self, alternatives: Sequence[Iterable[Change]]) -> Floats:
        tokenizer = self.model.tokenizer
        texts = (apply_changes(self._text, right_to_left(changes)) for changes in alternatives)
        return score_alternatives(self._state, [(*tokenizer.encode(text), tokenizer.end) for text in texts], _LOOKAHEAD)

    def _with_choices(self, repair: Repair) -> list[Change]:
        changes = list(repair.changes)
        for choice in repair.choices:
            if not any(new.span.overlaps(old.span) for option in choice for new in option.changes for old in changes):
                scores = self._scores([(*changes, *option.changes) for option in choice])
                changes += choice[int(np.argmax(scores - [option.penalty for option in choice]))].changes
        return changes

    def _make(self, changes: list[Change], place: Span, term: Term) -> Verdict | None:
        ordered = right_to_left(changes)
        in_draft = [
            Change(span.shifted(self._window.start), text.upper() if self._in_capitals else text) for span, text in ordered
        ]
        if fault := self.request.check([*self.earlier, *self.changes, *in_draft], term):
            return Verdict(Status.UNRESOLVED, fault)
        self._text = apply_changes(self._text, ordered)
        self._taken = [_followed(span, ordered) for span in (*self._taken, place)]
        self._own_changes += ordered
        self.changes += in_draft
        return None
