"""A segment's own entries were chosen for it, so those that bind nothing in it are worth a word."""

from collections.abc import Iterable

from redraft.core.segments import Segment, Status, TermResult
from redraft.terms.glossary import Glossary
from redraft.terms.matching import Matcher


def absent(segment: Segment, results: Iterable[TermResult], matcher: Matcher) -> list[TermResult]:
    seen = {term.source.lower() for term in results}
    lacking = {entry.source.lower(): entry for entry in reversed(segment.glossary) if entry.source.lower() not in seen}
    if not lacking:
        return []
    usable = Glossary(lacking.values())
    in_markup = {term.preferred for term in matcher.match(segment.source.replace("_", " "), [usable.index])}
    reasons = dict.fromkeys(lacking.values(), "the entry's target is not a term")
    reasons |= dict.fromkeys(usable, "the source does not have this term")
    reasons |= dict.fromkeys(in_markup & set(usable), "the source has it only in a placeholder or other markup")
    return [TermResult(entry.source, entry.target, Status.SKIPPED, reasons[entry], 0.0) for entry in reversed(reasons)]
