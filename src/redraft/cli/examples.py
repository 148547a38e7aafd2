"""How the commands of `redraft data` write their examples."""

import os
from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from redraft.cli.common import tracked
from redraft.core.errors import InputError

if TYPE_CHECKING:
    from redraft.formats.bilingual.jsonl import Example


def file_to_write(name: str) -> Path:
    """A `Path` would drop the slash, and make a file of what was meant as a folder."""
    if name.endswith(("/", "/.", os.sep)):
        raise InputError(name, "is a folder, but this command writes one file; give its name")
    return Path(name)


output_option = partial(typer.Option, "--output", "-o", parser=file_to_write, metavar="PATH")

Output = Annotated[Path, output_option(help="The JSON Lines file to write.")]


def write_examples(output: Path, examples: Iterable["Example"], total: int | None = None) -> int:
    from redraft.formats.bilingual.jsonl import write_records

    count = write_records(output, tracked(examples, total, output.name))
    typer.echo(f"{count} examples in {output}", err=True)
    return count
