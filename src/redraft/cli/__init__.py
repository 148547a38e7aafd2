"""The command line: arguments in, library calls out. Commands import what they need, so that `--help` is quick."""

import gc
import io
import logging
import signal
import sys
from typing import Annotated

import typer

from redraft.cli import (
    check,
    combine,
    consistency,
    data,
    edit,
    evaluate,
    fit_grader,
    glossary,
    languages,
    serve,
    train,
    train_encoder,
)
from redraft.cli.common import print_error, say
from redraft.core.errors import RedraftError

_EXTRAS = {
    "train": "torch accelerate matplotlib lxml sacremoses google thot transformers".split(),
    "serve": "anyio fastapi httpx uvicorn starlette prometheus_client python_multipart".split(),
    "cluster": ["dask", "distributed"],
}

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
app.command()(edit.edit)
app.command()(check.check)
app.command()(consistency.consistency)
app.command()(languages.languages)
app.command()(evaluate.evaluate)
app.command()(serve.serve)
app.command()(train.train)
app.command()(train_encoder.train_encoder)
app.command()(fit_grader.fit_grader)
app.command()(combine.combine)
app.command()(combine.faithfulness)
app.add_typer(glossary.app, name="glossary")
app.add_typer(data.app, name="data")


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        typer.echo(f"redraft {version('redraft')}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[bool, typer.Option("--version", callback=_print_version, help="Print the version.")] = False,
) -> None:
    """Post-edit machine translation: glossary terms in, grammar repaired, nothing else touched."""


class _WarningPrinter(logging.Handler):
    """Prints each warning once, though a file may be read several times."""

    def __init__(self) -> None:
        super().__init__()
        self._seen: set[str] = set()

    def emit(self, record: logging.LogRecord) -> None:
        if (message := record.getMessage()) not in self._seen:
            self._seen.add(message)
            say(f"redraft: warning: {message}")


def main() -> None:
    # Start-up builds large tables without any garbage, and frequent collections would double its time.
    gc.set_threshold(200_000)
    logging.basicConfig(handlers=[_WarningPrinter()])
    # Unwinding removes the partial output.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        app(prog_name="redraft")
    except RedraftError as error:
        _fail(str(error))
    except OSError as error:
        _fail(f"{error.filename or 'reading or writing failed'}: {error.strerror or error}")
    except ModuleNotFoundError as error:
        package = (error.name or "").partition(".")[0]
        if not (extras := [extra for extra, packages in _EXTRAS.items() if package in packages]):
            raise
        _fail(f"this command needs {error.name}; install redraft with its `{extras[0]}` extra")
    finally:
        gc.freeze()  # spares the collection at exit


def _fail(message: str) -> None:
    print_error(message)
    sys.exit(2)
