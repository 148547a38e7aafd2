"""`redraft check`."""

import sys
from enum import StrEnum
from functools import partial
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
    printable,
    say,
    switch,
    tracked,
)
from redraft.cli.project import Config, NoConfig, is_from_project, with_project
from redraft.core.errors import RedraftError
from redraft.core.options import Device, Settings
from redraft.core.segments import Status

if TYPE_CHECKING:
    from redraft.formats.language_choice import Wanted
    from redraft.jobs.check_run import CiOptions
    from redraft.jobs.file_job import CheckSegments, Survey
    from redraft.jobs.run import Run

_in_ci = partial(typer.Option, rich_help_panel="CI")
_ci_file = partial(_in_ci, metavar="FILE", show_default=False)


class FailOn(StrEnum):
    ANY = "any"
    SURE = "sure"


def check(
    context: typer.Context,
    files: Files = None,
    glossary: Glossaries = None,
    source: Source = None,
    draft: Draft = None,
    source_lang: RunLanguage = None,
    target_lang: RunLanguage = None,
    quick: Annotated[bool, switch(help="Only count the terms, without a model.")] = False,
    only_forbidden: OnlyForbidden = False,
    protect: Protect = None,
    domain: Domain = None,
    model: Model = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
    report: Report = None,
    baseline: Annotated[Path | None, _ci_file(help="Heed only the findings that this file lacks.")] = None,
    no_baseline: Annotated[bool, _in_ci("--no-baseline", help="Ignore the project's baseline.")] = False,
    write_baseline: Annotated[Path | None, _ci_file(help="Accept today's findings, and list them here.")] = None,
    fail_on: Annotated[FailOn, _in_ci(help="With sure, a doubtful finding is listed but passes.")] = FailOn.ANY,
    changed: Annotated[
        bool, _in_ci("--changed", help="FILES have changed: check the translations they affect.")
    ] = False,
    github: Annotated[bool, _in_ci("--github", help="Print annotations for GitHub Actions.")] = False,
    gitlab: Annotated[Path | None, _ci_file(help="Write a code quality report for GitLab.")] = None,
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
    """List where translations break a glossary, and exit with 1 if any do. It changes none of them."""
    from redraft.formats.language_choice import Wanted
    from redraft.formats.options import ReadOptions
    from redraft.jobs.check_run import CiOptions, check_files
    from redraft.jobs.inputs import RunFiles
    from redraft.jobs.run import Run
    from redraft.report.writing import check_name

    check_name(report)
    if as_json and github:
        raise RedraftError("give either --json or --github")
    # The two exclude each other, and the command line wins.
    if quick and model and is_from_project(context, "quick"):
        quick = False
    elif quick and is_from_project(context, "model"):
        model = None
    options = ReadOptions(
        encoding,
        delimiter,
        sheet,
        columns,
        glossary_columns,
        synonym_separator,
        prefer_output=True,
        domain=domain,
        source_file=source_file,
    )
    ci = CiOptions(None if no_baseline else baseline, write_baseline, gitlab, changed)
    wanted = Wanted(source_lang, target_lang)
    named = RunFiles(files or (), source, draft, glossary or (), options, report, wanted=wanted)
    named = with_project(context, named, ci.baselines, changed)
    run = Run("check", keep_all=bool(report), on_error=print_error)
    settings = Settings(only_forbidden=only_forbidden, protect=tuple(protect or ()))
    checker = partial(_checker, context, quick, model, wanted, settings)
    check_files(run, named, checker, tracked, ci)

    doubtful_fails = fail_on is FailOn.ANY
    _print_findings(run, as_json, github, doubtful_fails)
    if run.files or not run.errors:
        _conclude(run, report, ci)
    failing = run.summary.terms[Status.UNRESOLVED] - (0 if doubtful_fails else run.summary.doubtful)
    raise typer.Exit(2 if run.errors else int(failing > 0))


def _print_findings(run: "Run", as_json: bool, github: bool, doubtful_fails: bool) -> None:
    from redraft.formats.writing import tolerating_closed_pipe
    from redraft.report.annotations import github_commands
    from redraft.report.listing import violation_lines
    from redraft.report.records import violations_json
    from redraft.report.terminal import printable_json

    with tolerating_closed_pipe(sys.stdout):
        if github:
            sys.stdout.writelines(f"{command}\n" for command in github_commands(run, doubtful_fails))
        elif not as_json:
            sys.stdout.writelines(f"{printable(line)}\n" for line in violation_lines(run))
        elif run.files or not run.errors:
            sys.stdout.buffer.writelines(map(printable_json, violations_json(run)))


def _conclude(run: "Run", report: Path | None, ci: "CiOptions") -> None:
    from redraft.formats.writing import write_atomically
    from redraft.report.annotations import gitlab_report
    from redraft.report.listing import summary_lines
    from redraft.report.writing import write_report

    say(*summary_lines(run))
    if written := ci.write_baseline:
        say(f"{written} is not written, since a file failed." if run.errors else f"The baseline is in {written}")
    if report:
        write_report(report, run)
    if ci.gitlab:
        write_atomically(ci.gitlab, gitlab_report(run))


def _checker(
    context: typer.Context, quick: bool, model: str | None, asked: "Wanted", settings: Settings
) -> tuple["Wanted", "CheckSegments", "Survey | None"]:
    """The way to check, and the languages that it asks of the files."""
    if quick:
        from redraft.jobs.parallel_checking import check_quickly

        if model:
            raise RedraftError("give either --quick or --model")
        return asked, partial(check_quickly, settings), None
    from redraft.cli.allocation import return_freed_memory
    from redraft.editing.surveying import surveyed
    from redraft.jobs.batch_editing import batch_checker
    from redraft.jobs.pipelines import Pipelines
    from redraft.jobs.workers import workers_of

    return_freed_memory()
    pipelines = Pipelines(model, asked, Device.CPU)
    return pipelines.wanted, batch_checker(pipelines, settings, context.with_resource(workers_of(None))), surveyed
