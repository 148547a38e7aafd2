"""`redraft train`."""

import os
import re
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from redraft.cli import reading
from redraft.cli.common import DATA_HELP, DICTIONARY_HELP, Reviewed
from redraft.core.errors import RedraftError
from redraft.formats.language_choice import Wanted
from redraft.formats.options import ReadOptions

DataLanguage = Annotated[str | None, typer.Option(help="A language code.", show_default="the data's or the base's")]

_UNITS = {"h": 3600, "m": 60, "s": 1}
_AMOUNT = r"(\d+(?:\.\d+)?)\s*([hms])(?:in)?\s*"
_more_data = partial(typer.Option, rich_help_panel="More data", show_default=False)


def train(
    data: Annotated[Path, typer.Option(help=DATA_HELP)],
    out: Annotated[Path, typer.Option(help="The model folder to write.")],
    reviewed: Reviewed = None,
    mt_origin: Annotated[
        list[str] | None,
        typer.Option(help="In XLIFF, translations with this origin are MT too. Repeat it.", metavar="NAME"),
    ] = None,
    recipe: Annotated[
        list[str] | None,
        typer.Option(help="A shipped recipe's name, or a TOML file. Repeat it to lay one over another."),
    ] = None,
    base: Annotated[
        str | None,
        typer.Option(help="Start from this T5, Marian or redraft model (a folder or hub id), `bundled` or `scratch`."),
    ] = None,
    source_lang: DataLanguage = None,
    target_lang: DataLanguage = None,
    time_budget: Annotated[
        str | None, typer.Option(help="Shorten training so as to end in about this time, such as 90m or 2h.")
    ] = None,
    max_steps: Annotated[int | None, typer.Option(min=0, help="Train for at most this many steps.")] = None,
    processes: Annotated[int, typer.Option(min=1, help="Train in so many processes, one for each GPU.")] = 1,
    dev: Annotated[Path | None, _more_data(help="Tune and judge on this, not on a part of the data.")] = None,
    pretrain: Annotated[Path | None, _more_data(help="Train on this first.")] = None,
    synthetic: Annotated[Path | None, _more_data(help="Mix this with the data, which is then upsampled.")] = None,
    dictionary: Annotated[list[Path] | None, _more_data(help=DICTIONARY_HELP)] = None,
    encoding: reading.Encoding = None,
    delimiter: reading.Delimiter = None,
    sheet: reading.Sheet = None,
    columns: reading.TripletColumns = None,
    source_file: reading.SourceFile = None,
) -> None:
    """Learn from past post-edits. Run the same command again to resume it."""
    seconds = _seconds(time_budget) if time_budget else None

    from redraft.cli.training_progress import TerminalObserver
    from redraft.learning.training.cards import UNJUDGED
    from redraft.learning.training.job import Job
    from redraft.learning.training.observing import Observer
    from redraft.learning.training.processes import train_in_processes

    job = Job(
        data=data,
        out=out,
        recipes=recipe or (),
        base=base,
        max_steps=max_steps,
        time_budget=seconds,
        reviewed=reviewed,
        dev=dev,
        pretrain=pretrain,
        synthetic=synthetic,
        dictionaries=dictionary or (),
        wanted=Wanted(source_lang, target_lang),
        options=ReadOptions(encoding, delimiter, sheet, columns, source_file=source_file),
        mt_origins=mt_origin or (),
    )
    # Under `accelerate launch` or `torchrun`, only the first process speaks.
    if os.environ.get("RANK", "0") != "0":
        train_in_processes(job, Observer(), 1)
        return
    with TerminalObserver() as observer:
        verdict = train_in_processes(job, observer, processes)
    typer.echo(f"The model is in {out}\n{verdict or UNJUDGED}", err=True)


def _seconds(duration: str) -> float:
    if re.fullmatch(f"(?:{_AMOUNT})+", duration) and (
        seconds := sum(float(amount) * _UNITS[unit] for amount, unit in re.findall(_AMOUNT, duration))
    ):
        return seconds
    raise RedraftError(f"--time-budget is a time with its unit, such as 45s, 90m or 1h30m, not '{duration}'")
