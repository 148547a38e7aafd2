"""The duplicates and conflicts among a glossary's entries."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from redraft.core.entries import Entry
from redraft.formats.glossaries.concepts import Listing, by_source, is_preferred
from redraft.formats.glossaries.fields import TermStatus


class Finding(NamedTuple):
    """`kind` is "duplicate" or "conflict", and `other` the listing that the entry repeats or contradicts."""

    kind: str
    cause: str
    other: Listing


@dataclass(slots=True)
class Reviewed:
    listing: Listing
    status: TermStatus
    findings: list[Finding] = field(default_factory=list)


def review(listings: Sequence[Listing]) -> list[Reviewed]:
    """Each distinct entry, with the status that it has in editing."""
    return [reviewed for group in by_source(listings) for reviewed in _review_source(group)]


def _review_source(listings: list[Listing]) -> Iterator[Reviewed]:
    distinct: dict[Entry, Reviewed] = {}
    by_target: dict[str, Listing] = {}
    put_in: dict[object, Listing] = {}
    for listing in listings:
        entry = listing.entry
        if entry in distinct:
            distinct[entry].findings.append(Finding("duplicate", "the glossary repeats this entry", listing))
            continue
        first = listing if entry.forbidden else put_in.setdefault(entry.pos, listing)
        status = TermStatus.PREFERRED if first is listing else TermStatus.ADMITTED
        reviewed = distinct[entry] = Reviewed(listing, TermStatus.FORBIDDEN if entry.forbidden else status)
        if (same := by_target.setdefault(entry.target.lower(), listing)) is not listing:
            reviewed.findings.append(_compare(listing, same))
        elif first is not listing and _competes(listing, first):
            cause = f"the source also has the target '{first.entry.target}', which is the one put in"
            reviewed.findings.append(Finding("conflict", cause, first))
    yield from distinct.values()


def _compare(listing: Listing, earlier: Listing) -> Finding:
    one, other = listing.entry, earlier.entry
    if one.forbidden != other.forbidden:
        return Finding("conflict", "this target is both admitted and forbidden, and counts as admitted", earlier)
    for name in ("gender", "plural", "case_sensitive"):
        if len({getattr(one, name), getattr(other, name)} - {None}) > 1:
            return Finding("conflict", f"another entry for this pair differs in '{name}'", earlier)
    return Finding("duplicate", "the glossary has this pair in another form", earlier)


def _competes(listing: Listing, first: Listing) -> bool:
    """Synonyms of one concept do not compete, nor does a term that says it is only admitted."""
    if is_preferred(listing) or is_preferred(first):
        return is_preferred(listing) and is_preferred(first)
    return listing.concept is not first.concept and listing.status is None
