"""`redraft fit-grader`."""

from pathlib import Path
from typing import Annotated

import typer

from redraft.cli.common import say


def fit_grader(
    texts: Annotated[
        list[Path],
        typer.Argument(help="English with its translations in JSON Lines, each named by its language: de.jsonl."),
    ],
    out: Annotated[Path, typer.Option(help="The weights.json to write.", show_default=False)],
    treebanks: Annotated[Path | None, typer.Option(help="A folder of treebanks, for its parallel sentences.")] = None,
    model: Annotated[Path | None, typer.Option(help="An encoder folder, if not the bundled one.")] = None,
    plot: Annotated[Path | None, typer.Option(help="Draw the reliability on held-out cases as SVG.")] = None,
) -> None:
    """Fit the weights that locate terms and give edits their confidence."""
    from redraft.editing.loading import encoder_models
    from redraft.formats.json_files import write_object
    from redraft.learning.grader import fitting, reliability

    models = encoder_models(model) if model else encoder_models()
    cases = list(fitting.make_cases(fitting.read_texts(texts), treebanks, models))
    weights = fitting.fit_weights([case for case in cases if not case.is_held_out], models, say)
    write_object(out, weights.by_question)
    held_out = [case for case in cases if case.is_held_out]
    bands = reliability.bands(list(reliability.outcomes(held_out, models._replace(weights=weights))))
    for band in bands:
        typer.echo(f"confidence {band.confidence:.2f}: {band.accepted:.0%} of {band.edits} edits accepted")
    if plot:
        reliability.plot_reliability(bands, plot)
