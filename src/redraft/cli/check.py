"""`redraft check`."""

import sys
from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated

import typer

from redraft.cli import reading
from redraft.cli.common import Draft, FileLanguage, Files, Glossaries, Report, Source, printable, tracked
from redraft.core.errors import RedraftError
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
    from redraft.jobs.bulk_checking import check_document
    from redraft.jobs.inputs import Terms, carrying_on, find_inputs, prepare_report
    from redraft.jobs.run import Run
    from redraft.report.records import violations_json
    from redraft.report.writing import write_report

    inputs = find_inputs("check", files or (), source, draft, [*(glossary or ()), report])
    prepare_report(report, inputs, glossary or ())
    options = ReadOptions(encoding, delimiter, sheet, columns, glossary_columns, synonym_separator, prefer_output=True)
    terms = Terms(glossary or (), options)

    run = Run("check")
    for item in inputs:
        with carrying_on(run):
            document = item.open(Wanted(source_lang, target_lang), options)
            outcomes = tracked(check_document(document, terms.of(document.languages)), None, item.path.name)
            run.add(item.name, document.languages, outcomes, keep_all=bool(report))
    if not run.files:
        raise typer.Exit(2)
    # A check against nothing would pass, and hide the mistake.
    if not glossary and not run.summary.terms:
        raise RedraftError("there is nothing to check against: name a glossary with -g")

    if as_json:
        sys.stdout.buffer.writelines(violations_json(run))
    else:
        sys.stdout.writelines(f"{printable(line)}\n" for line in _lines(run))
    sys.stdout.flush()
    summary = run.summary
    violations, compliant = summary.terms[Status.UNRESOLVED], summary.terms[Status.COMPLIANT]
    segments = f"{summary.unresolved} of {summary.segments} with violations"
    typer.echo(f"Segments: {segments}. Terms: {violations} violated, {compliant} compliant.", err=True)
    if report:
        write_report(report, run)
    raise typer.Exit(2 if run.errors else int(violations > 0))


def _lines(run: "Run") -> Iterator[str]:
    """A line for each violation, in the form that editors and CI systems link to, and then the segment's texts."""
    from redraft.formats.bilingual.units import with_tags

    for name, _, outcomes in run.files:
        for outcome in filter(lambda outcome: outcome.is_unresolved, outcomes):
            unit = outcome.unit
            for term in outcome.result.terms:
                if term.status is Status.UNRESOLVED:
                    yield f"{name}:{unit.line}: segment {unit.id}: '{term.source}' -> '{term.target}': {term.reason}"
            for label, text, tags in (
                ("source", unit.source, unit.source_tags),
                ("draft", unit.draft, unit.draft_tags),
            ):
                yield f"    {label:8}{' '.join(with_tags(text, tags).split())}"
