"""Writing a report in the format that its name asks for."""

from pathlib import Path

from redraft.core.errors import InputError
from redraft.formats.writing import atomic_writer
from redraft.jobs.run import Run
from redraft.report.page import report_page
from redraft.report.records import report_json


def check_name(path: Path | None) -> None:
    if path and path.suffix.lower() not in (".html", ".htm", ".json"):
        raise InputError(path, "a report's name must end in .html or .json")


def write_report(path: Path, run: Run) -> None:
    with atomic_writer(path) as file:
        file.writelines(report_json(run) if path.suffix.lower() == ".json" else [report_page(run)])
