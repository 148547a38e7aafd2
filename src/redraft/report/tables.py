"""The findings as a workbook or a CSV file."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import date

from redraft.core.segments import Status
from redraft.formats.tables.writing import Cell, NewSheet, csv_lines, workbook_bytes
from redraft.jobs.run import Run
from redraft.report.findings import columns_of, rows_of


def findings_csv(run: Run) -> Iterator[bytes]:
    return csv_lines([column.heading for column in columns_of(run)], rows_of(run))


def findings_workbook(run: Run) -> Iterator[bytes]:
    columns = columns_of(run)
    findings = NewSheet("Findings", [one.heading for one in columns], [one.width for one in columns], rows_of(run))
    yield workbook_bytes([findings, about_sheet(f"redraft {run.command}", _facts(run))])


def about_sheet(report: str, facts: Iterable[Sequence[Cell]]) -> NewSheet:
    return NewSheet("About", (), (22, 100), [["Report", report], ["Date", date.today().isoformat()], *facts])


def _facts(run: Run) -> Iterator[Sequence[Cell]]:
    terms = run.summary.terms
    yield from (["Glossary", name] for name in run.glossaries)
    yield ["Segments", run.summary.segments]
    yield ["Terms in place", terms[Status.COMPLIANT] + terms[Status.FIXED]]
    if run.command == "edit":
        yield ["Terms fixed", terms[Status.FIXED]]
    yield ["Terms violated", terms[Status.UNRESOLVED]]
    yield from (["File", file.name] for file in run.files)
    yield from (["Failed", error] for error in run.errors)
    yield from (["Warning", warning] for warning in run.warnings)
