"""Whether two phrases are the same choice of word, in another form, compound or part of speech."""

from collections.abc import Sequence
from functools import lru_cache

from rapidfuzz.distance import Indel, Prefix

# Words that differ only after this share of the shorter one are derived from each other: "Änderung", "ändern".
_SHARED_START = 0.75
_SHORTEST_START, _SHORTEST_INSIDE = 3, 4
_OTHER_SPELLING = 0.86


def are_akin(one: Sequence[str], other: Sequence[str]) -> bool:
    """They are, if each part of one has its like in the other. Both are given by their lower-case parts."""
    return _is_inside("".join(one), "".join(other)) or _covers(one, other) or _covers(other, one)


def _covers(parts: Sequence[str], others: Sequence[str]) -> bool:
    if len(parts) == len(others):
        return all(any(_are_akin(part, other) for other in others) for part in parts)
    # "Steuerung" is not in "Steuer|element", though it is derived from a part of that.
    return all(any(_are_akin(part, other) and len(part) <= len(other) + 1 for other in others) for part in parts)


def _is_inside(one: str, other: str) -> bool:
    short, long = sorted((one, other), key=len)
    # Two ideographs are a whole word.
    return short in long and (len(short) >= _SHORTEST_INSIDE or short == long or short[0] > "⺀")


@lru_cache(maxsize=100_000)
def _are_akin(one: str, other: str) -> bool:
    start = Prefix.similarity(one, other)
    is_derived = start >= max(_SHARED_START * min(len(one), len(other)), _SHORTEST_START)
    return is_derived or _is_inside(one, other) or Indel.normalized_similarity(one, other) >= _OTHER_SPELLING
