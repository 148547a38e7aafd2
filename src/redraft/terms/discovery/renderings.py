"""What a translation has for a phrase of its source, in dictionary form."""

from collections.abc import Sequence
from typing import NamedTuple

from redraft.core.spans import Span
from redraft.core.words import fold
from redraft.languages.phrasing import ADJECTIVE, NOUN, VERB, Headword, Phrasing, Tagged
from redraft.terms.discovery.pairing import Bundle, Pairing

_SHORTEST_PART = 3
_NEGATIONS = frozenset(["не", "nie"])


class Rendered(NamedTuple):
    """`plural` is the headword in the plural, if the text has it so."""

    headword: Headword
    span: Span
    certainty: float
    plural: str = ""


class Renderings:
    """Each method takes a span of the source. A rendering of another part of speech is none."""

    def __init__(self, target: Tagged, phrasing: Phrasing, pairing: Pairing) -> None:
        self._target, self._phrasing, self._pairing = target, phrasing, pairing

    def noun(self, span: Span) -> Rendered | None:
        bundles = self._pairing.bundles(span)
        return next(filter(None, (self._noun_at(place, bundles) for place in self._pairing.places(bundles))), None)

    def verb(self, span: Span, is_negative: bool) -> Rendered | None:
        """Unless the source `is_negative`, a negated verb says the opposite, as "не удалось" does for "failed"."""
        bundles = self._pairing.bundles(span)
        for first, last in map(self._target.indices_at, self._pairing.places(bundles)):
            if first and fold(self._target.words[first - 1].text) in _NEGATIONS and not is_negative:
                return None
            if first <= last and (headword := self._phrasing.verb(self._target, first, last)):
                return Rendered(headword, self._target.span_of(first, last), _certainty(bundles))
        return None

    def is_verb(self, span: Span) -> bool:
        """Whether a verb renders it, and no participle."""
        places = self._pairing.places(self._pairing.bundles(span))
        indices = (self._target.indices_at(core)[0] for core in places[-1:])
        words, tokens = self._target.words, self._target.tokens
        return any(words[index].kind == VERB and tokens[index].feature("VerbForm") != "Part" for index in indices)

    def is_bare_singular(self, rendered: Rendered) -> bool:
        """Whether it is in dictionary form, without having to be so because it modifies the next noun."""
        after = self._target.indices_at(rendered.span)[1] + 1
        is_modifier = any(word.kind == NOUN for word in self._target.words[after : after + 1])
        return not is_modifier and fold(rendered.span.of(self._target.text)) == fold(rendered.headword.text)

    def _noun_at(self, place: Span, bundles: Sequence[Bundle]) -> Rendered | None:
        first, last = self._target.indices_at(place)
        words, whole = tuple(self._target.words[first : last + 1]), self._target.span_of(first, last)
        if not (words and self._target.is_unbroken(first, last)):
            return None
        is_after_noun = first == last > 0 and self._target.words[first - 1].kind == NOUN
        if (
            is_after_noun
            and self._phrasing.has_trailing_adjectives
            and ADJECTIVE in self._phrasing.kinds(fold(words[0].text))
        ):
            return None
        beside = self._target.words[max(first - 1, 0) : last + 2]
        if len(words) == 1 and words[0].kind == ADJECTIVE and all(word.kind != NOUN for word in beside):
            # With no noun to describe, "содержимое" is one itself.
            words = (words[0]._replace(kind=NOUN),) if NOUN in self._phrasing.kinds(fold(words[0].text)) else words
        if whole != place and self._pairing.has_others(whole, bundles):
            is_part = first == last and words[0].kind == NOUN and place.length >= _SHORTEST_PART
            part = self._phrasing.part_of_compound(place.of(self._target.text)) if is_part else None
            return part and Rendered(part, place, _certainty(bundles))
        is_plural = next((word.is_plural for word in words if word.kind == NOUN), False)
        headword, plural = self._phrasing.noun(words), self._phrasing.noun(words, True) if is_plural else None
        return headword and Rendered(headword, whole, _certainty(bundles), plural.text if plural else "")


def _certainty(bundles: Sequence[Bundle]) -> float:
    """A sure link speaks for its neighbour."""
    certainties = [bundle.certainty for bundle in bundles]
    return round((min(certainties) + max(certainties)) / 2, 2)
