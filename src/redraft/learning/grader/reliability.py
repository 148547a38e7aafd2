"""Whether edits are accepted as often as their confidence says."""

import io
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, partial
from itertools import pairwise
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

import matplotlib as mpl
from matplotlib.figure import Figure

from redraft.core.language_tags import Languages
from redraft.core.options import Settings
from redraft.core.segments import Segment, Status
from redraft.editing.loading import pipeline_for
from redraft.formats.writing import write_atomically
from redraft.learning.grader.cases import Case, Kind
from redraft.terms.glossary import Glossary
from redraft.terms.reading import Models

_EDGES = (0.0, 0.25, 0.5, 0.7, 0.85, 0.95, 1.01)


class Outcome(NamedTuple):
    confidence: float
    is_accepted: bool
    weight: float


class Band(NamedTuple):
    """The edits with about the same confidence: its mean, the share that is accepted, and their number."""

    confidence: float
    accepted: float
    edits: int


def outcomes(cases: Iterable[Case], models: Models) -> Iterator[Outcome]:
    """An edit is accepted if the entry applies, the right words are replaced, and it gives any reference."""
    pipeline = cache(partial(pipeline_for, encoder=models))
    for case in cases:
        if case.kind is Kind.PHRASE:
            continue
        own, segment = pipeline(Languages("en", case.language)), Segment(case.source, case.draft, (case.entry,))
        result, _ = own.run(segment, Glossary([]), Settings(min_confidence=0))
        term = result.terms[0]
        if term.status is Status.FIXED and term.confidence is not None:
            is_in_place = case.is_at(term.occurrences[0].draft_span)
            is_accepted = case.is_accepted and (result.output == case.reference if case.reference else is_in_place)
            yield Outcome(term.confidence, is_accepted, case.weight)


def bands(found: Sequence[Outcome]) -> list[Band]:
    groups = ([one for one in found if low <= one.confidence < high] for low, high in pairwise(_EDGES))
    columns = (zip(*group, strict=True) for group in groups if group)
    return [Band(fmean(said, weights), fmean(done, weights), len(weights)) for said, done, weights in columns]


def plot_reliability(found: Sequence[Band], path: Path) -> None:
    figure = Figure(figsize=(4.2, 4), layout="constrained")
    axes = figure.subplots()
    axes.plot([0, 1], [0, 1], color="grey", linestyle="dashed", linewidth=1)
    axes.plot([band.confidence for band in found], [band.accepted for band in found], marker="o")
    for band in found:
        axes.annotate(f"{band.edits} edits", band[:2], (-7, 4), textcoords="offset points", ha="right", size=8)
    axes.set(xlabel="confidence", ylabel="share of edits accepted", xlim=(-0.1, 1.03), ylim=(0, 1.06))
    image = io.BytesIO()
    with mpl.rc_context({"svg.fonttype": "none", "svg.hashsalt": "reliability"}):
        figure.savefig(image, format="svg", metadata={"Date": None})
    write_atomically(path, image.getvalue())
