"""A request's terms: its own entries, over its uploaded glossaries, over the server's."""

import logging
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import chain

from redraft.core.entries import Entry
from redraft.core.language_tags import Languages
from redraft.core.segments import Segment
from redraft.jobs.glossaries import Glossaries, NoTermsError
from redraft.terms.forbidden import ForbiddenWords
from redraft.terms.glossary import Glossary
from redraft.terms.index import TermIndex

_log = logging.getLogger(__name__)


class _LayeredGlossary(Glossary):
    """A request's entries over whole glossaries, whose indexes are built only once."""

    def __init__(self, entries: Iterable[Entry], below: Sequence[Glossary]) -> None:
        super().__init__(entries)
        self._below = [glossary for glossary in below if glossary]

    def indexes_for(self, segment: Segment) -> list[TermIndex]:
        return [*super().indexes_for(segment), *(glossary.index for glossary in self._below)]

    @cached_property
    def forbidden(self) -> ForbiddenWords:
        return self._below[0].forbidden if len(self._below) == 1 and not len(self) else ForbiddenWords(tuple(self))

    def __iter__(self) -> Iterator[Entry]:
        return chain(super().__iter__(), *self._below)


def layered_glossary(
    entries: Sequence[Entry],
    indexed: Sequence[Glossary],
    layers: Sequence[Glossaries],
    domain: str | None,
    pair: Languages,
) -> Glossary:
    """Glossaries that lack the pair are an error only if the request has no other terms."""
    found, errors = list(indexed), []
    for layer in layers:
        try:
            found.append(layer.of(pair, domain))
        except NoTermsError as error:
            errors.append(error)
    if errors and not (entries or any(found)):
        raise errors[0]
    for cause in (cause for error in errors for cause in error.causes):
        _log.warning("%s; it is not used for %s", cause, pair)
    return _LayeredGlossary(entries, found)
