"""`redraft consistency`."""

import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from redraft.cli import reading
from redraft.cli.common import Draft, Files, Protect, RunLanguage, Source, print_error, printable, say
from redraft.cli.discovering import discovery_job
from redraft.cli.jobs import Cluster
from redraft.cli.project import Config, NoConfig, with_project

if TYPE_CHECKING:
    from redraft.terms.discovery.results import Consistency, Rendering

_PLACES_SHOWN = 3


def consistency(
    context: typer.Context,
    files: Files = None,
    source: Source = None,
    draft: Draft = None,
    source_lang: RunLanguage = None,
    target_lang: RunLanguage = None,
    top: Annotated[int | None, typer.Option(help="List only the worst N.", metavar="N", min=1)] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
    report: Annotated[
        Path | None, typer.Option(help="Write a page to pick the renderings on (.html), or a table (.xlsx, .csv).")
    ] = None,
    protect: Protect = None,
    cluster: Cluster = None,
    source_file: reading.SourceFile = None,
    encoding: reading.Encoding = None,
    delimiter: reading.Delimiter = None,
    sheet: reading.Sheet = None,
    columns: reading.Columns = None,
    config: Config = None,
    no_config: NoConfig = False,
) -> None:
    """List the terms that are translated in several ways, and exit with 1 if there are any. It needs no glossary."""
    from redraft.formats.bilingual.jsonl import encoded
    from redraft.formats.language_choice import Wanted
    from redraft.formats.options import ReadOptions
    from redraft.formats.writing import tolerating_closed_pipe
    from redraft.jobs.discovery_records import consistency_record
    from redraft.jobs.inputs import RunFiles
    from redraft.jobs.run import Run
    from redraft.report.discovery.writing import check_report_name, write_consistency_report

    check_report_name(report)
    options = ReadOptions(encoding, delimiter, sheet, columns, prefer_output=True, source_file=source_file)
    wanted = Wanted(source_lang, target_lang)
    named = with_project(context, RunFiles(files or (), source, draft, (), options, report, wanted=wanted))
    inputs, run = named.find_inputs("read"), Run("consistency", on_error=print_error)
    named.prepare_report(inputs)
    with discovery_job(wanted, options, protect, cluster) as job:
        for item in inputs:
            with run.carrying_on(item.name):
                job.read_file(item)
    if run.errors and not job.files:
        raise typer.Exit(2)

    findings = job.consistencies(top)
    with tolerating_closed_pipe(sys.stdout):
        if as_json:
            sys.stdout.buffer.write(encoded(consistency_record(findings)) + b"\n")
        else:
            sys.stdout.writelines(f"{printable(line)}\n" for line in _lines(findings))
    for found in findings:
        counts = f"Inconsistent terms: {len(found.terms)}. Shared targets: {len(found.shared_targets)}."
        say(f"Segments: {found.segments}, {found.languages}. {counts}")
    if report:
        write_consistency_report(report, findings, job.files, job.warnings, run.errors)
    raise typer.Exit(2 if run.errors else int(any(found.terms or found.shared_targets for found in findings)))


def _lines(findings: Sequence["Consistency"]) -> Iterator[str]:
    for found in findings:
        pair = f", {found.languages}" if len(findings) > 1 else ""
        for term in found.terms:
            yield f"'{term.source}' ({term.pos}{pair}) has {len(term.renderings)} renderings"
            yield from (_line(rendering.target, rendering) for rendering in term.renderings)
        for shared in found.shared_targets:
            yield f"'{shared.target}' ({shared.pos}{pair}) stands for {len(shared.renderings)} terms"
            yield from (_line(rendering.source, rendering) for rendering in shared.renderings)


def _line(word: str, rendering: "Rendering") -> str:
    """Its places are in the form that editors link to."""
    shown = rendering.places[:_PLACES_SHOWN]
    places = (f"{place.file}:{place.line}" if place.line else f"{place.file} ({place.segment})" for place in shown)
    return f"  {rendering.count:>5}  {word}  {', '.join(places)}{', ...' * (rendering.count > len(shown))}"
