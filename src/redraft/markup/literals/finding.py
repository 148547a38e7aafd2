"""All the literals of a source and its draft."""

from collections.abc import Iterator

from redraft.core.spans import Span
from redraft.markup.literals.commands import commands, identifiers, uncapitalised
from redraft.markup.literals.layouts import choices, line_heads, synopses
from redraft.markup.literals.names import hyphenated_names, names, single_words
from redraft.markup.literals.pairs import Literal, Pair
from redraft.markup.literals.shapes import quoted, shaped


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


def may_be_in_literal(words: Span, text: str, other: str) -> bool:
    """A cheap test: nearly every literal is spelled alike on the other side, follows a sign, or is a lone key."""
    start, end = words
    return text[start:end] in other or text[start - 1 : start] in ("-", ":") or ("." in text and " " not in text)
