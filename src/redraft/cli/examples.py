"""How the commands of `redraft data` write their examples."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from redraft.cli.common import tracked

if TYPE_CHECKING:
    from redraft.formats.bilingual.jsonl import Example

Output = Annotated[Path, typer.Option("--output", "-o", help="The JSON Lines file to write.")]


def write_examples(output: Path, examples: Iterable["Example"], total: int | None = None) -> int:
    from redraft.formats.bilingual.jsonl import write_records

    count = write_records(output, tracked(examples, total, output.name))
    typer.echo(f"{count} examples in {output}", err=True)
    return count
