"""How much a phrase is a term of this text."""

import math
from collections.abc import Callable

from redraft.core.entries import PartOfSpeech
from redraft.terms.discovery.ledger import Ledger
from redraft.terms.discovery.tallies import Tally

# The rarity, in nats, of a word as plain as "time". The web has more English than anything else.
_PLAIN, _PLAIN_ENGLISH = 10.0, 9.0
_LEAST_RARITY, _MOST_RARITY = 0.5, 5.0
_OF_VERB, _OF_PHRASE, _OF_FURTHER_WORD = 0.8, 1.15, 0.5
# Of an adjective's uses, this share with one noun makes a fixed phrase. "Invalid" goes with any noun.
_FIXED_SHARE = 0.4


class Termhood:
    """`rarity` says how rare a word is in general text, in nats."""

    def __init__(self, ledger: Ledger, language: str, rarity: Callable[[str], float]) -> None:
        self._attributes, self._rarity = ledger.attribute_counts(), rarity
        self._plain = _PLAIN_ENGLISH if language == "en" else _PLAIN

    def of(self, tally: Tally) -> float:
        """It grows with the term's use here and its rarity elsewhere, and is 0 for a mere piece of a longer term."""
        rendered = sum(way.weight for way in tally.ways) / tally.count
        steadiness = tally.ways[0].weight / sum(way.weight for way in tally.ways)
        frequency = math.log(1 + tally.count * self.freedom(tally))
        kind = _OF_VERB if tally.pos is PartOfSpeech.VERB else _OF_PHRASE if " " in tally.source else 1
        return frequency * self.specificity(tally) * self.cohesion(tally) * kind * math.sqrt(rendered * steadiness)

    def specificity(self, tally: Tally) -> float:
        rarities = [self._rarity(word) - self._plain for word in tally.source.split()]
        rarity = min(max(*rarities, _LEAST_RARITY) + _OF_FURTHER_WORD * (len(rarities) > 1), _MOST_RARITY)
        return math.sqrt(rarity)

    @staticmethod
    def freedom(tally: Tally) -> float:
        """The share of its uses that are not inside one and the same longer phrase."""
        return 1 - tally.bound / tally.count if tally.bound > 1 else 1.0

    def cohesion(self, tally: Tally) -> float:
        if not tally.attribute:
            return 1.0
        return min(tally.count / (self._attributes[tally.attribute] + 1) / _FIXED_SHARE, 1.0)
