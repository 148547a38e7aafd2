"""Writing a report in the format that its name asks for."""

from pathlib import Path

from redraft.core.errors import InputError
from redraft.formats.writing import atomic_writer
from redraft.jobs.run import Run
from redraft.report.page import report_page
from redraft.report.records import report_json


def check_name(path: Path) -> None:
    """Refuse a report that cannot be written before the work, not after it."""
    if path.suffix.lower() not in (".html", ".htm", ".json"):
        raise InputError(path, "a report's name must end in .html or .json")
    if path.is_dir():
        raise InputError(path, "cannot be written: it is a folder")


def write_report(path: Path, run: Run) -> None:
    with atomic_writer(path) as file:
        file.writelines(report_json(run) if path.suffix.lower() == ".json" else [report_page(run)])
