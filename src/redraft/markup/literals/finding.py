"""All the literals of a source and its draft."""

from collections.abc import Iterator

from redraft.markup.literals.commands import commands, synopses
from redraft.markup.literals.names import names, single_words
from redraft.markup.literals.pairs import Literal, Pair
from redraft.markup.literals.shapes import quoted, shaped


def literals_of(source: str, draft: str) -> Iterator[Literal]:
    """The texts have no markup. The literals may overlap."""
    pair = Pair(source, draft)
    yield from shaped(pair)
    yield from quoted(pair)
    if pair.shared_words:
        for find in (commands, synopses, names, single_words):
            yield from find(pair)
