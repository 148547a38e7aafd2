"""A run as the review view needs it. `view/types.d.ts` describes the fields.

Texts keep their stand-ins for the file's tags, and offsets count code points.
"""

import base64
import hashlib
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from datetime import date
from functools import cache

from redraft.core.entries import Entry
from redraft.core.language_tags import Languages
from redraft.core.segments import Status, TermResult
from redraft.editing.alternatives import Bundle, Cause
from redraft.editing.corrections import markup_spans
from redraft.editing.results import Fault, Violation
from redraft.jobs.decisions import DECISIONS_VERSION
from redraft.jobs.outcomes import REJECTED, Outcome, Review, is_doubtful, merged_terms
from redraft.jobs.run import FileOutcomes, Run
from redraft.report.old_words import old_word
from redraft.report.records import Record

_ENTRY_FIELDS = ("pos", "gender", "plural", "case_sensitive", "definition")
_BROKEN = (Status.FIXED, Status.UNRESOLVED)


def view_data(run: Run) -> Record:
    # Most files of a run share their glossary.
    glossaries = {id(entries): entries for file in run.files for entries in file.entries.values()}
    described = cache(lambda number: _described(glossaries.get(number, ())))
    segments = [
        _segment(outcome, file, described(id(file.entries.get(_pair(outcome, file))))) | {"file": number}
        for number, file in enumerate(run.files)
        for outcome in file.outcomes
    ]
    return {
        "command": run.command,
        "date": date.today().isoformat(),
        "decisionsVersion": DECISIONS_VERSION,
        "files": [{"name": file.name, "languages": file.languages} for file in run.files],
        "glossaries": run.glossaries,
        "errors": run.errors,
        "warnings": run.warnings,
        "segments": segments,
    }


def _described(entries: Iterable[Entry]) -> dict[tuple[str, str], Entry]:
    """The entries that say more than their two terms."""
    telling = [entry for entry in entries if any(getattr(entry, name) for name in _ENTRY_FIELDS)]
    return {(entry.source, entry.target): entry for entry in reversed(telling)}


def _pair(outcome: Outcome, file: FileOutcomes) -> Languages:
    return outcome.unit.languages or file.languages


def _segment(outcome: Outcome, file: FileOutcomes, entries: Mapping[tuple[str, str], Entry]) -> Record:
    unit, review, language = outcome.unit, outcome.review, _pair(outcome, file).target
    final = outcome.terms
    proposed = merged_terms(review.proposal.terms) if review else final
    terms = [*proposed, *(replace(term, status=Status.SKIPPED) for term in final[len(proposed) :])]
    records = [_term(term, outcome, language, entries.get((term.source, term.target))) for term in terms]
    optional: Record = {
        "line": unit.line,
        "languages": unit.languages,
        "sourceTags": unit.source_tags,
        "draftTags": unit.draft_tags,
        "protections": unit.protections,
        "markup": markup_spans(unit.draft),
    }
    if review:
        if None in review.alternatives.made:
            records.append({"source": None, "target": "", "status": Status.FIXED} | _decidable(None, outcome, review))
        optional |= {
            "key": _key(outcome) if unit.draft.strip() else None,
            "bundles": list(map(_bundle, review.alternatives.bundles)),
            "correction": review.correction,
            "checked": _checked(outcome, review, final) if outcome.result is not review.proposal else None,
        }
    record = {"id": unit.id, "source": unit.source, "draft": unit.draft, "terms": records} | _filled(optional)
    return record | {"room": review.room} if review and review.room is not None else record


def _term(term: TermResult, outcome: Outcome, language: str, entry: Entry | None) -> Record:
    record: Record = {
        "reason": term.reason,
        "inSource": [one.source_span for one in term.occurrences if one.status is not Status.SKIPPED],
    }
    if term.status in _BROKEN:
        spans = [one.draft_span for one in term.occurrences if one.draft_span and one.status in _BROKEN]
        old = old_word(spans[0].of(outcome.unit.draft) if spans else "", term.source, term.target, language)
        record |= {
            "inDraft": spans,
            "old": old.wording,
            "stem": old.stem if old.stem != old.wording.lower() else None,
            "doubtful": is_doubtful(term),
            "forbidden": isinstance(term, Violation) and term.kind is Fault.FORBIDDEN,
            "suggestion": term.suggestion,
            "entry": entry and _filled({name: getattr(entry, name) for name in _ENTRY_FIELDS}),
        }
    record = {"source": term.source, "target": term.target, "status": term.status} | _filled(record)
    if term.status in _BROKEN and term.confidence is not None:
        record["confidence"] = term.confidence
    if term.status in _BROKEN and outcome.review:
        record |= _decidable(term.source, outcome, outcome.review)
    return record


def _decidable(cause: Cause, outcome: Outcome, review: Review) -> Record:
    new = review.alternatives.new_words(cause)
    record = _filled({"made": cause in review.alternatives.made, "ruling": review.rulings.get(cause)})
    return record | {"key": _key(outcome, cause, new)} | ({} if new is None else {"new": new})


def _bundle(bundle: Bundle) -> Record:
    def changes() -> Iterator[tuple[str, list[object]]]:
        for choice, its_changes in bundle.changes.items():
            name = "".join(str(int(cause in choice)) for cause in bundle.causes)
            yield name, [[*span, text, term] for span, text, term in its_changes]

    return {"terms": bundle.causes, "changes": dict(changes())} | _filled({"inseparable": bundle.is_inseparable})


def _checked(outcome: Outcome, review: Review, final: Iterable[TermResult]) -> Record:
    text = review.alternatives.text(review.chosen) if review.correction is None else review.correction
    objection = None if outcome.withheld == REJECTED else outcome.withheld
    return {"text": text, "terms": [[term.status, term.reason] for term in final]} | _filled({"objection": objection})


def _key(outcome: Outcome, *edit: str | None) -> str:
    """The same in any run that has this segment and this edit."""
    unit = outcome.unit
    digest = hashlib.blake2b(ascii((unit.id, unit.source, unit.draft, *edit)).encode(), digest_size=9).digest()
    return base64.urlsafe_b64encode(digest).decode()


def _filled(record: Record) -> Record:
    return {name: value for name, value in record.items() if value}
