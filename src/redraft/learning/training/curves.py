"""A picture of the losses."""

import io
from collections.abc import Sequence
from pathlib import Path

from matplotlib.figure import Figure

from redraft.formats.writing import write_atomically
from redraft.learning.training.observing import Point


def plot_curves(curve: Sequence[Point], folder: Path) -> None:
    figure = Figure(figsize=(7, 4), layout="constrained")
    axes = figure.subplots()
    axes.plot([point.step for point in curve], [point.loss for point in curve], label="training")
    if measured := [(point.step, point.dev_loss) for point in curve if point.dev_loss is not None]:
        axes.plot(*zip(*measured, strict=True), marker="o", label="dev")
    axes.set(xlabel="step", ylabel="loss", ylim=(0, None))
    axes.legend()
    image = io.BytesIO()
    figure.savefig(image, format="svg", metadata={"Date": None})
    write_atomically(folder / "curves.svg", image.getvalue())
