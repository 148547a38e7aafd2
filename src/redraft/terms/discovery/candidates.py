"""The phrases of a source that may be terms."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from redraft.core.entries import PartOfSpeech
from redraft.core.spans import Span
from redraft.core.trees import POS
from redraft.core.words import fold
from redraft.languages.phrasing import ADJECTIVE, ARTICLE, NOUN, OTHER, VERB, Headword, Phrasing, Tagged, Word

_MOST_WORDS = 5
_LONGEST_ACRONYM = 3
_LEAST_CHANCE_OF_VERB = 0.02
# So many letters tell most words apart, whatever their endings.
_STEM = 6


class Candidate(NamedTuple):
    """The `surroundings` are a sighting's `within`, `attribute` and `company`."""

    headword: Headword
    words: tuple[Word, ...]
    span: Span
    surroundings: tuple[str, str, str] = ("", "", "")
    plural: str = ""


def candidates(
    source: Tagged, phrasing: Phrasing, names: Sequence[Span], is_rendered_by_verb: Callable[[Span], bool]
) -> Iterator[Candidate]:
    """Each noun phrase, also one that lies inside another, and each verb. The words of the `names` are left out."""
    for index, (word, span) in enumerate(zip(source.words, source.spans, strict=True)):
        opening = fold(word.text).partition("-")[0]
        is_keyword = word.text.isupper() and len(opening) > _LONGEST_ACRONYM and phrasing.kinds(opening)
        if is_keyword or any(map(span.overlaps, names)):
            source.words[index] = word._replace(kind=OTHER)
        # The translation tells whether "Save changes" begins with a verb.
        elif word.kind in (NOUN, ADJECTIVE) and _may_be_verb(source, index, phrasing) and is_rendered_by_verb(span):
            source.words[index] = word._replace(kind=VERB)
    phrases = dict(_noun_phrases(source, phrasing))
    for (first, last), headword in phrases.items():
        longest = max((one for one in phrases if one[0] <= first and last <= one[1]), key=lambda one: one[1] - one[0])
        words = tuple(source.words[first : last + 1])
        within = phrases[longest].key if longest != (first, last) else ""
        attribute = next((fold(word.text)[:_STEM] for word in words if word.kind == ADJECTIVE), "")
        company = _company(source, first, last, headword.pos)
        yield Candidate(headword, words, source.span_of(first, last), (within, attribute, company))
    for index, word in enumerate(source.words):
        if word.kind == VERB and (verb := phrasing.verb(source, index, index)):
            yield Candidate(verb, (word,), source.spans[index], ("", "", _company(source, index, index, verb.pos)))


def _may_be_verb(source: Tagged, index: int, phrasing: Phrasing) -> bool:
    word = source.words[index]
    if VERB not in (phrasing.kinds(fold(word.text)) or VERB * (phrasing.code == "en")):
        return False
    # A label may be quoted with nothing but its capital: "the Edit Data button".
    if not index or (word.text.istitle() and not source.words[index - 1].text.istitle()):
        return True
    is_in_doubt = word.kind == NOUN and source.tokens[index].chance(POS, "VERB") > _LEAST_CHANCE_OF_VERB
    return is_in_doubt and source.words[index - 1].kind not in (ARTICLE, ADJECTIVE)


def _noun_phrases(source: Tagged, phrasing: Phrasing) -> Iterator[tuple[tuple[int, int], Headword]]:
    kinds = "".join(word.kind for word in source.words)
    for first in (index for index, kind in enumerate(kinds) if kind in (NOUN, ADJECTIVE)):
        for last in range(first, min(first + _MOST_WORDS, len(kinds))):
            if kinds[last] in (OTHER, VERB) or not source.is_unbroken(first, last):
                break
            is_shaped = phrasing.noun_shape.fullmatch(kinds, first, last + 1)
            if is_shaped and (headword := phrasing.noun(tuple(source.words[first : last + 1]))):
                yield (first, last), headword


def _company(source: Tagged, first: int, last: int, pos: PartOfSpeech) -> str:
    """The stem of a verb's object, or of the word that a noun depends on."""
    own = {token.index: token.head for token in source.tokens[first : last + 1]}
    if pos is PartOfSpeech.VERB:
        others = (one for one in source.tokens if one.head in own and one.relation in ("obj", "nsubj:pass"))
    else:
        heads = set(own.values()) - own.keys()
        others = (one for one in source.tokens if one.index in heads)
    return next((other.lower[:_STEM] for other in others if other.text.isalpha()), "")
