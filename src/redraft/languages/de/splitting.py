"""Taking a German word apart into the words that it is made of, by how common each of them is."""

from functools import lru_cache
from itertools import pairwise

from redraft.languages.de import nouns
from redraft.languages.de.compounds import PREFIXES, is_suffix
from redraft.languages.de.conjugation import is_infinitive
from redraft.languages.de.paradigms import Noun
from redraft.languages.de.tagging import rarity, word_tag

_LONGEST = 80
_LONGEST_PART = 25
# Each link between two parts, with the ending that the first part has by itself: "Such|feld", "Zell|wand".
_LINKS = (("", ""), ("s", ""), ("es", ""), ("", "e"), ("s", "e"))
_OPENINGS = frozenset("sub unter ober rück zwischen neben innen außen mehr nicht einzel sonder wieder extra".split())

# Costs, in nats. Common nouns cost from 6 to 12.
_OPENING = 9.0
_NO_NOUN = 3.0
_RARE = 15.0
# The lexicon has many short words that others have in them by chance: "Tab|elle", "Stand|ard".
_RARE_AND_SHORT = 20.0
_UNKNOWN = 16.0
_UNKNOWN_LETTER = 1.2
# A word comes apart if its parts cost less than it does with this added.
_COMMON_WHOLE = 8.0
_LISTED_WHOLE = 31.0


@lru_cache(maxsize=50_000)
def cuts(word: str) -> tuple[int, ...]:
    """Where a lower-case noun without hyphens comes apart."""
    whole = nouns.listed(word)
    if not 6 <= len(word) <= _LONGEST or (not whole and is_infinitive(word)) or _is_adjectival(word):
        return ()
    # The cheapest way to make each start of the word from first parts.
    starts: dict[int, tuple[float, tuple[int, ...]]] = {0: (0.0, ())}
    for end in range(3, len(word) - 2):
        costs = ((_first_part_cost(word[start:end], bool(whole)), start) for start in starts if end - start >= 3)
        if options := [(starts[start][0] + cost, (*starts[start][1], end)) for cost, start in costs if cost]:
            starts[end] = min(options)
    options = [(_whole_cost(word), ())]
    for start, (cost, edges) in starts.items():
        if start and (last := _last_part_cost(word[start:], whole)):
            options.append((cost + last, edges))
    edges = min(options)[1]
    parts = pairwise((0, *edges, len(word))) if edges else ()
    # A rare part may be a compound itself.
    inner = [start + cut for start, end in parts for cut in cuts(_without_link(word[start:end]))]
    return tuple(sorted({*edges, *inner}))


def parts_at(word: str, offset: int) -> bool:
    """Whether a lower-case word may come apart here: "Datei|namen" does not after "Datein", nor "Standard" at all."""
    if offset in (edges := cuts(word)):
        return True
    if any(abs(edge - offset) < 3 for edge in edges) or _is_adjectival(word):
        return False
    if not (cost := _noun_cost(word)):
        return True
    # The lexicon has compounds of rare words too.
    start, end = word[:offset], word[offset:]
    return cost >= _RARE and min(len(start), len(end)) > 3 and bool(_first_part_cost(start, True) and _noun_cost(end))


def _is_adjectival(word: str) -> bool:
    """A participle does not end in "Ende"."""
    return "ende" in word[-5:] and any(noun.adjectival for noun in nouns.analyse(word))


def _without_link(part: str) -> str:
    """The listed noun in a part. Anything else does not come apart further."""
    return next((noun for noun in (part, part.removesuffix("s")) if nouns.listed(noun)), "")


def _noun_cost(form: str) -> float | None:
    if not (lemmas := [noun.lemma for noun in nouns.listed(form)]):
        return None
    common = [cost for lemma in (*lemmas, form) if (cost := rarity(lemma, "NN"))]
    return min(common, default=_RARE if max(map(len, lemmas)) > 4 else _RARE_AND_SHORT)


def _unknown_cost(part: str) -> float:
    return _UNKNOWN + _UNKNOWN_LETTER * len(part)


def _whole_cost(word: str) -> float:
    if not (cost := _noun_cost(word)):
        return _unknown_cost(word) + _COMMON_WHOLE
    return cost + _COMMON_WHOLE if cost < _RARE else _LISTED_WHOLE


@lru_cache(maxsize=100_000)
def _first_part_cost(part: str, must_be_known: bool) -> float | None:
    if part in _OPENINGS:
        return _OPENING
    if part in PREFIXES or is_suffix(part) or len(part) > _LONGEST_PART:
        return None
    stems = [part.removesuffix(link) + ending for link, ending in _LINKS if part.endswith(link)]
    costs = [cost + (stem != part) for stem in stems if len(part) > 3 or stem == part if (cost := _noun_cost(stem))]
    costs = [cost for cost in costs if cost < _RARE or len(part) > 3]
    if other := rarity(part, "VV", "VVnp", "ADJ") or rarity(part.removesuffix("e"), "VV", "VVnp"):
        costs.append(other + _NO_NOUN)
    if not costs and len(part) > 3 and nouns.opens_compounds(part) and not part.endswith("sch"):
        costs.append(_RARE + _NO_NOUN + max(len(part) - 12, 0))
    return min(costs, default=None if must_be_known or len(part) < 4 else _unknown_cost(part))


def _last_part_cost(part: str, whole: tuple[Noun, ...]) -> float | None:
    if is_suffix(part) or part in PREFIXES:
        return None
    if not whole:
        return _noun_cost(part) or _derived_cost(part) or (_unknown_cost(part) if len(part) > 4 else None)
    # A compound has the gender of its last part.
    genders = {noun.gender for noun in nouns.listed(part)}
    return _noun_cost(part) if None in genders or any(noun.gender in (*genders, None) for noun in whole) else None


def _derived_cost(part: str) -> float | None:
    """The lexicon lacks many nouns that a prefix derives from a listed one."""
    stems = (part.removeprefix(prefix) for prefix in PREFIXES if part.startswith(prefix))
    return _RARE if any(len(stem) > 5 and nouns.listed(stem) for stem in stems) else None


def adjective_cuts(word: str) -> tuple[int, ...]:
    """Where a noun ends in an adjective such as "passwortgeschützt"."""
    return tuple(
        cut
        for cut in range(4, min(len(word) - 5, 40))
        if nouns.listed(word[:cut].removesuffix("s")) and word_tag(word[cut:]).startswith(("ADJ", "VV(PP)", "VV(FIN)"))
    )[-1:]
