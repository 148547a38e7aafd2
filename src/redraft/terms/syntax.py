"""What parses say about two stretches of text being the same kind of thing. Without a parse they say nothing."""

from collections.abc import Mapping, Sequence

from redraft.core.entries import PartOfSpeech
from redraft.core.spans import Span
from redraft.core.trees import POS, RELATION, Token, Tree

_TAGS = {
    PartOfSpeech.NOUN: ("NOUN", "PROPN", "X"),
    PartOfSpeech.VERB: ("VERB", "AUX"),
    PartOfSpeech.ADJECTIVE: ("ADJ", "ADV"),
}
# A translation often turns one of a group into another.
_ROLES = (
    ("nsubj", "nsubj:pass"),
    ("obj", "iobj", "nsubj:pass"),
    ("obl", "nmod", "nmod:poss", "iobj"),
    ("compound", "nmod", "amod", "flat", "appos"),
    ("root", "conj", "parataxis"),
    ("acl", "acl:relcl", "advcl", "xcomp", "ccomp"),
)

Classes = Mapping[PartOfSpeech, float]


def tops(tree: Tree, span: Span) -> list[Token]:
    """The words of the span that depend on none of its others. A phrase has one."""
    tokens = tree.within(span)
    inside = {token.index for token in tokens}
    return [token for token in tokens if token.head not in inside] or list(tokens[-1:])


def head_of(tree: Tree, span: Span) -> Token | None:
    return max(reversed(tops(tree, span)), key=lambda token: sum(classes_of(token).values()) > 0.5, default=None)


def classes_of(token: Token | None) -> Classes:
    """The chance of each part of speech that an entry can have."""
    return {name: token.chance(POS, *tags) for name, tags in _TAGS.items()} if token else {}


def other_class(one: Classes, other: Classes) -> float:
    """The chance that they differ."""
    return 1 - sum(chance * other.get(name, 0.0) for name, chance in one.items()) if one and other else 0.0


def other_role(one: Token | None, other: Token | None) -> float:
    """The chance that they have different jobs in their sentences."""
    if not (one and other):
        return 0.0
    return 1 - max(one.chance(RELATION, *group) * other.chance(RELATION, *group) for group in _ROLES)


def dependants(tree: Tree, span: Span) -> Sequence[Token]:
    """The words outside the span that depend on one inside."""
    inside = {token.index for token in tree.within(span)}
    return [token for token in tree if token.head in inside and token.index not in inside]
