"""A run as one self-contained HTML page. Users' text travels as JSON, and the script shows it only as text."""

import base64
import hashlib
import re
from importlib.resources import files

from redraft.core.segments import TermResult
from redraft.formats.bilingual.jsonl import encoded, term_record
from redraft.formats.bilingual.units import with_tags
from redraft.jobs.outcomes import REJECTED, Outcome, is_doubtful
from redraft.jobs.run import Run, SegmentStatus
from redraft.report.records import Record, overview


def report_page(run: Run) -> bytes:
    numbers = {id(file): number for number, file in enumerate(run.files)}
    content = overview(run) | {
        "terms": [row._asdict() for row in run.compliance()],
        "segments": [_segment(numbers[id(file)], outcome) for file, outcome in run.segments()],
    }
    data = encoded(content).replace(b"<", b"\\u003c")
    style, script, page = ((files(__package__) / name).read_bytes() for name in ("page.css", "page.js", "page.html"))
    # Browsers hash a script with its line ends made uniform.
    style, script = (text.replace(b"\r\n", b"\n") for text in (style, script))
    parts = {b"style": style, b"script": script, b"data": data}
    parts |= {name + b"_hash": base64.b64encode(hashlib.sha256(text).digest()) for name, text in parts.items()}
    return re.sub(rb"\{\{(\w+)\}\}", lambda match: parts[match[1]], page)


def _term(term: TermResult) -> Record:
    """The suggestion keeps its stand-ins for the draft's tags."""
    record = term_record(term)
    record.pop("occurrences", None)
    return record | {"doubtful": True} if is_doubtful(term) else record


def _segment(file: int, outcome: Outcome) -> Record:
    """`pieces` has the draft: a string for each stretch that stays, and old words, new words and term for a change."""
    unit, done = outcome.unit, 0
    pieces: list[object] = []
    for span, text, term in outcome.changes:
        pieces += [unit.draft[done : span.start], [span.of(unit.draft), text, term]]
        done = span.end
    record = {
        "file": file,
        "id": unit.id,
        "status": SegmentStatus.of(outcome),
        "source": unit.source,
        "pieces": [*pieces, unit.draft[done:]],
        "terms": [_term(term) for term in outcome.result.terms],
    }
    is_rejected = outcome.withheld == REJECTED
    optional = {
        "line": unit.line,
        "languages": unit.languages,
        "sourceTags": unit.source_tags,
        "draftTags": unit.draft_tags,
        "protections": unit.protections,
        "refusal": None if is_rejected else outcome.withheld,
        "rejected": is_rejected,
        # What names the edit in a list of rejections.
        "draft": with_tags(unit.draft, unit.draft_tags) if is_rejected or outcome.result.changed else None,
    }
    return record | {name: value for name, value in optional.items() if value}
