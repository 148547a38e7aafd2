"""Whether a draft follows the terms of its source."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from redraft.core.entries import Entry
from redraft.core.spans import Span
from redraft.languages.language import Language
from redraft.terms.matching import Term


@dataclass(slots=True)
class Usage:
    """Where a draft has a term in an admitted form, and where in a forbidden one."""

    term: Term
    admitted: list[Span] = field(default_factory=list)
    forbidden: list[Span] = field(default_factory=list)
    entry_used: Entry | None = None

    @property
    def missing(self) -> int:
        """How many of the source's occurrences the draft does not answer."""
        needed = sum(not occurrence.only_forbids for occurrence in self.term.occurrences)
        return max(needed - len(self.admitted), 0) if self.term.admitted else 0

    @property
    def faults(self) -> int:
        return max(self.missing, len(self.forbidden))


def usages(terms: Sequence[Term], draft: str, language: Language, within: Span | None = None) -> list[Usage]:
    """One usage for each term. A stretch of the draft serves one term, and the longest form claims it."""
    result = [Usage(term) for term in terms]
    found = [
        (span, entry, usage)
        for usage in result
        for entry in usage.term.entries
        for span in language.find(entry, draft)
        if within is None or within.overlaps(span)
    ]
    found.sort(key=lambda item: (-item[0].length, item[1].forbidden, item[0].start))
    claimed = bytearray(len(draft))
    # Two terms may share a target, so each first takes only what it needs.
    for only_needed in (True, False):
        for span, entry, usage in found:
            wanted_elsewhere = only_needed and not entry.forbidden and not usage.missing
            if wanted_elsewhere or any(claimed[span.start : span.end]):
                continue
            claimed[span.start : span.end] = b"\1" * span.length
            if entry.forbidden:
                usage.forbidden.append(span)
            else:
                usage.admitted.append(span)
                usage.entry_used = usage.entry_used or entry
    return result
