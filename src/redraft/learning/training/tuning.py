"""Choosing how readily a model departs from the draft, and judging it, by what `redraft edit` makes of dev data."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from redraft.editing.loading import pipeline_of
from redraft.formats.bilingual.jsonl import Example
from redraft.learning.evaluation.comparison import Comparison, EditedRecord, compare, edited
from redraft.learning.evaluation.scores import edits_needed
from redraft.learning.evaluation.significance import format_p
from redraft.models.kinds import load_model
from redraft.terms.glossary import Glossary

# A value that is this many standard errors behind the best needs no more trying.
_HOPELESS = 3.0
_SIGNIFICANT = 0.05


@dataclass(frozen=True, slots=True)
class Judgement:
    """`p_value` allows for the choice among several values on the same data (Bonferroni)."""

    keep_bonus: float
    p_value: float
    dev: Comparison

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
            f"{judgement}."
        )


def settle_bonus(folder: Path, dev: Iterable[Example], bonuses: Sequence[float]) -> Judgement:
    """Write the bonus with the lowest TER into the folder's config. Of equals, the first."""
    model = load_model(folder)
    model.remember()
    pipelines = {bonus: pipeline_of(model, model.config.changed(keep_bonus=bonus)) for bonus in bonuses}
    records: dict[float, list[EditedRecord]] = {bonus: [] for bonus in bonuses}
    edits: dict[float, list[float]] = {bonus: [] for bonus in bonuses}
    best, errors = bonuses[0], cache(edits_needed)
    for example in dev:
        for bonus, pipeline in pipelines.items():
            records[bonus].append(record := edited(pipeline, example))
            edits[bonus].append(errors(record.output, record.reference))
        best = min(pipelines, key=lambda bonus: sum(edits[bonus]))
        for bonus in list(pipelines):
            behind = np.subtract(edits[bonus], edits[best])
            if behind.sum() > _HOPELESS * np.linalg.norm(behind):
                del pipelines[bonus]
    model.config.changed(keep_bonus=best).write(folder)
    comparison = compare(records[best], Glossary(), pipelines[best].languages)
    return Judgement(best, min(comparison.scores["TER"].p_value * len(bonuses), 1.0), comparison)
