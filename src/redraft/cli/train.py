"""`redraft train`."""

from pathlib import Path
from typing import Annotated

import typer

from redraft.cli.common import progress_bar

_REPORT_STEPS = 50


def train(
    data: Annotated[Path, typer.Option(help="Examples in JSON Lines, as `redraft data` writes them.")],
    out: Annotated[Path, typer.Option(help="The model folder to write.")],
    recipe: Annotated[str, typer.Option(help="A shipped recipe's name, or a TOML file.")] = "default",
    base: Annotated[
        str | None, typer.Option(help="Start from this T5 or redraft model: a folder, a hub id, or `bundled`.")
    ] = None,
    max_steps: Annotated[int | None, typer.Option(min=0, help="Train for at most this many steps.")] = None,
) -> None:
    """Train a model. Run the same command again to resume it."""
    from redraft.training.recipe import Recipe
    from redraft.training.run import train as run

    settings = Recipe.read(recipe).model_copy(update={"base": base} if base else {})
    losses: list[float] = []
    with progress_bar() as bar:
        task = bar.add_task("Training", total=None)

        def report(step: int, total: int, loss: float) -> None:
            bar.update(task, completed=step, total=total)
            losses.append(loss)
            if step % _REPORT_STEPS == 0 or step == total:
                bar.console.print(f"step {step} of {total}: loss {sum(losses) / len(losses):.3f}", highlight=False)
                losses.clear()

        run(data, out, settings, max_steps, report)
    typer.echo(f"The model is in {out}", err=True)
