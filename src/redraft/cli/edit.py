"""`redraft edit`."""

import os
from collections.abc import Iterator
from contextlib import closing
from enum import StrEnum
from functools import partial
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from redraft.cli import reading
from redraft.cli.common import Draft, Files, Glossaries, Report, Source, printable, tracked
from redraft.cli.jobs import Cluster, ModelDevice, workers_of
from redraft.core.errors import InputError, RedraftError
from redraft.core.options import Device, Scope
from redraft.core.segments import Protection, Status

if TYPE_CHECKING:
    from redraft.jobs.run import Run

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
    device: ModelDevice = Device.CPU,
    cluster: Cluster = None,
    encoding: reading.Encoding = None,
    delimiter: reading.Delimiter = None,
    sheet: reading.Sheet = None,
    columns: reading.Columns = None,
    glossary_columns: reading.GlossaryColumns = None,
    synonym_separator: reading.SynonymSeparator = None,
) -> None:
    """Put a glossary's terms into drafts, and repair the grammar around them."""
    from redraft.cli.allocation import return_freed_memory
    from redraft.editing.editor import load_pipeline
    from redraft.formats.bilingual.units import distinct_units
    from redraft.formats.language_choice import OtherLanguagesError, Wanted
    from redraft.formats.options import ReadOptions
    from redraft.jobs.bulk_editing import BATCH, BulkEditor
    from redraft.jobs.inputs import Terms, carrying_on, find_inputs, prepare_report
    from redraft.jobs.models import NamedModel
    from redraft.jobs.outcomes import DocumentEditor
    from redraft.jobs.outputs import Outputs, targets_of
    from redraft.jobs.rejections import Rejections
    from redraft.jobs.run import Run
    from redraft.report.writing import write_report

    return_freed_memory()
    others = [source, reject, *(glossary or ())]
    inputs = find_inputs("edit", files or (), source, draft, [*others, output, report])
    into_folder = len(files or ()) > 1 or any(path.is_dir() for path in files or ())
    targets = targets_of(inputs, output, in_place, into_folder, others)
    if report and os.path.realpath(report) in [os.path.realpath(path) for path in targets if path]:
        raise InputError(report, "is both the report and an output")
    prepare_report(report, inputs, others)
    options = ReadOptions(encoding, delimiter, sheet, columns, glossary_columns, synonym_separator)
    terms = Terms(glossary or (), options)
    rejections = Rejections(reject, [item.name for item in inputs])
    named = NamedModel(load_pipeline, model, source_lang, target_lang, device.value)
    included = [Protection(kind) for kind in include or ()]

    run = Run("edit", most_faults_kept=_LISTED_UNRESOLVED)
    with workers_of(cluster) as workers, Outputs(targets, output, in_place) as outputs:
        # With a cluster, only its workers need the device.
        pipeline = load_pipeline(model, source_lang, target_lang) if cluster else named.loaded
        bulk = BulkEditor(named, scope is Scope.FULL, workers)
        wanted = Wanted(source_lang or pipeline.languages.source, target_lang or pipeline.languages.target)
        for item, target in zip(inputs, targets, strict=True):
            with carrying_on(run):
                try:
                    document = item.open(wanted, options, fuzzy)
                except OtherLanguagesError as error:
                    raise RedraftError(f"{error}; editing needs a --model for its pair") from error
                # A broken segment stops the file before any work is done.
                total = sum(1 for _ in document.segments())
                entries, is_rejected = terms.of(document.languages), partial(rejections.covers, item.name)
                with (
                    run.adding(item.name, document.languages, keep_all=bool(report)) as note,
                    outputs.writing(target, is_long=total > BATCH) as (file, journal),
                ):
                    edits = partial(bulk.edits, total=total, journal=journal)
                    editor = DocumentEditor(pipeline.matcher, edits, included)
                    outcomes = editor.edit(distinct_units(document), entries, is_rejected)
                    with closing(tracked(outcomes, total, item.path.name)) as shown:
                        file.writelines(document.render(note(outcome).result for outcome in shown))

    if run.files:
        rejections.warn_of_unused()
        notes = list(islice(_unresolved(run), _LISTED_UNRESOLVED))
        if more := run.faults - len(notes):
            notes.append(f"... and {more} more")
        if scope is Scope.TERMS and not glossary and not run.summary.terms:
            notes.append("No glossary was given: name one with -g, or use --scope full.")
        typer.echo("\n".join([*map(printable, notes), str(run.summary)]), err=True)
        if report:
            write_report(report, run)
    raise typer.Exit(2 if run.errors else int(strict and run.summary.terms[Status.UNRESOLVED] > 0))


def _unresolved(run: "Run") -> Iterator[str]:
    for name, _, outcomes in run.files:
        yield from (f"{name}, segment {outcome.unit.id}: {fault}" for outcome in outcomes for fault in outcome.faults)
