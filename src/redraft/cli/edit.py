"""`redraft edit`."""

import os
import sys
from collections.abc import Iterator, Sequence
from enum import StrEnum
from functools import partial
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from redraft.cli import reading
from redraft.cli.common import Draft, Files, Glossaries, Report, Source, printable, protect_inputs, tracked
from redraft.errors import InputError, RedraftError
from redraft.segment import Protection, Scope, Status

if TYPE_CHECKING:
    from redraft.cli.inputs import Input
    from redraft.report.run import Run

ModelLanguage = Annotated[str | None, typer.Option(help="A language code.", show_default="the model's")]

_LISTED_UNRESOLVED = 20


class Included(StrEnum):
    LOCKED = Protection.LOCKED.value
    APPROVED = Protection.APPROVED.value
    UNTRANSLATABLE = Protection.UNTRANSLATABLE.value


def edit(
    files: Files = None,
    glossary: Glossaries = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="A file, or a folder.", show_default="standard output")
    ] = None,
    in_place: Annotated[bool, typer.Option("--in-place", help="Overwrite the inputs.")] = False,
    source: Source = None,
    draft: Draft = None,
    scope: Annotated[Scope, typer.Option(help="Change only what terms require, or other errors too.")] = Scope.TERMS,
    model: Annotated[str | None, typer.Option(help="A model folder or hub id.", show_default="bundled")] = None,
    source_lang: ModelLanguage = None,
    target_lang: ModelLanguage = None,
    strict: Annotated[bool, typer.Option("--strict", help="Exit with 1 if terms stay unresolved.")] = False,
    report: Report = None,
    reject: Annotated[Path | None, typer.Option(help="Leave out the edits in this list from a report.")] = None,
    include: Annotated[list[Included] | None, typer.Option(help="Edit such segments too. Repeat it.")] = None,
    fuzzy: Annotated[bool, typer.Option("--fuzzy", help="Flag edited PO entries; builds then omit them.")] = False,
    encoding: reading.Encoding = None,
    delimiter: reading.Delimiter = None,
    sheet: reading.Sheet = None,
    columns: reading.Columns = None,
    glossary_columns: reading.GlossaryColumns = None,
    synonym_separator: reading.SynonymSeparator = None,
) -> None:
    """Put a glossary's terms into drafts, and repair the grammar around them."""
    from redraft.cli.inputs import Terms, carrying_on, find_inputs, prepare_report
    from redraft.editing.editor import load_pipeline
    from redraft.editing.outcomes import DocumentEditor
    from redraft.formats.files import atomic_writer, make_folder, spooled_writer
    from redraft.formats.languages import OtherLanguagesError, Wanted
    from redraft.formats.options import ReadOptions
    from redraft.formats.units import distinct_units
    from redraft.report.rejections import Rejections
    from redraft.report.run import Run
    from redraft.report.writing import write_report

    others = [source, reject, *(glossary or ())]
    inputs = find_inputs("edit", files or (), source, draft, [*others, output, report])
    into_folder = len(files or ()) > 1 or any(path.is_dir() for path in files or ())
    outputs = _outputs(inputs, output, in_place, into_folder, others)
    if report and os.path.realpath(report) in [os.path.realpath(path) for path in outputs if path]:
        raise InputError(report, "is both the report and an output")
    prepare_report(report, inputs, others)
    options = ReadOptions(encoding, delimiter, sheet, columns, glossary_columns, synonym_separator)
    terms = Terms(glossary or (), options)
    rejections = Rejections(reject, [item.name for item in inputs])
    pipeline = load_pipeline(model, source_lang, target_lang)
    editor = DocumentEditor(pipeline, scope is Scope.FULL, [Protection(kind) for kind in include or ()])
    wanted = Wanted(source_lang or pipeline.languages.source, target_lang or pipeline.languages.target)

    run = Run("edit")
    for item, target in zip(inputs, outputs, strict=True):
        with carrying_on(run):
            try:
                document = item.open(wanted, options, fuzzy)
            except OtherLanguagesError as error:
                raise RedraftError(f"{error}; editing needs a --model for its pair") from error
            # A broken segment stops the file before any work is done.
            units = list(distinct_units(document))
            edits = editor.edit(units, terms.of(document.languages), partial(rejections.covers, item.name))
            if target and target != output:
                make_folder(target.parent)
            with atomic_writer(target) if target else spooled_writer(sys.stdout.buffer) as file:
                outcomes = list(tracked(edits, len(units), item.path.name))
                file.writelines(document.render(outcome.result for outcome in outcomes))
            run.add(item.name, document.languages, outcomes, keep_all=bool(report))

    if run.files:
        rejections.warn_of_unused()
        notes = list(islice(_unresolved(run), _LISTED_UNRESOLVED))
        if more := sum(1 for _ in _unresolved(run)) - len(notes):
            notes.append(f"... and {more} more")
        if scope is Scope.TERMS and not glossary and not run.summary.terms:
            notes.append("No glossary was given: name one with -g, or use --scope full.")
        typer.echo("\n".join([*map(printable, notes), str(run.summary)]), err=True)
        if report:
            write_report(report, run)
    raise typer.Exit(2 if run.errors else int(strict and run.summary.terms[Status.UNRESOLVED] > 0))


def _outputs(
    inputs: Sequence["Input"], output: Path | None, in_place: bool, into_folder: bool, others: list[Path | None]
) -> list[Path | None]:
    """Where each input goes. None is standard output."""
    if in_place:
        if output:
            raise RedraftError("give either -o or --in-place")
        return [item.path for item in inputs]
    if output is None:
        if into_folder:
            raise RedraftError("several inputs need -o FOLDER or --in-place")
        if sys.stdout.isatty() and inputs[0].path.suffix.lower() in (".xlsx", ".xlsm"):
            raise InputError(inputs[0].path, "a workbook cannot go to the terminal; give -o or --in-place")
        return [None]
    into_folder = into_folder or output.is_dir()
    targets: dict[Path, None] = {}
    originals = {os.path.realpath(item.path): item.path for item in inputs}
    for item in inputs:
        if (target := output / item.within if into_folder else output) in targets:
            raise InputError(item.path, f"has the name of another input, and both would become {target}")
        protect_inputs(target, [item.path, originals.get(os.path.realpath(target))], "use --in-place if you mean that")
        protect_inputs(target, others)
        targets[target] = None
    return [*targets]


def _unresolved(run: "Run") -> Iterator[str]:
    for name, _, outcomes in run.files:
        for outcome in filter(lambda outcome: outcome.is_unresolved, outcomes):
            terms = [term for term in outcome.result.terms if term.status is Status.UNRESOLVED]
            causes = [f"'{term.source}' -> '{term.target}' is unresolved: {term.reason}" for term in terms]
            yield from (f"{name}, segment {outcome.unit.id}: {cause}" for cause in causes or [f"{outcome.withheld}"])
