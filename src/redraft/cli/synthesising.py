"""`redraft data one-way`, `round-trip` and `distil`: triplets without post-edits."""

from collections.abc import Iterable
from contextlib import AbstractContextManager
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from redraft.cli import reading
from redraft.cli.common import FileLanguage, Language
from redraft.cli.examples import Output, write_examples
from redraft.cli.jobs import Cluster, resumable
from redraft.core.errors import InputError, RedraftError
from redraft.core.language_tags import Languages
from redraft.formats.language_choice import Wanted, assumed
from redraft.formats.options import ReadOptions
from redraft.formats.writing import protect_inputs

if TYPE_CHECKING:
    from redraft.formats.bilingual.jsonl import Example
    from redraft.jobs.workers import Workers
    from redraft.learning.corpus.distillation import Teacher
    from redraft.learning.corpus.synthetic import Translator

TEXT_HELP = "Text in the target language, a segment on each line, or bilingual files."

Model = Annotated[str | None, typer.Option(help="The MT model for the drafts: a folder or hub id.")]
Command = Annotated[str | None, typer.Option(help="Or a shell command that translates each line of its input.")]
Limit = Annotated[int | None, typer.Option(min=1, help="Translate only the first so many segments.")]


def one_way(
    memory: Annotated[Path, typer.Argument(help="A TMX or other bilingual file, a folder of them, or training data.")],
    output: Output,
    model: Model = None,
    command: Command = None,
    limit: Limit = None,
    cluster: Cluster = None,
    source_lang: FileLanguage = None,
    target_lang: FileLanguage = None,
    encoding: reading.Encoding = None,
    delimiter: reading.Delimiter = None,
    sheet: reading.Sheet = None,
    columns: reading.Columns = None,
) -> None:
    """Translate a memory's sources, and take its targets for their post-edits. Run it again to resume."""
    from redraft.learning.corpus import synthetic
    from redraft.learning.corpus.texts import open_memory

    wanted = Wanted(source_lang, target_lang)
    corpus = open_memory(memory, wanted, ReadOptions(encoding, delimiter, sheet, columns))
    protect_inputs(output, [memory, *corpus.files])

    def translations() -> Iterable["Example"]:
        return islice((example for example in corpus.train if example.reference.strip()), limit)

    total = _counted(memory, translations())
    forward = _translator(model, command, "--", corpus.languages or assumed(wanted))
    with _workers(cluster, forward) as workers, resumable(output) as journal:
        _write(output, synthetic.one_way(translations(), forward, workers, journal), total)


def round_trip(
    text: Annotated[Path, typer.Argument(help=TEXT_HELP)],
    output: Output,
    back_model: Annotated[str | None, typer.Option(help="The MT model into the source language.")] = None,
    back_command: Annotated[str | None, typer.Option(help="Or a shell command for that.")] = None,
    model: Model = None,
    command: Command = None,
    limit: Limit = None,
    cluster: Cluster = None,
    source_lang: Language = "en",
    target_lang: Language = "de",
    encoding: reading.Encoding = None,
) -> None:
    """Translate text into the source language and back, and take it for the post-edit. Run it again to resume."""
    from redraft.learning.corpus import synthetic
    from redraft.learning.corpus.texts import target_texts

    def texts() -> Iterable[str]:
        return islice(target_texts(text, Wanted(source_lang, target_lang), ReadOptions(encoding)), limit)

    protect_inputs(output, [text])
    total = _counted(text, texts())
    back = _translator(back_model, back_command, "--back-", Languages(target_lang, source_lang))
    forward = _translator(model, command, "--", Languages(source_lang, target_lang))
    with _workers(cluster, back, forward) as workers, resumable(output) as journal:
        _write(output, synthetic.round_trip(texts(), back, forward, workers, journal), total)


def distil(
    data: Annotated[
        Path, typer.Argument(help="Triplets, as `redraft train` reads them. Of a folder, the train files.")
    ],
    model: Annotated[str, typer.Option(help="The teacher: a redraft model's folder or hub id.")],
    output: Output,
    limit: Annotated[int | None, typer.Option(min=1, help="Take only the first so many triplets.")] = None,
    cluster: Cluster = None,
) -> None:
    """Replace each post-edit by a model's output, which is easier to learn from. Run it again to resume."""
    from redraft.learning.corpus.distillation import Teacher, distilled
    from redraft.learning.corpus.reading import drafted, open_corpus

    teacher = Teacher(model)
    corpus = open_corpus(data, Wanted(*teacher.languages))
    protect_inputs(output, [data, *corpus.files])

    def triplets() -> Iterable["Example"]:
        return islice(drafted(corpus.train), limit)

    if not (total := sum(1 for _ in triplets())):
        raise InputError(data, "has no training example with a draft")
    with _workers(cluster, teacher) as workers, resumable(output) as journal:
        _write(output, distilled(triplets(), teacher, workers, journal), total)


def _workers(cluster: str | None, *writers: "Translator | Teacher") -> AbstractContextManager["Workers"]:
    from redraft.jobs.workers import CORES_FOR_DECODING, workers_of

    return workers_of(cluster, CORES_FOR_DECODING if all(one.may_run_twice for one in writers) else None)


def _write(output: Path, examples: Iterable["Example"], total: int) -> None:
    if left_out := total - write_examples(output, examples, total):
        typer.echo(f"{left_out} left out, since their text or its translation is empty", err=True)


def _counted(path: Path, items: Iterable[object]) -> int:
    """This pass also finds any fault in the file before the slow work begins."""
    if not (count := sum(1 for _ in items)):
        raise InputError(path, "has no text in the target language")
    return count


def _translator(model: str | None, command: str | None, prefix: str, languages: Languages) -> "Translator":
    from redraft.learning.corpus.synthetic import Translator

    if model and not command:
        return Translator.of_model(model, languages)
    if command and not model:
        return Translator.of_command(command)
    raise RedraftError(f"give either {prefix}model or {prefix}command, to translate {languages}")
