"""`redraft data`: making training examples."""

from itertools import islice
from pathlib import Path
from typing import Annotated

import typer

from redraft.cli import preparing, selecting, synthesising
from redraft.cli.common import DICTIONARY_HELP, Language
from redraft.cli.examples import Output, write_examples
from redraft.core.language_tags import Languages
from redraft.formats.writing import protect_inputs

app = typer.Typer(help="Make training examples, as JSON Lines.", no_args_is_help=True)

app.command()(preparing.mine)
app.command()(preparing.augment)
app.command("filter")(preparing.filter_noise)
app.command()(synthesising.one_way)
app.command()(synthesising.round_trip)
app.command()(synthesising.distil)
app.command()(selecting.select)
app.command()(selecting.match)
app.command()(selecting.statistics)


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
    from redraft.learning.corpus.sources import from_lines

    protect_inputs(output, [source, reference, draft])
    write_examples(
        output, from_lines(source, reference, draft, Languages(source_lang, target_lang) if detokenise else None)
    )


@app.command()
def libreoffice_help(
    source: Annotated[Path, typer.Argument(help="The source language's folder, such as help/en-US.")],
    target: Annotated[Path, typer.Argument(help="The target language's folder, such as help/de.")],
    output: Output,
) -> None:
    """Read LibreOffice's help pages as parallel text."""
    from redraft.learning.corpus.sources import from_libreoffice_help

    write_examples(output, from_libreoffice_help(source, target))


@app.command()
def terms(
    files: Annotated[list[Path], typer.Argument(help="Parallel text from the other `data` commands.")],
    dictionary: Annotated[list[Path], typer.Option(help=DICTIONARY_HELP)],
    output: Output,
    size: Annotated[int | None, typer.Option(min=1, help="The most examples to make.")] = None,
    seed: int = 1,
    source_lang: Language = "en",
    target_lang: Language = "de",
) -> None:
    """Add terms, word links and drafts to parallel text."""
    from redraft.formats.bilingual.jsonl import Example, records
    from redraft.formats.files import TextFile
    from redraft.learning.corpus.dictionaries import read_dictionaries
    from redraft.learning.corpus.examples import ExampleMaker
    from redraft.terms.matching import matcher_for

    protect_inputs(output, [*files, *dictionary])
    pairs = [pair for path in files for pair in records(TextFile.read(path), Example)]
    maker = ExampleMaker(read_dictionaries(dictionary), matcher_for(Languages(source_lang, target_lang)), seed)
    write_examples(output, islice(maker.examples(pairs), size), min(size or len(pairs), len(pairs)))
