"""Putting the terms into an engine's drafts. Whatever goes wrong here, the client gets a translation."""

from collections.abc import Generator, Iterable, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from starlette.exceptions import HTTPException

from redraft.core.entries import Entry
from redraft.core.language_tags import Languages
from redraft.core.options import DEFAULTS
from redraft.formats.bilingual.units import Unit
from redraft.formats.language_choice import ANY_PAIR
from redraft.jobs.coverage import Support
from redraft.jobs.file_job import Watch
from redraft.jobs.glossaries import NoTermsError
from redraft.jobs.outcomes import Outcome
from redraft.server.gate import log_failure
from redraft.server.gateway.bodies import Order
from redraft.server.gateway.engines.engine import Draft
from redraft.server.gateway.entries import from_tsv
from redraft.server.gateway.passages import Passages
from redraft.server.gateway.samples import sample_in
from redraft.server.service import Asked, Service
from redraft.terms.glossary import Glossary

_REMEMBERED_DICTIONARIES = 32


class Edited(NamedTuple):
    text: str
    has_failed: bool = False


class PostEditor:
    """A dictionary is given as its TSV. So one that a client has changed is never mistaken for the old one."""

    def __init__(self, service: Service) -> None:
        self._service = service
        self._glossary = lru_cache(maxsize=_REMEMBERED_DICTIONARIES)(_glossary)
        located = {one.code for one in service.languages if one.support is not Support.CHECKING}
        self.sources = sorted(located | {service.pair.codes.source})
        self.targets = sorted(one.code for one in service.languages if one.support is Support.REPAIRS)

    def repairs(self, pair: Languages) -> bool:
        source, target = pair.codes
        return source != target and source in self.sources and target in self.targets

    def edit(self, order: Order, drafts: Sequence[Draft], dictionaries: Sequence[str], watch: Watch) -> list[Edited]:
        """After a failure each text is tried alone, so that only the one at fault stays a draft."""

        def attempt(texts: Sequence[tuple[str, Draft]]) -> list[Edited]:
            try:
                return list(map(Edited, self._edited(order, texts, dictionaries, watch)))
            except HTTPException:
                raise
            except Exception as error:
                if len(texts) > 1:
                    return [edited for one in texts for edited in attempt([one])]
                log_failure(error)
                return [Edited(texts[0][1].text, has_failed=True)]

        return attempt(list(zip(order.text, drafts, strict=True)))

    def _edited(
        self, order: Order, texts: Sequence[tuple[str, Draft]], dictionaries: Sequence[str], watch: Watch
    ) -> list[str]:
        outputs = [draft.text for _, draft in texts]
        if not (dictionaries or self._service.glossary_sizes):
            return outputs
        glossaries = list(map(self._glossary, dictionaries))
        for pair in filter(self.repairs, {order.pair_from(draft.source) for _, draft in texts}):
            passages = {
                at: Passages(source, draft.text, order)
                for at, (source, draft) in enumerate(texts)
                if order.pair_from(draft.source) == pair
            }
            # The server's glossaries need not have every pair that the engine has.
            with suppress(NoTermsError):
                both = (both for one in passages.values() for both in one.texts)
                edited = iter(self._run(both, pair, glossaries, watch))
                for at, one in passages.items():
                    outputs[at] = one.written(edited)
        return outputs

    def _run(
        self, texts: Iterable[tuple[str, str]], pair: Languages, glossaries: Sequence[Glossary], watch: Watch
    ) -> list[str]:
        units = [Unit(source, draft, id=str(at), languages=pair) for at, (source, draft) in enumerate(texts)]
        if not units:
            return []
        asked = Asked(DEFAULTS, ANY_PAIR, domain=None, names=None, indexed=glossaries)
        return [one.result.output for one in self._service.do_segments(asked, units, watch).files[0].outcomes]

    def warm_up(self, pair: Languages, dictionaries: Sequence[str] = ()) -> None:
        """Load what a first request would wait for, by making one repair."""
        if not self.repairs(pair):
            return
        try:
            source, target = map(sample_in, pair.codes)
            glossaries = [Glossary([Entry(source.word, target.term)]), *map(self._glossary, dictionaries)]
            self._run([(source.sentence, target.sentence)], pair, glossaries, _unwatched)
        except Exception as error:
            log_failure(error)


def _glossary(tsv: str) -> Glossary:
    return Glossary(Entry(source, target) for source, target in from_tsv(tsv))


def _unwatched(outcomes: Iterable[Outcome], total: int | None, name: str) -> Generator[Outcome, None, None]:
    yield from outcomes
