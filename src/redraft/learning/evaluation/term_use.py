"""How the terms of post-edits fare under a model, with a glossary and without."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import islice

from redraft.core.entries import Entry
from redraft.editing.pipeline import Pipeline
from redraft.formats.bilingual.jsonl import Example
from redraft.learning.corpus.mining import StemMiner
from redraft.learning.evaluation.comparison import EditedRecord, edited, term_scores
from redraft.learning.evaluation.scores import Measured
from redraft.models.scheduling import side_by_side
from redraft.terms.glossary import Glossary
from redraft.terms.matching import matcher_for

# Each is edited once more.
_MOST_SEGMENTS = 100


@dataclass(frozen=True, slots=True)
class TermUse:
    """The percentages of the terms' `occurrences` that are right."""

    occurrences: int
    draft: float
    without_glossary: float
    with_glossary: float

    def __str__(self) -> str:
        return (
            f"Of {self.occurrences} terms that the post-edits use, the drafts have {self.draft:.1f}%, the output "
            f"{self.without_glossary:.1f}%, and with them as a glossary {self.with_glossary:.1f}%."
        )


def term_use(
    pipeline: Pipeline, examples: Sequence[Example], records: Sequence[EditedRecord], dictionary: Sequence[Entry]
) -> TermUse | None:
    """`records` are what the pipeline made of the examples. If none of those has terms, the `dictionary` finds some."""
    has_own = any(example.glossary for example in examples)
    miner = StemMiner(() if has_own else dictionary, matcher_for(pipeline.languages))
    marked = examples if has_own else miner.marked(examples, keep=1, as_written=False)
    chosen = list(islice((pair for pair in zip(marked, records, strict=True) if pair[0].glossary), _MOST_SEGMENTS))
    if not chosen:
        return None
    with_terms, known = zip(*chosen, strict=True)

    def scores(outputs: Sequence[EditedRecord]) -> list[Measured]:
        pairs = zip(outputs, with_terms, strict=True)
        judged = [record.model_copy(update={"glossary": example.glossary}) for record, example in pairs]
        return term_scores(judged, Glossary(), pipeline.languages)

    other_way = [example.model_copy(update={"glossary": None}) for example in with_terms] if has_own else with_terms
    new = list(side_by_side(partial(edited, pipeline), other_way))
    unaided, aided = (scores(new), scores(known)) if has_own else (scores(known), scores(new))
    if not aided:
        return None
    drafts, outputs = aided
    return TermUse(int(drafts.statistics[:, 1].sum()), drafts.score, unaided[1].score, outputs.score)
