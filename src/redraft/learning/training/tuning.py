"""Choosing how readily a model departs from the draft, and judging it, by what `redraft edit` makes of dev data."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from redraft.core.entries import Entry
from redraft.editing.loading import pipeline_of
from redraft.formats.bilingual.jsonl import Example
from redraft.jobs.journal import batched
from redraft.learning.evaluation.comparison import EXAMPLES_AT_ONCE, Comparison, EditedRecord, compare, edited_by_each
from redraft.learning.evaluation.scores import edits_needed
from redraft.learning.evaluation.significance import format_p
from redraft.learning.evaluation.term_use import TermUse, term_use
from redraft.models.kinds import load_model
from redraft.terms.glossary import Glossary

# A value that is this many standard errors behind the best needs no more trying.
_HOPELESS = 3.0
_SIGNIFICANT = 0.05
_NO_TERMS = "No terms were found in the dev segments, so nothing shows how they fare."


@dataclass(frozen=True, slots=True)
class Judgement:
    """`p_value` allows for the choice among several values on the same data (Bonferroni)."""

    keep_bonus: float
    p_value: float
    dev: Comparison
    terms: TermUse | None

    def __str__(self) -> str:
        dev, ter = self.dev, self.dev.scores["TER"]
        chance = format_p(self.p_value)
        if not dev.modified:
            judgement = "The model does not beat doing nothing: it changed no segment"
        elif ter.output >= ter.draft:
            judgement = f"The model does not beat doing nothing ({chance}); do not use it in full scope"
        elif self.p_value < _SIGNIFICANT:
            judgement = f"The model beats doing nothing, and that is significant ({chance})"
        else:
            judgement = f"The model may beat doing nothing, but that could be chance ({chance})"
        return (
            f"On {dev.segments} dev segments, with keep_bonus {self.keep_bonus:g}, TER goes from {ter.draft:.2f} to "
            f"{ter.output:.2f}: {dev.modified} modified, {dev.improved} improved, {dev.deteriorated} deteriorated.\n"
            f"{self.terms or _NO_TERMS}\n{judgement}."
        )


def settle_bonus(
    folder: Path, dev: Iterable[Example], bonuses: Sequence[float], dictionary: Sequence[Entry]
) -> Judgement:
    """Write the bonus with the lowest TER into the folder's config. Of equals, the first.

    The `dictionary` only serves to judge terms, in dev data that has none.
    """
    model = load_model(folder)
    if len(bonuses) > 1:
        model.remember()
    pipelines = {bonus: pipeline_of(model, model.config.changed(keep_bonus=bonus)) for bonus in bonuses}
    edits: dict[float, list[float]] = {bonus: [] for bonus in bonuses}
    examples: list[Example] = []
    rows: list[dict[float, EditedRecord]] = []
    best, errors = bonuses[0], cache(edits_needed)
    for batch in batched(dev, EXAMPLES_AT_ONCE):
        examples += batch
        # Values are given up example by example, so the size of a batch does not shape the result.
        for row in edited_by_each(pipelines, batch):
            rows.append(row)
            for bonus in pipelines:
                edits[bonus].append(errors(row[bonus].output, row[bonus].reference))
            best = min(pipelines, key=lambda bonus: sum(edits[bonus]))
            pipelines = {bonus: one for bonus, one in pipelines.items() if not _is_hopeless(edits[bonus], edits[best])}
    model.config.changed(keep_bonus=best).write(folder)
    records = [row[best] for row in rows]
    comparison = compare(records, Glossary(), pipelines[best].languages)
    terms = term_use(pipelines[best], examples, records, dictionary)
    return Judgement(best, min(comparison.scores["TER"].p_value * len(bonuses), 1.0), comparison, terms)


def _is_hopeless(edits: Sequence[float], fewest: Sequence[float]) -> bool:
    behind = np.subtract(edits, fewest)
    return bool(behind.sum() > _HOPELESS * np.linalg.norm(behind))
