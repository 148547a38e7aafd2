"""The case, and perhaps the preposition, in which a verb takes its object."""

from functools import lru_cache
from typing import NamedTuple

from redraft.languages.slavic.lexicon.aspects import Aspects
from redraft.languages.slavic.lexicon.paradigms import SlavicParadigms


class Frame(NamedTuple):
    case: str
    preposition: str | None = None


DIRECT = Frame("Acc")
# How the table writes a reflexive particle.
_PARTICLE = "+"


class Frames:
    def __init__(self, paradigms: SlavicParadigms, aspects: Aspects) -> None:
        self._paradigms, self._aspects = paradigms, aspects
        self._listed: dict[str, list[Frame]] = {}
        for frame, verbs in paradigms.tables["frames"].items():
            preposition, _, case = frame.rpartition(" ")
            for verb in verbs:
                self._listed.setdefault(verb, []).append(Frame(case.title(), preposition or None))
        self.of = lru_cache(maxsize=5_000)(self._of)

    def _of(self, lemma: str, has_particle: bool = False) -> list[Frame]:
        """The usual one first. There are none for an intransitive or reflexive verb that the table lacks."""
        if has_particle:
            return self._listed_for(lemma, _PARTICLE)
        if listed := self._listed_for(lemma, ""):
            return listed
        return [DIRECT] if self._paradigms.dictionary.is_transitive(lemma) else []

    def is_motion(self, lemma: str) -> bool:
        """Whether an accusative after its preposition names where something goes."""
        return not self._paradigms.tables.words("motion").isdisjoint(self._with_partners(lemma))

    def _listed_for(self, lemma: str, mark: str) -> list[Frame]:
        return next(filter(None, (self._listed.get(verb + mark) for verb in self._with_partners(lemma))), [])

    def _with_partners(self, lemma: str) -> list[str]:
        return [lemma, *(partner.lemma for partner in self._aspects.partners(lemma))]
