"""Commands and values that the layout gives away: usage lines, the heads of lines, and lists of choices."""

from collections.abc import Iterator

import regex

from redraft.core.spans import Span
from redraft.markup.literals.pairs import ARTICLES, FUNCTION_WORDS, Certainty, Literal, Pair, places, word_before

# A line of a synopsis, after a label such as "usage:".
_SYNOPSIS = regex.compile(r"(?m)^(?:[^:\n]{1,20}[:：])? *+(?=[a-z\[(<-])(.*(?:[\[<]|(?<!\w)--?\w|\([^(|]*\|).*)$")
_BLANK = regex.compile(r"<[^<>]*>|\[[\p{L} ]+\]|\b\p{Lu}+\b")
_WORD = regex.compile(r"[^\W_]+")
# No command has these, so a line with one is a sentence that was left in English.
_PROSE = frozenset(["the", "is", "cannot"])

# A menu's or a table's first column, or the program that a message comes from.
_HEAD = regex.compile(r"(?m)^ *+([a-z][a-z0-9-]++(?:,? [a-z][a-z0-9-]*+){0,2}?)(?=  | [-–=] | ?[:：])")
_LABELS = frozenset("error fatal hint info note usage warning".split())

_VALUE = r"\b[a-z][a-z0-9]++\b"
_CHOICES = regex.compile(rf"{_VALUE}(?:, (?!(?:or|and) ){_VALUE})++(?:,? (?:or|and) {_VALUE})?")
_FEWEST_CHOICES = 3


def synopses(pair: Pair) -> Iterator[Literal]:
    """In a usage line, where only the blanks are translated, every other word is part of the command."""
    if (in_source := _synopsis_words(pair.source, pair)) and (in_draft := _synopsis_words(pair.draft, pair)):
        yield from (Literal(Certainty.CODE, [span], []) for span in in_source)
        yield from (Literal(Certainty.CODE, [], [span]) for span in in_draft)


def _synopsis_words(text: str, pair: Pair) -> list[Span]:
    found = []
    for line in _SYNOPSIS.finditer(text) if any(sign in text for sign in "[<-|") else ():
        words = list(_WORD.finditer(_BLANK.sub(lambda blank: " " * len(blank[0]), line[1])))
        if all(word[0] in pair.shared_words and word[0] not in _PROSE for word in words):
            found += [Span(*word.span()).shifted(line.start(1)) for word in words if word[0].islower()]
    return found


def line_heads(pair: Pair) -> Iterator[Literal]:
    """Lower-case words that a line of each side starts with, before a colon, a dash or a gap."""
    if not (in_source := _heads(pair.source)) or pair.is_copy:
        return
    for head, in_draft in _heads(pair.draft).items():
        if head in in_source and head not in _LABELS:
            yield Literal(Certainty.CODE, in_source[head], in_draft)


def _heads(text: str) -> dict[str, list[Span]]:
    found: dict[str, list[Span]] = {}
    for match in _HEAD.finditer(text):
        found.setdefault(match[1], []).append(Span(*match.span(1)))
    return found


def choices(pair: Pair) -> Iterator[Literal]:
    """A list of lower-case words of which the draft translates none: "never, always or auto"."""
    for match in _CHOICES.finditer(pair.source) if ", " in pair.source else ():
        values = [word for word in _WORD.finditer(pair.source, *match.span()) if word[0] not in ("or", "and")]
        if {word_before(pair.source, match.start()), values[0][0]} & ARTICLES:
            continue
        if len(values) >= _FEWEST_CHOICES and all(word[0] in pair.shared_words for word in values):
            for word in (word for word in values if word[0] not in FUNCTION_WORDS):
                yield Literal(Certainty.CODE, [Span(*word.span())], places(word[0], pair.draft))
