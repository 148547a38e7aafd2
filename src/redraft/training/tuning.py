"""Choosing how readily a model departs from the draft, and judging it, by what `redraft edit` makes of dev data."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

import numpy as np

from redraft.decoding.protocols import Hint
from redraft.editing.editor import pipeline_of
from redraft.evaluation.comparison import Comparison, EditedRecord, compare
from redraft.formats.jsonl import Example
from redraft.metrics.scores import measure, text_metrics
from redraft.runtime.onnx_model import OnnxModel, PrefixTree
from redraft.segment import Segment
from redraft.terminology.glossary import Glossary

# A value that is this many standard errors behind the best needs no more trying.
_HOPELESS = 3.0
_SIGNIFICANT = 0.05


@dataclass(frozen=True, slots=True)
class Verdict:
    """`p_value` allows for the choice among several values on the same data (Bonferroni)."""

    keep_bonus: float
    p_value: float
    dev: Comparison

    def __str__(self) -> str:
        dev, ter = self.dev, self.dev.scores["TER"]
        if not dev.modified:
            judgement = "The model does not beat doing nothing: it changed no segment"
        elif ter.output >= ter.draft:
            judgement = f"The model does not beat doing nothing (p = {self.p_value:.3f}); do not use it in full scope"
        elif self.p_value < _SIGNIFICANT:
            judgement = f"The model beats doing nothing, and that is significant (p = {self.p_value:.3f})"
        else:
            judgement = f"The model may beat doing nothing, but that could be chance (p = {self.p_value:.3f})"
        return (
            f"On {dev.segments} dev segments, with keep_bonus {self.keep_bonus:g}, TER goes from {ter.draft:.2f} to "
            f"{ter.output:.2f}: {dev.modified} modified, {dev.improved} improved, {dev.deteriorated} deteriorated.\n"
            f"{judgement}."
        )


class _Remembering(OnnxModel):
    """Decoding a segment with another bonus then repeats little work."""

    def __init__(self, folder: Path) -> None:
        super().__init__(folder)
        self._start = lru_cache(maxsize=4)(super().start)

    def start(self, source: str, hints: Sequence[Hint] = (), draft: str | None = None) -> PrefixTree:
        return self._start(source, tuple(hints), draft)


def tune(folder: Path, dev: Iterable[Example], bonuses: Sequence[float]) -> Verdict:
    """The bonus with the lowest TER. Of equals, the first."""
    model, glossary, ter = _Remembering(folder), Glossary(), text_metrics()["TER"]
    pipelines = {bonus: pipeline_of(model, model.config.model_copy(update={"keep_bonus": bonus})) for bonus in bonuses}
    records: dict[float, list[EditedRecord]] = {bonus: [] for bonus in bonuses}
    edits: dict[float, list[float]] = {bonus: [] for bonus in bonuses}
    edits_needed = cache(lambda output, reference: measure(ter, [output], [reference]).statistics[0, 0])
    best = bonuses[0]
    for example in dev:
        source, draft, reference = example.source, example.draft or "", example.reference
        for bonus, pipeline in pipelines.items():
            output = pipeline.run(Segment(source, draft, example.entries()), glossary, full=True)[0].output
            records[bonus].append(EditedRecord(source=source, draft=draft, output=output, reference=reference))
            edits[bonus].append(edits_needed(output, reference))
        best = min(pipelines, key=lambda bonus: sum(edits[bonus]))
        for bonus in list(pipelines):
            behind = np.subtract(edits[bonus], edits[best])
            if behind.sum() > _HOPELESS * np.linalg.norm(behind):
                del pipelines[bonus]
    comparison = compare(records[best], glossary, pipelines[best].languages)
    return Verdict(best, min(comparison.scores["TER"].p_value * len(bonuses), 1.0), comparison)
