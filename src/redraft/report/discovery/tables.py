"""Inconsistent terms as a workbook or a CSV file, with a row for each rendering."""

from collections.abc import Iterator, Sequence

from redraft.formats.tables.writing import Cell, NewSheet, csv_lines, workbook_bytes
from redraft.report.discovery.excerpts import excerpt
from redraft.report.discovery.view_data import Reading
from redraft.report.tables import about_sheet
from redraft.terms.discovery.results import Consistency, Place, Rendering

_WIDTHS = {
    "Finding": 18,
    "Languages": 11,
    "Term": 24,
    "Rendering": 28,
    "Part of speech": 15,
    "Count": 8,
    "Example": 50,
    "Translation": 50,
    "Places": 50,
}
_MOST_PLACES = 20


def consistency_csv(findings: Sequence[Consistency], reading: Reading) -> bytes:
    return b"".join(csv_lines(list(_WIDTHS), _rows(findings)))


def consistency_workbook(findings: Sequence[Consistency], reading: Reading) -> bytes:
    facts: list[Sequence[Cell]] = [["Segments", sum(one.segments for one in findings)]]
    for name, values in (("File", reading.files), ("Failed", reading.errors), ("Warning", reading.warnings)):
        facts += [[name, value] for value in values]
    sheet = NewSheet("Findings", list(_WIDTHS), list(_WIDTHS.values()), _rows(findings))
    return workbook_bytes([sheet, about_sheet("redraft consistency", facts)])


def _rows(findings: Sequence[Consistency]) -> Iterator[list[Cell]]:
    for one in findings:
        for kind, groups in (("several renderings", one.terms), ("shared target", one.shared_targets)):
            for group in groups:
                yield from ([kind, str(one.languages), *_cells(rendering)] for rendering in group.renderings)


def _cells(rendering: Rendering) -> list[Cell]:
    example = rendering.examples[0]
    places = [_place(place) for place in rendering.places[:_MOST_PLACES]]
    if rendering.count > len(places):
        places.append(f"and {rendering.count - len(places):,} more")
    return [
        rendering.source,
        rendering.target,
        rendering.pos,
        rendering.count,
        excerpt(example.source, example.source_span).plain,
        excerpt(example.target, example.target_span).plain,
        "; ".join(places),
    ]


def _place(place: Place) -> str:
    within = f"line {place.line}" if place.line else f"segment {place.segment}"
    return f"{place.file}, {within}" if place.file else within
