"""What the commands that run long share: where they run, and resuming."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from redraft.cli.common import say
from redraft.core.options import Device

if TYPE_CHECKING:
    from redraft.jobs.journal import Journal

Cluster = Annotated[
    str | None, typer.Option(help="Run on the workers of this Dask scheduler.", metavar="ADDRESS", show_default=False)
]
ModelDevice = Annotated[Device, typer.Option(help="Where the model runs. cuda needs onnxruntime-gpu.")]


@contextmanager
def resumable(output: Path) -> Iterator["Journal"]:
    from redraft.jobs.journal import Journal

    with Journal(output) as journal:
        yield journal
    report_reuse(journal.reused)


def report_reuse(results: int) -> None:
    if results:
        say(f"{results} results were taken over from an interrupted run.")
