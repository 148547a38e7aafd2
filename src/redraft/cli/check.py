"""`redraft check`."""

import sys
from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated

import typer

from redraft.cli import reading
from redraft.cli.common import (
    Draft,
    FileLanguage,
    Files,
    Glossaries,
    Report,
    Source,
    print_error,
    printable,
    say,
    tracked,
)
from redraft.core.segments import Status

if TYPE_CHECKING:
    from redraft.jobs.run import Run


def check(
    files: Files = None,
    glossary: Glossaries = None,
    source: Source = None,
    draft: Draft = None,
    source_lang: FileLanguage = None,
    target_lang: FileLanguage = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
    report: Report = None,
    encoding: reading.Encoding = None,
    delimiter: reading.Delimiter = None,
    sheet: reading.Sheet = None,
    columns: reading.Columns = None,
    glossary_columns: reading.GlossaryColumns = None,
    synonym_separator: reading.SynonymSeparator = None,
) -> None:
    """List where translations break a glossary, and exit with 1 if any do. It loads no model and changes nothing."""
    from redraft.formats.language_choice import Wanted
    from redraft.formats.options import ReadOptions
    from redraft.formats.writing import tolerating_closed_pipe
    from redraft.jobs.check_run import check_files
    from redraft.jobs.inputs import RunFiles
    from redraft.jobs.run import Run
    from redraft.report.records import violations_json
    from redraft.report.writing import check_name, write_report

    check_name(report)
    options = ReadOptions(encoding, delimiter, sheet, columns, glossary_columns, synonym_separator, prefer_output=True)
    named = RunFiles(files or (), source, draft, glossary or (), options, report)
    run = Run("check", keep_all=bool(report), on_error=print_error)
    check_files(run, named, Wanted(source_lang, target_lang), tracked)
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
    say(f"Segments: {segments}. Terms: {violations} violated, {compliant} compliant.")
    if report:
        write_report(report, run)
    raise typer.Exit(2 if run.errors else int(violations > 0))


def _lines(run: "Run") -> Iterator[str]:
    """A line for each violation, in the form that editors and CI systems link to, and then the segment's texts."""
    from redraft.formats.bilingual.units import with_tags

    unresolved = ((file.name, outcome) for file in run.files for outcome in file.outcomes if outcome.is_unresolved)
    for name, outcome in unresolved:
        unit = outcome.unit
        for term in outcome.result.terms:
            if term.status is Status.UNRESOLVED:
                yield f"{name}:{unit.line}: segment {unit.id}: '{term.source}' -> '{term.target}': {term.reason}"
        yield f"    source  {' '.join(with_tags(unit.source, unit.source_tags).split())}"
        yield f"    draft   {' '.join(with_tags(unit.draft, unit.draft_tags).split())}"
