"""Writing a report in the format that its name asks for."""

from collections.abc import Callable, Iterable
from pathlib import Path

from redraft.core.errors import InputError
from redraft.formats.writing import atomic_writer
from redraft.jobs.run import Run
from redraft.report.page import report_page
from redraft.report.records import report_json
from redraft.report.tables import findings_csv, findings_workbook

_WRITERS: dict[str, Callable[[Run], Iterable[bytes]]] = {
    ".html": report_page,
    ".htm": report_page,
    ".json": report_json,
    ".xlsx": findings_workbook,
    ".csv": findings_csv,
}


def check_name(path: Path | None) -> None:
    if path and path.suffix.lower() not in _WRITERS:
        raise InputError(path, "a report's name must end in .html or .json, or in .xlsx or .csv for a table")


def is_page(path: Path | None) -> bool:
    return path is not None and _WRITERS.get(path.suffix.lower()) is report_page


def write_report(path: Path, run: Run) -> None:
    with atomic_writer(path) as file:
        file.writelines(_WRITERS[path.suffix.lower()](run))
