"""How quality and faithfulness to the draft trade off as the post-editing penalty varies."""

import io
from collections.abc import Iterable, Mapping, Sequence

from redraft.core.errors import InputError
from redraft.editing.loading import pipeline_of
from redraft.formats.bilingual.jsonl import Example
from redraft.jobs.journal import batched
from redraft.learning.evaluation.comparison import EXAMPLES_AT_ONCE, Comparison, compare, edited_by_each
from redraft.models.kinds import LoadedModel
from redraft.terms.glossary import Glossary


def by_penalty(model: LoadedModel, examples: Iterable[Example], penalties: Sequence[float]) -> dict[float, Comparison]:
    """What `redraft edit --scope full` makes of the examples with each penalty in place of the model's own."""
    if model.config.kind == "levenshtein":
        raise InputError(model.folder, "is a Levenshtein Transformer, which has no post-editing penalty")
    model.remember()
    pipelines = {value: pipeline_of(model, model.config.changed(penalty=value)) for value in penalties}
    rows = [row for batch in batched(examples, EXAMPLES_AT_ONCE) for row in edited_by_each(pipelines, batch)]
    languages = model.config.languages
    return {value: compare([row[value] for row in rows], Glossary(), languages) for value in sorted(pipelines)}


def plot(comparisons: Mapping[float, Comparison], image_format: str) -> bytes:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(6, 4), layout="constrained")
    axes = figure.subplots()
    points = {value: (one.faithfulness, one.scores["TER"].output) for value, one in comparisons.items()}
    axes.plot(*zip(*points.values(), strict=True), marker="o", label="with the penalty shown")
    for value, point in points.items():
        axes.annotate(f"{value:g}", point, xytext=(4, 5), textcoords="offset points")
    axes.plot(0, next(iter(comparisons.values())).scores["TER"].draft, "ks", label="doing nothing")
    axes.set(xlabel="TER against the draft (faithfulness)", ylabel="TER against the post-edit (quality)")
    axes.margins(0.08)
    axes.legend()
    image = io.BytesIO()
    figure.savefig(image, format=image_format, metadata={"Date": None} if image_format == "svg" else None)
    return image.getvalue()
