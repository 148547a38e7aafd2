"""`redraft edit`."""

from enum import StrEnum
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from redraft.cli import reading
from redraft.cli.common import (
    Domain,
    Draft,
    Files,
    Glossaries,
    Model,
    OnlyForbidden,
    Protect,
    Report,
    RunLanguage,
    Source,
    print_error,
    say,
    switch,
    tracked,
)
from redraft.cli.jobs import Cluster, ModelDevice, report_reuse
from redraft.cli.project import Config, NoConfig, with_project
from redraft.core.options import MIN_CONFIDENCE, Device, Scope, Settings
from redraft.core.segments import Protection, Status

if TYPE_CHECKING:
    from redraft.jobs.run import Run

_LISTED_UNRESOLVED = 20


class Included(StrEnum):
    LOCKED = Protection.LOCKED.value
    APPROVED = Protection.APPROVED.value
    UNTRANSLATABLE = Protection.UNTRANSLATABLE.value


def edit(
    context: typer.Context,
    files: Files = None,
    glossary: Glossaries = None,
    output: Annotated[
        str | None,
        typer.Option("--output", "-o", metavar="PATH", help="A file, or a folder.", show_default="standard output"),
    ] = None,
    in_place: Annotated[bool, typer.Option("--in-place", help="Overwrite the inputs.")] = False,
    source: Source = None,
    draft: Draft = None,
    scope: Annotated[Scope, typer.Option(help="Change only what terms require, or other errors too.")] = Scope.TERMS,
    min_confidence: Annotated[
        float, typer.Option(help="Hold back repairs that are less sure. 0 makes them all.", metavar="P")
    ] = MIN_CONFIDENCE,
    only_forbidden: OnlyForbidden = False,
    protect: Protect = None,
    domain: Domain = None,
    model: Model = None,
    source_lang: RunLanguage = None,
    target_lang: RunLanguage = None,
    strict: Annotated[bool, switch(help="Exit with 1 if terms stay unresolved.")] = False,
    report: Report = None,
    review: Annotated[Path | None, typer.Option(help="Apply the decisions that were saved from a report.")] = None,
    reject: Annotated[Path | None, typer.Option(help="Leave out the edits in this list of rejections.")] = None,
    include: Annotated[list[Included] | None, typer.Option(help="Edit such segments too. Repeat it.")] = None,
    fuzzy: Annotated[bool, switch(help="Flag edited PO entries; builds then omit them.")] = False,
    device: ModelDevice = Device.CPU,
    cluster: Cluster = None,
    encoding: reading.Encoding = None,
    delimiter: reading.Delimiter = None,
    sheet: reading.Sheet = None,
    columns: reading.Columns = None,
    glossary_columns: reading.GlossaryColumns = None,
    synonym_separator: reading.SynonymSeparator = None,
    source_file: reading.SourceFile = None,
    config: Config = None,
    no_config: NoConfig = False,
) -> None:
    """Put a glossary's terms into drafts, and repair the grammar around them."""
    from redraft.cli.allocation import return_freed_memory
    from redraft.formats.language_choice import Wanted
    from redraft.formats.options import ReadOptions
    from redraft.jobs.edit_run import EditOptions, edit_files
    from redraft.jobs.inputs import RunFiles
    from redraft.jobs.run import Run
    from redraft.report.writing import check_name, is_page, write_report

    return_freed_memory()
    check_name(report)
    read_options = ReadOptions(
        encoding, delimiter, sheet, columns, glossary_columns, synonym_separator, domain=domain, source_file=source_file
    )
    wanted = Wanted(source_lang, target_lang)
    named = RunFiles(
        files or (),
        source,
        draft,
        glossary or (),
        read_options,
        report,
        reject,
        output,
        in_place,
        review,
        wanted=wanted,
    )
    settings = Settings(scope, min_confidence, only_forbidden, tuple(protect or ()))
    included = [Protection(kind) for kind in include or ()]
    options = EditOptions(settings, model, device, cluster, included, fuzzy, offers_choices=is_page(report))
    run = Run("edit", keep_all=bool(report), most_faults_kept=_LISTED_UNRESOLVED, on_error=print_error)
    edit_files(run, with_project(context, named), wanted, options, tracked)

    report_reuse(run.reused)
    if run.files:
        say(*_unresolved(run))
        if scope is Scope.TERMS and not glossary and not run.summary.terms:
            say("No glossary was given: name one with -g, or use --scope full.")
        if held_back := run.summary.held_back:
            say(f"Doubtful repairs held back: {held_back}. --report shows them, and --min-confidence 0 makes them.")
        say(str(run.summary))
        if report:
            write_report(report, run)
    raise typer.Exit(2 if run.errors else int(strict and run.summary.terms[Status.UNRESOLVED] > 0))


def _unresolved(run: "Run") -> list[str]:
    outcomes = ((file.name, outcome) for file in run.files for outcome in file.outcomes)
    faults = (f"{name}, segment {outcome.unit.id}: {fault}" for name, outcome in outcomes for fault in outcome.faults)
    listed = list(islice(faults, _LISTED_UNRESOLVED))
    more = run.summary.faults - len(listed)
    return [*listed, f"... and {more} more"] if more else listed
