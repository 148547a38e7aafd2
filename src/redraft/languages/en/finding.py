"""Finding the forms of a term in a draft, also where an object parts a verb from its particle."""

from collections.abc import Iterator
from functools import lru_cache

from redraft.core.entries import Entry
from redraft.core.spans import Span
from redraft.core.words import folded_tokens, longest_first, token_key
from redraft.languages.en.lexicon import Slot, adverb_of, inflected, listed_forms, readings
from redraft.languages.en.tables import words
from redraft.languages.en.terms import Term, terms_of

_LONGEST_OBJECT = 7

# A draft is searched once for each of its terms.
_tokens = lru_cache(maxsize=16)(folded_tokens)


def places_of(entry: Entry, text: str) -> list[Span]:
    tokens, spans = _tokens(text)
    keys, parted = _keys(entry)
    found = []
    for first, token in enumerate(tokens):
        for key in keys.get(token, ()):
            if tuple(tokens[first : first + len(key)]) == key:
                found.append(Span(spans[first][0], spans[first + len(key) - 1][1]))
        if token in parted and _follows_object(parted[token], tokens[first + 1 :]):
            found.append(Span(*spans[first]))
    return longest_first(found)


def _follows_object(rest: tuple[str, ...], tokens: list[str]) -> bool:
    for at, token in enumerate(tokens[: _LONGEST_OBJECT + 1]):
        if tuple(tokens[at : at + len(rest)]) == rest:
            # Before a noun phrase "on" is a preposition: "turn the knob on the left".
            following = tokens[at + len(rest) : at + len(rest) + 1]
            return rest[-1] not in words("particles or prepositions") or words("determiners").isdisjoint(following)
        if token in tuple(".,;:!?"):
            break
    return False


@lru_cache(maxsize=20_000)
def _keys(entry: Entry) -> tuple[dict[str, list[tuple[str, ...]]], dict[str, tuple[str, ...]]]:
    """The term's spellings by their first tokens, and for each form of a verb the words that may come later."""
    spellings, parted = {entry.target, entry.plural or entry.target}, {}
    for term in terms_of(entry):
        forms = set(_forms(term))
        spellings.update(map(term.with_head, forms))
        if term.pos == "verb" and len(term.words) > 1 and term.words[-1] not in words("prepositions") - {"in", "on"}:
            parted = dict.fromkeys(forms, token_key(" ".join(term.words[1:])))
    keys: dict[str, list[tuple[str, ...]]] = {}
    for key in filter(None, map(token_key, spellings)):
        keys.setdefault(key[0], []).append(key)
    return keys, parted


def _forms(term: Term) -> Iterator[str]:
    lemmas = [lemma for lemma, _ in readings(term.lemma, "noun")] if term.is_plural else []
    for lemma in {term.lemma, *lemmas}:
        for slot in (slot for slot in Slot if slot.pos == term.pos):
            yield from listed_forms(lemma, slot)
            yield lemma if term.pos == "adj" else inflected(lemma, slot)[0]
    if term.pos == "adj":
        yield adverb_of(term.lemma) or term.lemma
    elif term.pos == "noun":
        yield term.lemma + "s"
