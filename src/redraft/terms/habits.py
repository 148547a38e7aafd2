"""How a file's drafts usually render each term. Reading that off takes no model."""

import hashlib
import math
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property

from redraft.core.words import fold, token_key

# Fewer drafts show no habit, and more add little.
_FEWEST_DRAFTS, _MOST_DRAFTS = 4, 60
# A word in this share of the drafts is neither usual nor rare. The share starts there, as if from so many drafts.
_NEUTRAL_SHARE, _PRIOR_DRAFTS = 0.2, 8
# A habit speaks less for a word than rarity against it, since the entry may not have been meant for this text.
_LEAST_ODDS, _MOST_ODDS = 1 / 3, 2
_SHORTEST_STEM, _LONGEST_ENDING = 4, 2
_NUMBER = re.compile(r"(?<![\w-])-?\d+(?![\w-])")


@dataclass(frozen=True, eq=False, slots=True)
class Habit:
    """Some drafts of the segments that have one term, in lower case."""

    drafts: tuple[str, ...]

    def log_odds(self, words: str) -> float:
        """For the words having the sense of the term's entry, since a glossary is made for a text's main sense."""
        stems = [word[: max(len(word) - _LONGEST_ENDING, _SHORTEST_STEM)] for word in token_key(words)]
        # One of the drafts is, or stands for, the one in question.
        others = max(sum(all(stem in draft for stem in stems) for draft in self.drafts) - 1, 0)
        share = (others + _NEUTRAL_SHARE * _PRIOR_DRAFTS) / (len(self.drafts) - 1 + _PRIOR_DRAFTS)
        return math.log(min(max(share / _NEUTRAL_SHARE, _LEAST_ODDS), _MOST_ODDS))


class Habits:
    """Each of the `sightings` is a term's source and a draft. Drafts that differ only in numbers count once."""

    def __init__(self, sightings: Iterable[tuple[str, str]] = ()) -> None:
        found: dict[str, dict[str, None]] = {}
        for term, draft in sightings:
            found.setdefault(fold(term), {})[_NUMBER.sub("0", fold(draft))] = None
        self._by_term: Mapping[str, Habit] = {
            term: Habit(tuple(drafts)[:: math.ceil(len(drafts) / _MOST_DRAFTS)])
            for term, drafts in found.items()
            if len(drafts) >= _FEWEST_DRAFTS
        }

    def of(self, term: str) -> Habit | None:
        return self._by_term.get(fold(term))

    @cached_property
    def digest(self) -> str:
        return hashlib.blake2b(ascii(self._by_term).encode(), digest_size=8).hexdigest()
