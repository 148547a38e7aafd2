"""Whether a term's second rendering is another word for the same thing, and neither a bad link nor another sense."""

import math
import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from rapidfuzz.distance import Indel

from redraft.core.entries import PartOfSpeech
from redraft.core.language_tags import Languages
from redraft.core.words import fold, has_inner_capital
from redraft.languages.lookup import language_for
from redraft.terms.ambiguity import sense_count
from redraft.terms.discovery.tallies import Tally, Way
from redraft.terms.discovery.termhood import Termhood

# More uses than this make a rival no surer.
_ENOUGH = 4.0
# So few uses may all be inside phrases by chance.
_FEW = 2
# A dictionary gives a verb about twice the senses of a noun that is as clear.
_SENSES_OF_VERB = 2
_MOST_COMPARED, _MIDDLING_LIKENESS = 2000, 0.5


class Evidence(NamedTuple):
    """The first four are logarithms."""

    # The rival's uses, discounted by their doubt, and their share of the term's.
    uses: float
    share: float
    # How many senses the term has, and how many rivals.
    senses: float
    rivals: float
    certainty: float
    likeness_to_usual: float
    likeness_to_source: float
    # The share of its uses in which the term goes with a word that it also has with the usual rendering.
    same_company: float
    # The share of them inside a phrase that never has the usual rendering, as "certificate authority" may not.
    own_phrases: float
    # The share of the rival's uses in the whole text that render this term.
    loyalty: float
    specificity: float
    # A sign of one: the term is in capitals, or is left as it is though it is mostly translated.
    is_keyword: float
    # These two are signs of a misspelling, or of a link that took in a neighbour.
    is_unknown: float
    is_longer: float


_BIAS = -2.9
_WEIGHTS = Evidence(0.6, 0.35, -0.4, -0.45, 0.5, 1.9, 1.4, 0.8, -1.6, 0.5, 0.9, -0.8, -0.7, -0.8)


class Rivalry:
    """`likeness` says how close two texts are in meaning."""

    def __init__(
        self, pair: Languages, tallies: Iterable[Tally], termhood: Termhood, likeness: Callable[[str, str], float]
    ) -> None:
        self._source, self._target = pair.codes.source, language_for(pair.target)
        self._termhood, self._likeness = termhood, likeness
        self._uses: Counter[tuple[str, ...]] = Counter()
        for way in (way for tally in tallies for way in tally.ways):
            self._uses[way.parts] += way.count

    def chances(self, rivals: Sequence[tuple[Tally, Way]]) -> list[float]:
        """That each is a true one. Only the likeliest are worth the encoder's time."""
        evidence = [self._evidence(tally, rival) for tally, rival in rivals]
        for index in sorted(range(len(rivals)), key=lambda index: -_chance(evidence[index]))[:_MOST_COMPARED]:
            tally, rival = rivals[index]
            usual = tally.ways[0].target
            spelling = Indel.normalized_similarity(usual, rival.target)
            evidence[index] = evidence[index]._replace(
                likeness_to_usual=max(self._likeness(usual, rival.target), spelling),
                likeness_to_source=self._likeness(tally.source, rival.target),
            )
        return list(map(_chance, evidence))

    def _evidence(self, tally: Tally, rival: Way) -> Evidence:
        usual = tally.ways[0]
        shared = sum(count for word, count in rival.company.items() if word in usual.company)
        apart = sum(count for phrase, count in rival.phrases.items() if phrase not in usual.phrases)
        senses = sense_count(tally.source, tally.pos, self._source)
        is_loan = fold(rival.target) == fold(tally.source)
        return Evidence(
            uses=math.log(min(math.sqrt(rival.weight * rival.count) + 0.3, _ENOUGH)),
            share=math.log(rival.count / tally.count),
            senses=math.log(max(senses / _SENSES_OF_VERB, 1) if tally.pos is PartOfSpeech.VERB else senses),
            rivals=math.log(len(tally.ways) - 1),
            certainty=rival.weight / rival.count,
            likeness_to_usual=_MIDDLING_LIKENESS,
            likeness_to_source=_MIDDLING_LIKENESS,
            same_company=shared / (sum(rival.company.values()) + 1),
            own_phrases=min(apart / (rival.count + _FEW), 1),
            loyalty=rival.count / self._uses[rival.parts],
            specificity=self._termhood.specificity(tally),
            is_keyword=rival.target == tally.source or has_inner_capital(tally.source),
            is_unknown=not is_loan and self._target.morphology.has_dictionary and not self._is_known(rival.target),
            is_longer=rival.target.count(" ") > max(usual.target.count(" "), tally.source.count(" ")),
        )

    def _is_known(self, phrase: str) -> bool:
        return all(map(self._target.knows, re.findall(r"\w{3,}", fold(phrase))))


def _chance(evidence: Evidence) -> float:
    odds = _BIAS + sum(weight * value for weight, value in zip(_WEIGHTS, evidence, strict=True))
    return 1 / (1 + math.exp(-odds))
