"""Options and terminal output that several commands share."""

import sys
from collections.abc import Generator, Iterable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TypeVar

import typer

from redraft.formats.language_choice import known_language
from redraft.formats.writing import tolerating_closed_pipe
from redraft.report.terminal import printable as printable

if TYPE_CHECKING:
    from rich.progress import Progress

T = TypeVar("T")

# Each has a --no- form, to overrule the project's settings. In a panel of their own they leave the others room.
switch = partial(typer.Option, rich_help_panel="Switches", show_default=False)

Language = Annotated[str, typer.Option(help="A language code.")]
FileLanguage = Annotated[str | None, typer.Option(help="A language code.", show_default="the file's")]
RunLanguage = Annotated[
    str | None, typer.Option(help="A language code.", show_default="the file's", callback=known_language)
]
Model = Annotated[
    str | None, typer.Option(help="An encoder or a trained model: a folder or hub id.", show_default="bundled")
]
Domain = Annotated[
    str | None, typer.Option(help="Leave out the entries of other subject fields.", metavar="NAME", show_default=False)
]
Protect = Annotated[
    list[str] | None,
    typer.Option(help="Treat what this matches as code. Repeat it.", metavar="REGEX", show_default=False),
]
OnlyForbidden = Annotated[bool, switch(help="Heed only the words that the glossary forbids.")]
Files = Annotated[
    list[Path] | None,
    typer.Argument(
        help="XLIFF, TMX, PO, tables, JSON Lines or an app's resource files, or folders of them.",
        show_default="the project's",
    ),
]
Source = Annotated[Path | None, typer.Option(help="Line-parallel text: the source.")]
Draft = Annotated[Path | None, typer.Option(help="Line-parallel text: the draft.")]
Glossaries = Annotated[
    list[Path] | None,
    typer.Option("--glossary", "-g", help="TBX, MultiTerm XML, XLSX, CSV or TSV. Repeat it; the first is preferred."),
]
DATA_HELP = (
    "A folder of .src, .mt and .pe files, a table, JSON Lines, XLIFF that keeps its MT, "
    "or bilingual files as the MT system left them."
)
Reviewed = Annotated[Path | None, typer.Option(help="The same bilingual files after review.", show_default=False)]
DICTIONARY_HELP = "A dictionary, tab-separated or in Ding's format. Repeat it."
Report = Annotated[Path | None, typer.Option(help="Write a report: a name that ends in .html, .json, .xlsx or .csv.")]


def say(*lines: str) -> None:
    """Print to standard error."""
    with tolerating_closed_pipe(sys.stderr):
        sys.stderr.writelines(f"{printable(line)}\n" for line in lines)


def print_error(message: str) -> None:
    say(f"redraft: error: {message}")


def progress_bar() -> "Progress":
    """A bar on standard error that shows only on a terminal, and leaves no trace."""
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    console = Console(stderr=True)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    return Progress(*columns, console=console, transient=True, disable=not console.is_terminal, redirect_stdout=False)


def tracked(items: Iterable[T], total: int | None, description: str) -> Generator[T, None, None]:
    if not sys.stderr.isatty():
        yield from items
        return
    from rich.markup import escape

    with progress_bar() as bar:
        yield from bar.track(items, total=total, description=escape(description))
