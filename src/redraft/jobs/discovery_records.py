"""What discovery found, as the JSON that the command line and the routes give."""

from collections.abc import Sequence
from typing import Any

from redraft.core.language_tags import Languages
from redraft.terms.discovery.results import Consistency, Example, Extraction, Rendering

Record = dict[str, Any]


def extraction_record(extractions: Sequence[Extraction]) -> Record:
    terms = [
        {"source": term.source, "target": term.target, "pos": term.pos, "gender": term.gender, "count": term.count}
        | {"others": list(term.others), "forbidden": list(term.forbidden), "example": _example(term.example)}
        | _languages(extraction.languages)
        for extraction in extractions
        for term in extraction.terms
    ]
    return {"terms": terms}


def consistency_record(findings: Sequence[Consistency]) -> Record:
    """Each language pair's findings are together, the worst first."""
    terms = [
        {"source": term.source, "pos": term.pos}
        | _languages(found.languages)
        | {"renderings": [{"target": one.target, "gender": one.gender} | _uses(one) for one in term.renderings]}
        for found in findings
        for term in found.terms
    ]
    shared_targets = [
        {"target": shared.target, "pos": shared.pos}
        | _languages(found.languages)
        | {"sources": [{"source": one.source} | _uses(one) for one in shared.renderings]}
        for found in findings
        for shared in found.shared_targets
    ]
    return {"terms": terms, "shared_targets": shared_targets}


def _languages(pair: Languages) -> Record:
    return {"source_lang": pair.source, "target_lang": pair.target}


def _uses(rendering: Rendering) -> Record:
    return {
        "count": rendering.count,
        "segments": [place.segment for place in rendering.places],
        "places": [place._asdict() for place in rendering.places],
        "examples": list(map(_example, rendering.examples)),
    }


def _example(example: Example) -> Record:
    spans = {"source_span": list(example.source_span), "target_span": list(example.target_span)}
    return {"source": example.source, "target": example.target, **spans, **example.place._asdict()}
