"""What the sentence says about the sense of a term. This costs several passes of the encoder."""

import math
from typing import NamedTuple

from redraft.core.ports import Aligner
from redraft.core.spans import Span
from redraft.core.words import capitalise, has_inner_capital
from redraft.terms.senses import Replacement


class MeaningEvidence(NamedTuple):
    """From the term, the old word and the target, each read by itself."""

    old_to_target: float
    term_to_target: float
    term_to_old: float
    # Of the old word in its sentence to the term by itself: high if the term has its usual sense.
    usual_sense: float
    old_to_sentence: float
    # How much nearer the rest of the sentence is to the target than to the old word.
    topic_prefers_target: float


class TrialEvidence(NamedTuple):
    """From the draft with the target in the old word's place."""

    # How much nearer that brings it to the source's meaning.
    shift: float
    old_to_new: float


class DefinitionEvidence(NamedTuple):
    has_definition: float = 0.0
    definition_to_old: float = 0.0
    definition_to_sentence: float = 0.0


def context_evidence(
    aligner: Aligner, replacement: Replacement
) -> tuple[MeaningEvidence, TrialEvidence, DefinitionEvidence]:
    return _meanings(aligner, replacement), _trial(aligner, replacement), _definition(aligner, replacement)


def _meanings(aligner: Aligner, replacement: Replacement) -> MeaningEvidence:
    (excerpt, _, span, entry), likeness = replacement, aligner.likeness
    term, old, target = replacement.term, replacement.old, entry.target
    term_to_target, term_to_old = likeness(term, target), likeness(term, old)
    old_to_sentence, target_to_sentence = likeness(excerpt.source, old), likeness(excerpt.source, target)
    owed_to_term = likeness(excerpt.source, term) * (term_to_target - term_to_old)
    return MeaningEvidence(
        old_to_target=likeness(old, target),
        term_to_target=term_to_target,
        term_to_old=term_to_old,
        usual_sense=aligner.affinities(term, [Span(0, len(term))], excerpt.draft, [span]).item(),
        old_to_sentence=old_to_sentence,
        topic_prefers_target=target_to_sentence - old_to_sentence - owed_to_term,
    )


def _trial(aligner: Aligner, replacement: Replacement) -> TrialEvidence:
    excerpt, _, span, entry = replacement
    source, draft = excerpt.source, excerpt.draft
    changed, new = _with_target(draft, span, entry.target)
    shift = aligner.likeness(source, changed) - aligner.likeness(source, draft)
    return TrialEvidence(
        # One word moves a long sentence less than a short one.
        shift=math.tanh(shift * math.sqrt(len(source)) / 2),
        old_to_new=aligner.affinities(draft, [span], changed, [new]).item(),
    )


def _definition(aligner: Aligner, replacement: Replacement) -> DefinitionEvidence:
    if not (definition := replacement.entry.definition):
        return DefinitionEvidence()
    to_old, to_sentence = (aligner.likeness(definition, text) for text in (replacement.old, replacement.excerpt.source))
    return DefinitionEvidence(1.0, to_old, to_sentence)


def _with_target(draft: str, span: Span, target: str) -> tuple[str, Span]:
    """The draft with the uninflected target in the span's place, and where that stands. No grammar is needed."""
    before, after = draft[: span.start], draft[span.end :]
    if span.of(draft)[0].isupper() and not has_inner_capital(target):
        target = capitalise(target)
    before += "-" * (before[-1:].islower() and target[0].isupper())
    after = "-" * after[:1].islower() + after
    return before + target + after, Span(len(before), len(before) + len(target))
