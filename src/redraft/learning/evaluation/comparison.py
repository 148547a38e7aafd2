"""Scores of edited segments beside those of their drafts."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from redraft.core.language_tags import Languages
from redraft.core.options import Scope, Settings
from redraft.core.segments import Segment
from redraft.editing.pipeline import Pipeline
from redraft.formats.bilingual.jsonl import DraftRecord, Example
from redraft.learning.evaluation.scores import Measured, measure, percentage, text_metrics
from redraft.learning.evaluation.significance import p_value
from redraft.markup.masking import Masked
from redraft.models.scheduling import side_by_side
from redraft.terms.compliance import usages
from redraft.terms.glossary import Glossary
from redraft.terms.matching import matcher_for

# So many examples are edited side by side. Between two such batches, tuning gives up values and looks at the clock.
EXAMPLES_AT_ONCE = 32


class EditedRecord(DraftRecord):
    output: str
    reference: str


@dataclass(frozen=True, slots=True)
class Score:
    draft: float
    output: float
    p_value: float
    signature: str


@dataclass(frozen=True, slots=True)
class Comparison:
    """A segment has improved if it needs fewer TER edits than its draft. `faithfulness` is TER against the drafts."""

    segments: int
    modified: int
    improved: int
    deteriorated: int
    scores: dict[str, Score]
    faithfulness: float


def edited(pipeline: Pipeline, example: Example) -> EditedRecord:
    """In full scope, with the example's own terms."""
    source, draft = example.source, example.draft or ""
    result, _ = pipeline.run(Segment(source, draft, example.entries()), Glossary(), Settings(Scope.FULL))
    return EditedRecord(source=source, draft=draft, output=result.output, reference=example.reference)


def edited_by_each(pipelines: Mapping[float, Pipeline], examples: Sequence[Example]) -> list[dict[float, EditedRecord]]:
    """On all cores. One thread takes an example through all pipelines, so that a model can remember it."""
    return list(side_by_side(lambda example: {key: edited(one, example) for key, one in pipelines.items()}, examples))


def compare(records: Sequence[EditedRecord], glossary: Glossary, languages: Languages) -> Comparison:
    references = [record.reference for record in records]
    systems = [record.draft for record in records], [record.output for record in records]
    measured = {
        name: [measure(metric, texts, references) for texts in systems] for name, metric in text_metrics().items()
    }
    if terms := term_scores(records, glossary, languages):
        measured["Term%"] = terms
    draft_edits, output_edits = (system.statistics[:, 0] for system in measured["TER"])
    return Comparison(
        segments=len(records),
        modified=sum(record.output != record.draft for record in records),
        improved=int((output_edits < draft_edits).sum()),
        deteriorated=int((output_edits > draft_edits).sum()),
        scores={
            name: Score(draft.score, output.score, p_value(draft, output), draft.signature)
            for name, (draft, output) in measured.items()
        },
        faithfulness=measure(text_metrics()["TER"], systems[1], systems[0]).score,
    )


def term_scores(records: Sequence[EditedRecord], glossary: Glossary, languages: Languages) -> list[Measured]:
    """The share of the sources' term occurrences that draft and output answer. Empty if there are none."""
    matcher = matcher_for(languages)
    counts: tuple[list[tuple[int, int]], ...] = [], []
    for record in records:
        terms = matcher.match(Masked.of(record.source).plain, [Glossary(record.entries()).index, glossary.index])
        terms = [term for term in terms if term.admitted and not term.skip_reason]
        wanted = sum(len(term.occurrences) for term in terms)
        for system, text in zip(counts, (record.draft, record.output), strict=True):
            missing = sum(usage.missing for usage in usages(terms, Masked.of(text).plain, matcher.target_language))
            system.append((wanted - missing, wanted))
    total = sum(wanted for _, wanted in counts[0])
    return [percentage(system, f"occurrences:{total}|match:word-forms") for system in counts] if total else []
