"""A run as JSON."""

from collections.abc import Iterable, Iterator
from dataclasses import asdict
from typing import Any

from redraft.core.segments import Status
from redraft.editing.results import Violation
from redraft.formats.bilingual.jsonl import encoded, occurrence_record, term_record
from redraft.formats.bilingual.units import with_tags
from redraft.jobs.baseline_file import Comparison
from redraft.jobs.outcomes import Outcome, is_doubtful
from redraft.jobs.run import FORMAT_VERSION, FileOutcomes, Run, SegmentStatus

Record = dict[str, Any]


def overview(run: Run) -> Record:
    summary = run.summary
    names = ("segments", "changed", "unresolved", "protected", "rejected", "corrected", "doubtful", "held_back")
    totals = {name: getattr(summary, name) for name in names}
    return {
        "format_version": FORMAT_VERSION,
        "command": run.command,
        "totals": totals | {"terms": {status: summary.terms[status] for status in Status}},
        "files": [
            {"file": file.name, "source_lang": file.languages.source, "target_lang": file.languages.target}
            for file in run.files
        ],
        "glossaries": run.glossaries,
        "errors": run.errors,
    } | ({"baseline": _baseline(run.baseline)} if run.baseline else {})


def _baseline(comparison: Comparison) -> Record:
    gone = [asdict(entry) for entry in comparison.gone]
    return {"file": comparison.path.as_posix(), "accepted": comparison.accepted, "gone": gone}


def report_json(run: Run) -> Iterator[bytes]:
    terms = (row._asdict() for row in run.compliance())
    return _streamed(overview(run), terms=terms, segments=(_segment(file, one) for file, one in run.segments()))


def violations_json(run: Run) -> Iterator[bytes]:
    return _streamed(overview(run), violations=_violations(run))


def _violations(run: Run) -> Iterator[Record]:
    for file in run.files:
        for outcome in file.outcomes:
            place = _place(file, outcome)
            yield from (
                place | _violation(term, place["draft"]) for term in outcome.shown_terms if isinstance(term, Violation)
            )


def _violation(term: Violation, draft: str) -> Record:
    faults = (one.draft_span for one in term.occurrences if one.status is Status.UNRESOLVED)
    return {
        "term": term.source,
        "target": term.target,
        "kind": term.kind,
        "reason": term.reason,
        "found": [span.of(draft) for span in faults if span],
        "confidence": term.confidence,
        "doubtful": is_doubtful(term),
        "occurrences": [occurrence_record(one) for one in term.occurrences],
    }


def _place(file: FileOutcomes, outcome: Outcome) -> Record:
    unit = outcome.unit
    source, draft = with_tags(unit.source, unit.source_tags), with_tags(unit.draft, unit.draft_tags)
    pair = unit.languages or file.languages
    return {
        "file": file.name,
        "source_lang": pair.source,
        "target_lang": pair.target,
        "id": unit.id,
        "line": unit.line,
        "protections": unit.protections,
        "source": source,
        "draft": draft,
    }


def _segment(file: FileOutcomes, outcome: Outcome) -> Record:
    unit = outcome.unit
    return _place(file, outcome) | {
        "output": with_tags(outcome.result.output, unit.draft_tags),
        "status": SegmentStatus.of(outcome),
        "withheld": outcome.withheld,
        "rejected": outcome.is_rejected,
        "corrected": outcome.is_corrected,
        "terms": [term_record(term) for term in outcome.shown_terms],
        "changes": [{"old": span.of(unit.draft), "new": text, "term": term} for span, text, term in outcome.changes],
    }


def _streamed(head: Record, **lists: Iterable[Record]) -> Iterator[bytes]:
    """One JSON object, with a line for each item of its long lists, so that it is never in memory whole."""
    yield encoded(head).removesuffix(b"}")
    for name, items in lists.items():
        yield b",\n" + encoded(name) + b": ["
        for index, item in enumerate(items):
            yield (b",\n" if index else b"\n") + encoded(item)
        yield b"\n]"
    yield b"}\n"
