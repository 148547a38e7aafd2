"""Taking a German word apart into the words that it is made of, by how common each of them is."""

from functools import lru_cache
from itertools import pairwise

import simplemma

from redraft.languages.de import nouns
from redraft.languages.de.compounds import PREFIXES, is_suffix
from redraft.languages.de.conjugation import PARTICLES, is_infinitive
from redraft.languages.de.declension import split_ending
from redraft.languages.de.paradigms import Noun
from redraft.languages.de.tagging import is_stem_of, rarity

# Its cost, and the offsets at which its parts end.
_Split = tuple[float, tuple[int, ...]]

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
    options: list[_Split] = [(_whole_cost(word), ())]
    for cut in range(3, len(word) - 2):
        # Only a word that the lexicon lacks may have an unknown part, and only one: its first or its last.
        if last := _last_part_cost(word[cut:], whole):
            first = _first_parts(word[:cut], may_be_unknown=not whole)
        elif not whole and len(word) - cut > 4 and not is_suffix(word[cut:]) and (cost := _first_part_cost(word[:cut])):
            first, last = (cost, (cut,)), _loan_cost(word[cut:]) or _unknown_cost(word[cut:])
        else:
            continue
        if first:
            options.append((first[0] + last, first[1]))
    edges = min(options)[1]
    parts = pairwise((0, *edges, len(word))) if edges else ()
    # A rare part may be a compound itself.
    inner = [start + cut for start, end in parts for cut in cuts(_without_link(word[start:end]))]
    return tuple(sorted({*edges, *inner}))


@lru_cache(maxsize=50_000)
def _first_parts(text: str, may_be_unknown: bool) -> _Split | None:
    """The cheapest way to make all of a compound before its last part."""
    options: list[_Split] = []
    if cost := _first_part_cost(text):
        options.append((cost, (len(text),)))
    elif may_be_unknown and len(text) > 3 and text not in PREFIXES:
        options.append((_unknown_cost(text), (len(text),)))
    for cut in range(max(3, len(text) - _LONGEST_PART), len(text) - 2):
        if (cost := _first_part_cost(text[cut:])) and (before := _first_parts(text[:cut], may_be_unknown)):
            options.append((before[0] + cost, (*before[1], len(text))))
    return min(options, default=None)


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
    return cost >= _RARE and min(len(start), len(end)) > 3 and bool(_first_part_cost(start) and _noun_cost(end))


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


def _loan_cost(part: str) -> float | None:
    """The lexicon lacks most English words that compounds end in: "Audio|stream"."""
    return _RARE if part.isascii() and simplemma.is_known(part, "en") else None


def _whole_cost(word: str) -> float:
    if not (cost := _noun_cost(word)):
        return _unknown_cost(word) + _COMMON_WHOLE
    return cost + _COMMON_WHOLE if cost < _RARE else _LISTED_WHOLE


@lru_cache(maxsize=100_000)
def _first_part_cost(part: str) -> float | None:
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
    return min(costs, default=None)


def _last_part_cost(part: str, whole: tuple[Noun, ...]) -> float | None:
    if is_suffix(part) or part in PREFIXES:
        return None
    if not whole:
        return _noun_cost(part) or _derived_cost(part)
    # A compound has the gender of its last part.
    genders = {noun.gender for noun in nouns.listed(part)}
    return _noun_cost(part) if None in genders or any(noun.gender in (*genders, None) for noun in whole) else None


def _derived_cost(part: str) -> float | None:
    """The lexicon lacks many nouns that a prefix derives from a listed one, or "-ung" from a verb."""
    verb = part.removesuffix("en").removesuffix("ung")
    if part.removesuffix("en").endswith("ung") and len(verb) > 4 and is_infinitive(verb + "en"):
        return _RARE
    stems = (part[length:] for length in range(2, 6) if part[:length] in PREFIXES)
    return _RARE if any(len(stem) > 5 and nouns.listed(stem) for stem in stems) else None


@lru_cache(maxsize=20_000)
def adjective_cuts(word: str) -> tuple[int, ...]:
    """Where a noun ends in an adjective such as "passwortgeschützt"."""
    stems = (word, split_ending(word)[0])
    if any(is_stem_of(stem, "ADJ") for stem in stems):
        return ()
    for cut in range(4, min(len(word) - 4, _LONGEST_PART)):
        first = word[:cut]
        ends_well = first not in PARTICLES | _OPENINGS and any(_is_adjective(stem[cut:]) for stem in stems)
        if ends_well and (nouns.listed(first) or nouns.listed(first.removesuffix("s"))):
            return (cut,)
    return ()


def _is_adjective(stem: str) -> bool:
    """Or the participle of a verb that is known."""
    if len(stem) < 4 or is_suffix(stem) or stem in ("mäßig", "iert"):
        return False
    verb = stem.removeprefix("ge").removesuffix("t").removesuffix("e")
    is_participle = stem.endswith("t") and len(verb) > 3 and is_stem_of(verb, "VV" if stem[:2] == "ge" else "VVnp")
    return is_participle or is_stem_of(stem, "ADJ")
