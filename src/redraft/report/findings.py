"""A run's findings as rows: one for each term that a segment broke, whether or not it was fixed."""

from collections.abc import Iterator
from typing import NamedTuple

from redraft.core.segments import Status, TermResult
from redraft.editing.results import Fault, Violation
from redraft.formats.bilingual.units import with_tags
from redraft.formats.tables.writing import Cell
from redraft.jobs.outcomes import Outcome, is_doubtful
from redraft.jobs.run import FileOutcomes, Run


class Column(NamedTuple):
    heading: str
    width: int
    is_for_check: bool = True


_COLUMNS = (
    Column("File", 20),
    Column("Segment", 16),
    Column("Line", 7),
    Column("Languages", 11),
    Column("Finding", 20),
    Column("Term", 18),
    Column("Required", 18),
    Column("Found", 18),
    Column("Source", 50),
    Column("Translation", 50),
    Column("Edited", 50, is_for_check=False),
    Column("Suggestion", 50, is_for_check=False),
    Column("Reason", 45),
    Column("Confidence", 12),
    Column("Decision", 12, is_for_check=False),
)


def columns_of(run: Run) -> list[Column]:
    return [column for column in _COLUMNS if column.is_for_check or run.command == "edit"]


def rows_of(run: Run) -> Iterator[list[Cell]]:
    """What is still wrong comes first."""
    headings = [column.heading for column in columns_of(run)]
    outcomes = [(file, outcome) for file in run.files for outcome in file.outcomes if outcome.result.terms]
    for status in (Status.UNRESOLVED, Status.FIXED):
        for file, outcome in outcomes:
            for term in outcome.terms:
                if term.status is status:
                    cells = _cells(file, outcome, outcome.unit.shown(term), run.command)
                    yield [cells[heading] for heading in headings]


def _cells(file: FileOutcomes, outcome: Outcome, term: TermResult, command: str) -> dict[str, Cell]:
    unit, review = outcome.unit, outcome.review
    draft = with_tags(unit.draft, unit.draft_tags)
    found = (one.draft_span.of(draft) for one in term.occurrences if one.draft_span and one.status is term.status)
    ruling = review.rulings.get(term.source) if review else None
    return {
        "File": file.name,
        "Segment": unit.id,
        "Line": unit.line,
        "Languages": str(unit.languages or file.languages),
        "Finding": _finding(term, command),
        "Term": term.source,
        "Required": term.target,
        "Found": ", ".join(dict.fromkeys(found)),
        "Source": with_tags(unit.source, unit.source_tags),
        "Translation": draft,
        "Edited": with_tags(outcome.result.output, unit.draft_tags) if outcome.result.changed else None,
        "Suggestion": term.suggestion,
        "Reason": term.reason,
        "Confidence": term.confidence,
        "Decision": "corrected" if outcome.is_corrected else ruling and f"{ruling}ed",
    }


def _finding(term: TermResult, command: str) -> str:
    if term.status is Status.FIXED:
        return "fixed"
    if not isinstance(term, Violation):
        return "unresolved" if command == "edit" else "violation"
    kind = "forbidden word" if term.kind is Fault.FORBIDDEN else "term missing"
    return f"{kind}, doubtful" if is_doubtful(term) else kind
