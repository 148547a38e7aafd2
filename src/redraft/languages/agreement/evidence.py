"""Weighing what the parser says of a word against the readings that its spelling allows."""

import math
from collections.abc import Iterable, Sequence

from redraft.core.trees import ABSENT, POS, Token
from redraft.languages.agreement.paradigms import Features, Form

# The parser is sometimes sure and wrong, so no value that the spelling allows is ruled out.
_LEAST_CHANCE = 0.003
# The treebanks disagree on where these end.
_ALIKE = {
    "NOUN": ("NOUN", "PROPN", "X"),
    "PROPN": ("PROPN", "NOUN", "X"),
    "VERB": ("VERB", "AUX"),
    "AUX": ("AUX", "VERB"),
    "DET": ("DET", "PRON", "NUM", "ADJ"),
    "PRON": ("PRON", "DET"),
    "NUM": ("NUM", "DET", "PRON"),
    "ADJ": ("ADJ", "DET", "NUM"),
    "ADP": ("ADP", "DET"),
}


def surprise(chance: float) -> float:
    """In nats."""
    return -math.log(min(max(chance, _LEAST_CHANCE), 1.0))


def doubt_of_pos(token: Token, form: Form) -> float:
    is_participle = form.features.get("VerbForm") == "Part"
    return surprise(token.chance(POS, *(("VERB", "AUX", "ADJ") if is_participle else _ALIKE.get(form.pos, [form.pos]))))


def doubt_of_features(token: Token, features: Features) -> float:
    """A value that the parser leaves open costs nothing."""
    known = ((name, value) for name, value in features.items() if value in token.chances.get(name, ()))
    return sum(surprise(token.chance(name, value, ABSENT)) for name, value in known)


def weighed(token: Token, forms: Iterable[Form]) -> list[tuple[Form, float]]:
    """Each reading with the parser's doubt of it, the least doubtful first."""
    doubts = ((form, doubt_of_pos(token, form) + doubt_of_features(token, form.features)) for form in forms)
    return sorted(doubts, key=lambda item: item[1])


def head_of(tokens: Sequence[Token]) -> Token:
    """The word of a phrase on which the others depend."""
    inside = {token.index for token in tokens}
    tops = [token for token in tokens if token.head not in inside] or tokens
    return max(tops, key=lambda token: token.chance(POS, "NOUN", "PROPN", "VERB") > 0.5)
