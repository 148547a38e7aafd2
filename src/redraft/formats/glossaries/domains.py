"""Picking a glossary's entries by their subject field."""

import re
from collections.abc import Iterable

from redraft.core.errors import RedraftError
from redraft.formats.fields import tidy
from redraft.formats.glossaries.concepts import Listing

_MOST_NAMES = 50


def in_domain(listings: list[Listing], domain: str | None) -> list[Listing]:
    """The domain's own entries first, and then those without a subject field, which always apply."""
    if not domain:
        return listings
    wanted = tidy(domain).casefold()
    if own := [listing for listing in listings if wanted in _names(listing.domains)]:
        return own + [listing for listing in listings if not listing.domains]
    names = sorted({name for listing in listings for name in listing.domains}, key=str.casefold)
    has = "no entry has a subject field"
    if names:
        has = "its domains are " + ", ".join(f"'{name}'" for name in names[:_MOST_NAMES])
    if len(names) > _MOST_NAMES:
        has += f" and {len(names) - _MOST_NAMES} more"
    raise RedraftError(f"the glossary has no domain '{domain}'; {has}")


def _names(domains: Iterable[str]) -> set[str]:
    """A value may be a list, "Law, Finance", or a path, "Engineering > Pumps". Each part of it counts too."""
    return {name.casefold() for domain in domains for name in (domain, *re.split(r" ?[,>/] ?", domain))}
