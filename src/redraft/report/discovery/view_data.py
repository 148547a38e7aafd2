"""Findings as the pages need them. `view/finding_types.d.ts` describes the fields."""

from collections.abc import Iterable, Sequence
from datetime import date
from typing import NamedTuple

from redraft.core.language_tags import Languages
from redraft.report.discovery.excerpts import excerpt
from redraft.report.records import Record
from redraft.terms.discovery.results import Consistency, Example, Extraction, Rendering


class Reading(NamedTuple):
    """The files that were read, and what went wrong."""

    files: Sequence[str]
    warnings: Sequence[str] = ()
    errors: Sequence[str] = ()


def consistency_data(findings: Sequence[Consistency], reading: Reading) -> Record:
    numbers = {name: number for number, name in enumerate(reading.files)}

    def listed(pair: Languages, renderings: Iterable[Rendering]) -> Record:
        return {"pair": pair, "renderings": [_rendering(one, numbers) for one in renderings]}

    return _about(findings, reading) | {
        "terms": [listed(one.languages, term.renderings) for one in findings for term in one.terms],
        "shared": [listed(one.languages, target.renderings) for one in findings for target in one.shared_targets],
    }


def extraction_data(extractions: Sequence[Extraction], reading: Reading) -> Record:
    numbers = {name: number for number, name in enumerate(reading.files)}
    fields = ("source", "target", "pos", "gender", "count", "others", "forbidden")
    terms = [
        {name: getattr(term, name) for name in fields}
        | {"pair": extraction.languages, "example": _example(term.example, numbers)}
        for extraction in extractions
        for term in extraction.terms
    ]
    return _about(extractions, reading) | {"terms": terms}


def _about(results: Sequence[Consistency] | Sequence[Extraction], reading: Reading) -> Record:
    return reading._asdict() | {
        "date": date.today().isoformat(),
        "pairs": [one.languages for one in results],
        "segments": sum(one.segments for one in results),
    }


def _rendering(rendering: Rendering, numbers: dict[str, int]) -> Record:
    return {name: getattr(rendering, name) for name in ("source", "target", "pos", "gender", "count")} | {
        "places": [[numbers.get(file), segment, line] for file, segment, line in rendering.places],
        "examples": [_example(example, numbers) for example in rendering.examples],
    }


def _example(example: Example, numbers: dict[str, int]) -> Record:
    file, segment, line = example.place
    return {
        "place": [numbers.get(file), segment, line],
        "source": excerpt(example.source, example.source_span)._asdict(),
        "target": excerpt(example.target, example.target_span)._asdict(),
    }
