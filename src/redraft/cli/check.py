"""`redraft check`."""

import sys
from collections.abc import Iterator
from functools import partial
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
    tracked,
)
from redraft.core.errors import RedraftError
from redraft.core.options import Device, Settings
from redraft.core.segments import Status, TermResult

if TYPE_CHECKING:
    from redraft.formats.language_choice import Wanted
    from redraft.jobs.file_job import CheckSegments
    from redraft.jobs.run import Run


def check(
    files: Files = None,
    glossary: Glossaries = None,
    source: Source = None,
    draft: Draft = None,
    source_lang: RunLanguage = None,
    target_lang: RunLanguage = None,
    quick: Annotated[bool, typer.Option("--quick", help="Only count the terms, without a model.")] = False,
    only_forbidden: OnlyForbidden = False,
    protect: Protect = None,
    domain: Domain = None,
    model: Model = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
    report: Report = None,
    encoding: reading.Encoding = None,
    delimiter: reading.Delimiter = None,
    sheet: reading.Sheet = None,
    columns: reading.Columns = None,
    glossary_columns: reading.GlossaryColumns = None,
    synonym_separator: reading.SynonymSeparator = None,
) -> None:
    """List where translations break a glossary, and exit with 1 if any do. It changes nothing."""
    from redraft.formats.language_choice import Wanted
    from redraft.formats.options import ReadOptions
    from redraft.formats.writing import tolerating_closed_pipe
    from redraft.jobs.check_run import check_files
    from redraft.jobs.inputs import RunFiles
    from redraft.jobs.run import Run
    from redraft.report.records import violations_json
    from redraft.report.writing import check_name, write_report

    check_name(report)
    options = ReadOptions(
        encoding, delimiter, sheet, columns, glossary_columns, synonym_separator, prefer_output=True, domain=domain
    )
    named = RunFiles(files or (), source, draft, glossary or (), options, report)
    run = Run("check", keep_all=bool(report), on_error=print_error)
    settings = Settings(only_forbidden=only_forbidden, protect=tuple(protect or ()))
    wanted, check_segments = _checker(quick, model, Wanted(source_lang, target_lang), settings)
    check_files(run, named, wanted, check_segments, tracked)
    if not run.files:
        raise typer.Exit(2)

    with tolerating_closed_pipe(sys.stdout):
        if as_json:
            sys.stdout.buffer.writelines(violations_json(run))
        else:
            sys.stdout.writelines(f"{printable(line)}\n" for line in _lines(run))
    summary = run.summary
    violations, compliant = summary.terms[Status.UNRESOLVED], summary.terms[Status.COMPLIANT]
    segments = f"{summary.unresolved} of {summary.segments} with violations"
    doubtful = f" ({summary.doubtful} of them doubtful)" if summary.doubtful else ""
    say(f"Segments: {segments}. Terms: {violations} violated{doubtful}, {compliant} compliant.")
    if report:
        write_report(report, run)
    raise typer.Exit(2 if run.errors else int(violations > 0))


def _checker(quick: bool, model: str | None, asked: "Wanted", settings: Settings) -> tuple["Wanted", "CheckSegments"]:
    """The way to check, and the languages that it asks of the files."""
    if quick:
        from redraft.jobs.parallel_checking import check_quickly

        if model:
            raise RedraftError("give either --quick or --model")
        return asked, partial(check_quickly, settings)
    from redraft.cli.allocation import return_freed_memory
    from redraft.jobs.batch_editing import batch_checker
    from redraft.jobs.pipelines import Pipelines
    from redraft.jobs.workers import Workers

    return_freed_memory()
    pipelines = Pipelines(model, asked, Device.CPU)
    return pipelines.wanted, batch_checker(pipelines, settings, Workers())


def _lines(run: "Run") -> Iterator[str]:
    """A line for each violation, in the form that editors and CI systems link to, and then the segment's texts."""
    from redraft.formats.bilingual.units import with_tags

    unresolved = ((file.name, outcome) for file in run.files for outcome in file.outcomes if outcome.is_unresolved)
    for name, outcome in unresolved:
        unit = outcome.unit
        for term in outcome.terms:
            if term.status is Status.UNRESOLVED:
                place = f"{name}:{unit.line}: segment {unit.id}"
                yield f"{place}: '{term.source}' -> '{term.target}': {term.reason}{_grade(term)}"
        yield f"    source  {' '.join(with_tags(unit.source, unit.source_tags).split())}"
        yield f"    draft   {' '.join(with_tags(unit.draft, unit.draft_tags).split())}"


def _grade(term: TermResult) -> str:
    from redraft.jobs.outcomes import is_doubtful

    if term.confidence is None:
        return ""
    return f" ({'doubtful, ' if is_doubtful(term) else ''}confidence {term.confidence:.2f})"
