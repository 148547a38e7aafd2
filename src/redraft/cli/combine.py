"""`redraft combine` and `redraft faithfulness`: weighing models, and the draft, against each other."""

import json
from dataclasses import asdict
from math import isfinite
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from redraft.cli.common import tracked
from redraft.core.errors import InputError, RedraftError
from redraft.core.language_tags import Languages
from redraft.formats.language_choice import Wanted
from redraft.formats.writing import make_folder, protect_inputs, write_atomically

if TYPE_CHECKING:
    from redraft.formats.bilingual.jsonl import Example

_DEV_HELP = "Post-edits that the model was not trained on, as `redraft train` reads them. Of a folder, the dev files."
_PENALTIES = [-1, 0, 0.5, 1, 2, 4, 8]
_IMAGES = (".svg", ".png", ".pdf")


def combine(
    models: Annotated[list[str], typer.Argument(help="Model folders or hub ids with one vocabulary.")],
    out: Annotated[Path, typer.Option(help="The model folder to write.")],
    dev: Annotated[Path | None, typer.Option(help=_DEV_HELP, show_default="equal weights, and no penalty")] = None,
    dev_size: Annotated[int, typer.Option(min=1, help="The most dev segments to use.")] = 1000,
    rounds: Annotated[int, typer.Option(min=0, help="The most rounds of tuning. Each decodes the dev data.")] = 3,
    no_penalty: Annotated[
        bool, typer.Option("--no-penalty", help="Tune only the members' weights, with no penalty and no bonus.")
    ] = False,
) -> None:
    """Combine models log-linearly, and tune their weights and the post-editing penalty for TER."""
    from redraft.cli.training_progress import TerminalObserver
    from redraft.learning.training.cards import UNJUDGED
    from redraft.models.config import ModelConfig
    from redraft.models.folder import find_folder
    from redraft.models.kinds import training_of

    examples = _dev(dev, ModelConfig.read(find_folder(models[0])).languages, dev_size) if dev else []
    with TerminalObserver() as observer:
        judgement = training_of("combination")(models, out, examples, rounds, observer, has_penalty=not no_penalty)
    typer.echo(f"The model is in {out}\n{judgement or UNJUDGED}", err=True)


def faithfulness(
    data: Annotated[Path, typer.Argument(help=_DEV_HELP)],
    model: Annotated[str | None, typer.Option(help="A model folder or hub id.", show_default="bundled")] = None,
    penalty: Annotated[
        list[float] | None, typer.Option(help="A value to try. Repeat it.", show_default="seven, from -1 to 8")
    ] = None,
    plot: Annotated[Path | None, typer.Option(help="Draw the result: an SVG, PNG or PDF file.")] = None,
    dev_size: Annotated[int, typer.Option(min=1, help="The most segments to use.")] = 500,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
) -> None:
    """Show quality against faithfulness to the draft, as the post-editing penalty varies."""
    from redraft.learning.evaluation import faithfulness
    from redraft.models.folder import find_folder
    from redraft.models.kinds import load_model

    if not all(map(isfinite, penalty or ())):
        raise RedraftError("--penalty must be a finite number")
    if plot:
        if plot.suffix.lower() not in _IMAGES:
            raise InputError(plot, f"must end in one of {', '.join(_IMAGES)}")
        import matplotlib  # noqa: F401  (to fail before the work, not after it)

        protect_inputs(plot, [data])
        make_folder(plot.parent)
    loaded = load_model(find_folder(model))
    examples = _dev(data, loaded.config.languages, dev_size)
    results = faithfulness.by_penalty(loaded, tracked(examples, len(examples), data.name), penalty or _PENALTIES)
    if as_json:
        typer.echo(json.dumps([{"penalty": value, **asdict(one)} for value, one in results.items()], indent=2))
    else:
        typer.echo(f"{'Penalty':>8}{'TER':>8}{'Change':>8}{'Faithfulness':>14}{'Modified':>10}")
        for value, one in results.items():
            ter = one.scores["TER"]
            change = ter.output - ter.draft
            typer.echo(f"{value:8g}{ter.output:8.2f}{change:+8.2f}{one.faithfulness:14.2f}{one.modified:10}")
    if plot:
        write_atomically(plot, faithfulness.plot(results, plot.suffix.lower()[1:]))


def _dev(path: Path, languages: Languages, size: int) -> list["Example"]:
    from redraft.learning.corpus.reading import cleaned, open_corpus
    from redraft.learning.corpus.splitting import sample

    corpus = open_corpus(path, Wanted(*languages))
    examples = cleaned(corpus.dev if any(corpus.dev) else corpus.train)
    if not (chosen := sample((example for example in examples if example.draft), size, seed=1)):
        raise InputError(path, "has no example with a draft")
    return chosen
