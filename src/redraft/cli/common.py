"""Options and terminal output that several commands share."""

import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TypeVar

import typer

from redraft.errors import InputError

if TYPE_CHECKING:
    from rich.progress import Progress

T = TypeVar("T")

Language = Annotated[str, typer.Option(help="A language code.")]
Glossaries = Annotated[
    list[Path] | None,
    typer.Option("--glossary", "-g", help="A CSV or TSV glossary. Repeat it; the first is preferred."),
]


def progress_bar() -> "Progress":
    """A bar on standard error that shows only on a terminal, and leaves no trace."""
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    console = Console(stderr=True)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    return Progress(*columns, console=console, transient=True, disable=not console.is_terminal, redirect_stdout=False)


def tracked(items: Iterable[T], total: int | None, description: str) -> Iterator[T]:
    if not sys.stderr.isatty():
        yield from items
        return
    from rich.markup import escape

    with progress_bar() as bar:
        yield from bar.track(items, total=total, description=escape(description))


def protect_inputs(output: Path, inputs: Iterable[Path | None], advice: str = "choose another name") -> None:
    if output.exists() and any(path and path.exists() and output.samefile(path) for path in inputs):
        raise InputError(output, f"is an input, and would be overwritten; {advice}")
