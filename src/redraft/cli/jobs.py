"""What the commands that run long share: where they run, and resuming."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from redraft.core.errors import RedraftError
from redraft.core.options import Device

if TYPE_CHECKING:
    from redraft.jobs.journal import Journal
    from redraft.jobs.workers import Workers

Cluster = Annotated[
    str | None, typer.Option(help="Run on the workers of this Dask scheduler.", metavar="ADDRESS", show_default=False)
]
ModelDevice = Annotated[Device, typer.Option(help="Where the model runs. cuda needs onnxruntime-gpu.")]


def workers_of(cluster: str | None) -> AbstractContextManager["Workers"]:
    from redraft.jobs.workers import Workers

    if cluster is None:
        return nullcontext(Workers())
    if not cluster.strip():
        raise RedraftError("--cluster is empty; give the scheduler's address, such as tcp://HOST:8786")
    from redraft.jobs.cluster import connected

    return connected(cluster)


@contextmanager
def resumable(output: Path) -> Iterator["Journal"]:
    from redraft.jobs.journal import Journal

    with Journal(output) as journal:
        yield journal
    report_reuse(journal)


def report_reuse(journal: "Journal") -> None:
    if journal.reused:
        typer.echo(f"{journal.reused} results were taken over from an interrupted run.", err=True)
