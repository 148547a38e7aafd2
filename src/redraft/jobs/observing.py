"""Reading segments for their terms, as work that a batch can take to any worker."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from redraft.core.language_tags import Languages
from redraft.core.segments import Protection
from redraft.editing.loading import encoder_models
from redraft.formats.bilingual.units import Unit, span_with_tags, with_tags
from redraft.jobs.models import NamedModel
from redraft.languages.lookup import language_for
from redraft.models.scheduling import side_by_side
from redraft.terms.discovery.ledger import Ledger
from redraft.terms.discovery.observer import Observer
from redraft.terms.discovery.results import Place
from redraft.terms.discovery.sightings import Sighting
from redraft.terms.reading import Models

_NOT_PROSE = frozenset([Protection.UNTRANSLATABLE, Protection.COMPUTED])


class Texts(NamedTuple):
    """If `target` is a reviewed translation, `draft` is the MT that it was made from."""

    pair: Languages
    source: str
    target: str
    draft: str | None = None


# The sightings in the target, and those in the draft.
Observation = tuple[list[Sighting], list[Sighting] | None]


class Translation(NamedTuple):
    """The unit's draft is the translation, unless there is a `review` of it."""

    unit: Unit
    review: str | None = None

    @property
    def target(self) -> str:
        return self.unit.draft if self.review is None else self.review

    @property
    def is_translated(self) -> bool:
        is_copy = self.target.split() in ([], self.unit.source.split())
        return bool(self.unit.source.strip()) and not is_copy and _NOT_PROSE.isdisjoint(self.unit.protections)

    def texts(self, pair: Languages) -> Texts:
        return Texts(pair, self.unit.source, self.target, None if self.review is None else self.unit.draft)

    def enter(self, file: str, observation: Observation, ledger: Ledger) -> None:
        """With the file's own tags spelled out."""
        unit, (seen, drafted) = self.unit, observation
        if unit.source_tags or unit.draft_tags:
            seen = list(map(self._with_tags, seen))
        source, target = with_tags(unit.source, unit.source_tags), with_tags(self.target, unit.draft_tags)
        ledger.add(Place(file, unit.id, unit.line), source, target, seen, drafted)

    def _with_tags(self, seen: Sighting) -> Sighting:
        start, end = span_with_tags(seen.source_span, self.unit.source, self.unit.source_tags)
        seen = seen._replace(source_start=start, source_end=end)
        start, end = span_with_tags(seen.target_span, self.target, self.unit.draft_tags)
        return seen._replace(target_start=start, target_end=end)


def _bundled(name: str | None) -> Models:
    return encoder_models()


ENCODER = NamedModel(_bundled, None)


@dataclass(frozen=True)
class ObservingTask:
    protect: tuple[str, ...]
    model: NamedModel[Models] = ENCODER

    @property
    def settings(self) -> str:
        return f"observe {self.model.digest} {self.protect!a}"

    def __call__(self, items: Sequence[Texts]) -> list[Observation]:
        return list(side_by_side(self._observed, items))

    def _observed(self, texts: Texts) -> Observation:
        pair, source, target, draft = texts
        seen = _sightings(pair, source, target, self.protect)
        return seen, None if draft is None else _sightings(pair, source, draft, self.protect)


# A memory repeats many of its segments, and a reviewer leaves many as they are.
@lru_cache(maxsize=4096)
def _sightings(pair: Languages, source: str, target: str, protect: tuple[str, ...]) -> list[Sighting]:
    models = ENCODER.loaded
    observer = Observer(language_for(pair.source), language_for(pair.target), models.aligner, models.analyser)
    return observer.sightings(source, target, protect)
