"""The case, and perhaps the preposition, in which a verb takes its object."""

from typing import NamedTuple

from redraft.languages.slavic.lexicon.aspects import Aspects
from redraft.languages.slavic.lexicon.paradigms import SlavicParadigms


class Frame(NamedTuple):
    case: str
    preposition: str | None = None


DIRECT = Frame("Acc")


class Frames:
    def __init__(self, paradigms: SlavicParadigms, aspects: Aspects) -> None:
        self._paradigms, self._aspects = paradigms, aspects
        self._listed: dict[str, list[Frame]] = {}
        for frame, verbs in paradigms.tables["frames"].items():
            preposition, _, case = frame.rpartition(" ")
            for verb in verbs:
                self._listed.setdefault(verb, []).append(Frame(case.title(), preposition or None))

    def of(self, lemma: str) -> list[Frame]:
        """The usual one first. There are none for an intransitive verb that the table lacks."""
        if listed := self._listed_for(lemma, ""):
            return listed
        return [DIRECT] if self._paradigms.dictionary.is_transitive(lemma) else []

    def of_reflexive(self, lemma: str) -> list[Frame]:
        """Of the verb with its reflexive particle, which the table writes as "+"."""
        return self._listed_for(lemma, "+")

    def is_motion(self, lemma: str) -> bool:
        """Whether an accusative after its preposition names where something goes."""
        return not self._paradigms.tables.words("motion").isdisjoint(self._with_partners(lemma))

    def _listed_for(self, lemma: str, mark: str) -> list[Frame]:
        return next(filter(None, (self._listed.get(verb + mark) for verb in self._with_partners(lemma))), [])

    def _with_partners(self, lemma: str) -> list[str]:
        return [lemma, *(partner.lemma for partner in self._aspects.partners(lemma))]
