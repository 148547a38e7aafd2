"""A source and its draft as plain text, and the stretches that they share."""

from collections.abc import Iterator, Sequence
from enum import Enum, auto
from functools import cached_property
from typing import NamedTuple

import regex

from redraft.core.spans import Span

# A literal is in Latin letters. Any other script may touch it.
LETTER = r"\p{Latin}0-9_"
FLAG = r"--?(?:\[no-\])?[A-Za-z][A-Za-z0-9-]*+"

_JOINED_BEFORE = regex.compile(rf"(?<=[{LETTER}]|[{LETTER}][./]|(?<![{LETTER}])-)")
_JOINED_AFTER = regex.compile(rf"[./]?[{LETTER}]")
_LETTER = regex.compile(rf"[{LETTER}]")
_WORD = regex.compile(rf"[{LETTER}]+")

# Chance puts these beside a shared word, or they show that the draft has left a sentence in English.
FUNCTION_WORDS = frozenset(
    "a also an and are as at be by can cannot could extra for from had has if in is it its me my no not of on online "
    "or per so that the this to via was we will with you your".split()
)
ARTICLES = frozenset("a an the this that your its each every any".split())


class Certainty(Enum):
    """What it takes for a glossary to overrule a literal."""

    # An entry that spells it out, signs and all.
    CODE = auto()
    # An entry for the whole of it.
    PHRASE = auto()
    # Nothing: a single word is a literal only if a term is in it, and that term's entry spells it otherwise.
    WORD = auto()
    # An entry that is not for a noun: the word has no capital where a borrowed noun would.
    NOT_A_NOUN = auto()


class Literal(NamedTuple):
    certainty: Certainty
    in_source: Sequence[Span]
    in_draft: Sequence[Span]


class Pair:
    def __init__(self, source: str, draft: str) -> None:
        self.source, self.draft = source, draft

    @cached_property
    def shared_words(self) -> set[str]:
        return set(_WORD.findall(self.source)).intersection(_WORD.findall(self.draft))

    @cached_property
    def is_copy(self) -> bool:
        return self.source.split() == self.draft.split()

    def shared(self, span: Span, certainty: Certainty) -> Iterator[Literal]:
        """This stretch of the source, if the draft has it too."""
        if in_draft := places(span.of(self.source), self.draft):
            yield Literal(certainty, [span], in_draft)


def places(stretch: str, text: str) -> list[Span]:
    """Where the text has the stretch, and not as part of a longer word or code. Lines may wrap anywhere."""
    stretch, text = stretch.replace("\n", " "), text.replace("\n", " ")
    if stretch not in text:
        return []
    opens, closes = _LETTER.match(stretch), _LETTER.match(stretch[-1])
    # The draft may offer a choice of commands: "tool add/remove".
    joined_after = _LETTER if " " in stretch else _JOINED_AFTER
    found, start = [], text.find(stretch)
    while start >= 0:
        end = start + len(stretch)
        if not (opens and _JOINED_BEFORE.match(text, start)) and not (closes and joined_after.match(text, end)):
            found.append(Span(start, end))
        start = text.find(stretch, end)
    return found


def nearest(spans: Sequence[Span], text: str, other: Span, other_text: str) -> Span:
    """The one that is as far into its text as the other is into its own."""
    return min(spans, key=lambda span: abs(span.start / len(text) - other.start / len(other_text)))


def word_before(text: str, offset: int) -> str:
    words = text[max(offset - 30, 0) : offset].split()
    return words[-1].lower() if words else ""


def shared_runs(pair: Pair, words: Sequence[Span]) -> Iterator[list[Span]]:
    """The longest runs of these words of the source that the draft has too, with only spaces between them."""
    run: list[Span] = []
    for word in words:
        is_next = bool(run) and pair.source[run[-1].end : word.start] in (" ", "\n")
        if is_next and places(pair.source[run[0].start : word.end], pair.draft):
            run.append(word)
            continue
        if run:
            yield run
        run = [word] if word.of(pair.source) in pair.draft else []
    if run:
        yield run
