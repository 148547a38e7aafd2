"""`redraft data select`, `match` and `statistics`: choosing what is like a team's own data."""

from collections.abc import Mapping
from functools import partial
from itertools import compress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from redraft.cli import reading
from redraft.cli.common import DATA_HELP, FileLanguage, printable, tracked
from redraft.cli.examples import Output, output_option, write_examples
from redraft.cli.jobs import resumable
from redraft.cli.synthesising import TEXT_HELP
from redraft.core.errors import InputError
from redraft.formats.language_choice import Wanted
from redraft.formats.options import ReadOptions
from redraft.formats.writing import atomic_writer, protect_inputs
from redraft.jobs.journal import Journal

if TYPE_CHECKING:
    from redraft.learning.corpus.reading import Corpus
    from redraft.learning.corpus.resemblance import Profiles


def select(
    text: Annotated[Path, typer.Argument(help=TEXT_HELP)],
    like: Annotated[Path, typer.Option(help="Text of your domain, likewise, or training data.")],
    keep: Annotated[int, typer.Option(min=1, help="How many lines to keep.")],
    output: Annotated[Path, output_option(help="The text file to write.")],
    seed: int = 1,
    source_lang: FileLanguage = None,
    target_lang: FileLanguage = None,
    encoding: reading.Encoding = None,
) -> None:
    """Keep the lines that are nearest to your domain, by cross-entropy difference. Run it again to resume."""
    from redraft.learning.corpus.selection import selected
    from redraft.learning.corpus.texts import target_texts

    read = partial(target_texts, wanted=Wanted(source_lang, target_lang), options=ReadOptions(encoding))
    protect_inputs(output, [text, like])
    if empty := next((path for path in (text, like) if not any(read(path))), None):
        raise InputError(empty, "has no text in the target language")
    count = 0
    with resumable(output) as journal, atomic_writer(output) as file:
        for line in selected(lambda: tracked(read(text), None, text.name), read(like), keep, seed, journal):
            file.write(line.encode(errors="replace") + b"\n")
            count += 1
    typer.echo(f"{count} lines in {output}", err=True)


def match(
    data: Annotated[Path, typer.Argument(help="Synthetic triplets.")],
    like: Annotated[Path, typer.Option(help="Real post-edits, as `redraft train` reads them.")],
    output: Output,
    neighbours: Annotated[
        int, typer.Option("--neighbours", "-n", min=1, help="How many to keep for each real triplet.")
    ] = 1,
    radius: Annotated[float, typer.Option(min=0, help="The furthest neighbour, in standard deviations.")] = 1,
    seed: int = 1,
    source_lang: FileLanguage = None,
    target_lang: FileLanguage = None,
) -> None:
    """Keep the triplets whose TER statistics are nearest to those of real ones. Run it again to resume."""
    from redraft.learning.corpus.reading import drafted, open_corpus
    from redraft.learning.corpus.resemblance import nearest

    pool, real = (open_corpus(path, Wanted(source_lang, target_lang)) for path in (data, like))
    protect_inputs(output, [data, like, *pool.files, *real.files])
    with resumable(output) as journal:
        wanted, offered = _profiles(like, real, journal), _profiles(data, pool, journal)
        is_kept = nearest(offered, wanted, neighbours, radius, seed)
        write_examples(output, compress(drafted(pool.train), is_kept))
    _print_table({str(like): wanted, str(data): offered, str(output): offered[is_kept]})


def statistics(
    data: Annotated[list[Path], typer.Argument(help=DATA_HELP)],
    source_lang: FileLanguage = None,
    target_lang: FileLanguage = None,
) -> None:
    """Print the mean words, shifted words and errors of triplets, and their TER."""
    from redraft.learning.corpus.reading import open_corpus

    _print_table({str(path): _profiles(path, open_corpus(path, Wanted(source_lang, target_lang))) for path in data})


def _profiles(path: Path, corpus: "Corpus", journal: Journal | None = None) -> "Profiles":
    from redraft.learning.corpus.reading import drafted
    from redraft.learning.corpus.resemblance import profiles_of

    if not len(profiles := profiles_of(tracked(drafted(corpus.train), None, path.name), str(path), journal)):
        raise InputError(path, "has no training example with a draft")
    return profiles


def _print_table(sets: Mapping[str, "Profiles"]) -> None:
    from redraft.learning.corpus.resemblance import Statistics

    width = max(len(printable(name)) for name in ("Data set", *sets))
    typer.echo(f"{'Data set':{width}}{'Sent.':>10}{'NumWd':>8}{'WdSh':>8}{'NumEr':>8}{'TER':>8}")
    for name, profiles in sets.items():
        segments, *means = Statistics.of(profiles)
        typer.echo(f"{printable(name):{width}}{segments:10}" + "".join(f"{mean:8.2f}" for mean in means))
