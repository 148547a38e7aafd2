"""A report on consistency, in the format that its name asks for."""

from collections.abc import Callable, Sequence
from pathlib import Path

from redraft.core.errors import InputError
from redraft.formats.writing import write_atomically
from redraft.report.discovery.tables import consistency_csv, consistency_workbook
from redraft.report.discovery.view_data import Reading, consistency_data
from redraft.report.page import page_of
from redraft.terms.discovery.results import Consistency


def _page(findings: Sequence[Consistency], reading: Reading) -> bytes:
    return page_of("consistency_report.js", consistency_data(findings, reading))


_WRITERS: dict[str, Callable[[Sequence[Consistency], Reading], bytes]] = {
    ".html": _page,
    ".htm": _page,
    ".xlsx": consistency_workbook,
    ".csv": consistency_csv,
}


def check_report_name(path: Path | None) -> None:
    if path and path.suffix.lower() not in _WRITERS:
        raise InputError(path, "a report's name must end in .html, or in .xlsx or .csv for a table")


def consistency_report(findings: Sequence[Consistency], reading: Reading, suffix: str) -> bytes:
    return _WRITERS[suffix.lower()](findings, reading)


def write_consistency_report(
    path: Path,
    findings: Sequence[Consistency],
    files: Sequence[str],
    warnings: Sequence[str] = (),
    errors: Sequence[str] = (),
) -> None:
    write_atomically(path, consistency_report(findings, Reading(files, warnings, errors), path.suffix))
