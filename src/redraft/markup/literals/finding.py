"""All the literals of a source and its draft."""

from collections.abc import Iterable, Iterator

from redraft.markup.literals.commands import commands, identifiers, uncapitalised
from redraft.markup.literals.layouts import choices, line_heads, synopses
from redraft.markup.literals.names import hyphenated_names, names, single_words
from redraft.markup.literals.pairs import Literal, Pair
from redraft.markup.literals.shapes import has_lone_literal, quoted, shaped


def literals_of(source: str, draft: str, capitalises_nouns: bool = False) -> Iterator[Literal]:
    """The texts have no markup. The literals may overlap. `capitalises_nouns` is said of the draft's language."""
    pair = Pair(source, draft)
    yield from shaped(pair)
    yield from quoted(pair)
    if pair.shared_words:
        for find in (commands, identifiers, synopses, line_heads, choices, names, hyphenated_names, single_words):
            yield from find(pair)
        if capitalises_nouns:
            yield from uncapitalised(pair)


def may_be_in_literal(words: Iterable[str], source: str, draft: str) -> bool:
    """Of these words of the source, only one that the draft spells alike may be, unless a literal needs no partner."""
    return any(word in draft for word in words) or has_lone_literal(source) or has_lone_literal(draft)
