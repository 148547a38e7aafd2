"""The command line: arguments in, library calls out. Commands import what they need, so that `--help` is quick."""

import gc
import logging
import sys
from typing import Annotated

import typer

from redraft.cli import data, edit, evaluate, train
from redraft.errors import RedraftError

_TRAINING_PACKAGES = ("torch", "onnx", "onnxscript", "lxml", "sacremoses", "google")

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
app.command()(edit.edit)
app.command()(evaluate.evaluate)
app.command()(train.train)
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


def main() -> None:
    # Start-up builds large tables without any garbage, and frequent collections would double its time.
    gc.set_threshold(200_000)
    logging.basicConfig(format="redraft: warning: %(message)s")
    try:
        app(prog_name="redraft")
    except RedraftError as error:
        _fail(str(error))
    except ModuleNotFoundError as error:
        if (error.name or "").partition(".")[0] not in _TRAINING_PACKAGES:
            raise
        _fail(f"this command needs {error.name}; install redraft with its `train` extra")
    finally:
        gc.freeze()  # spares the collection at exit


def _fail(message: str) -> None:
    print(f"redraft: error: {message}", file=sys.stderr)
    sys.exit(2)
