"""`redraft data`: making training examples."""

from collections.abc import Iterable
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from redraft.cli.common import Language, protect_inputs, tracked

if TYPE_CHECKING:
    from redraft.formats.jsonl import Example

app = typer.Typer(help="Make training examples, as JSON Lines.", no_args_is_help=True)

Output = Annotated[Path, typer.Option("--output", "-o", help="The JSON Lines file to write.")]


@app.command()
def lines(
    source: Annotated[Path, typer.Option(help="Source text, a segment on each line.")],
    reference: Annotated[Path, typer.Option(help="Its human translation or post-edit.")],
    output: Output,
    draft: Annotated[Path | None, typer.Option(help="Its machine translation.")] = None,
    detokenise: Annotated[bool, typer.Option("--detokenise", help="Undo Moses tokenisation.")] = False,
    source_lang: Language = "en",
    target_lang: Language = "de",
) -> None:
    """Read line-parallel text."""
    from redraft.corpus.sources import from_lines
    from redraft.formats.languages import Languages

    protect_inputs(output, [source, reference, draft])
    _write(output, from_lines(source, reference, draft, Languages(source_lang, target_lang) if detokenise else None))


@app.command()
def libreoffice_help(
    source: Annotated[Path, typer.Argument(help="The source language's folder, such as help/en-US.")],
    target: Annotated[Path, typer.Argument(help="The target language's folder, such as help/de.")],
    output: Output,
) -> None:
    """Read LibreOffice's help pages as parallel text."""
    from redraft.corpus.sources import from_libreoffice_help

    _write(output, from_libreoffice_help(source, target))


@app.command()
def terms(
    files: Annotated[list[Path], typer.Argument(help="Parallel text from the other `data` commands.")],
    dictionary: Annotated[list[Path], typer.Option(help="A dictionary, tab-separated or in Ding's format. Repeat it.")],
    output: Output,
    size: Annotated[int | None, typer.Option(min=1, help="The most examples to make.")] = None,
    seed: int = 1,
    source_lang: Language = "en",
    target_lang: Language = "de",
) -> None:
    """Add terms, word links and drafts to parallel text."""
    from redraft.corpus.dictionaries import read_dictionary
    from redraft.corpus.examples import ExampleMaker
    from redraft.formats.files import TextFile
    from redraft.formats.jsonl import Example, records
    from redraft.terminology.languages import language_for
    from redraft.terminology.matching import Matcher

    protect_inputs(output, [*files, *dictionary])
    pairs = [pair for path in files for pair in records(TextFile.read(path), Example)]
    entries = [entry for path in dictionary for entry in read_dictionary(path)]
    maker = ExampleMaker(entries, Matcher(language_for(source_lang), language_for(target_lang)), seed)
    _write(output, islice(maker.examples(pairs), size), min(size or len(pairs), len(pairs)))


def _write(output: Path, examples: Iterable["Example"], total: int | None = None) -> None:
    from redraft.formats.jsonl import write_records

    count = write_records(output, tracked(examples, total, output.name))
    typer.echo(f"{count} examples in {output}", err=True)
