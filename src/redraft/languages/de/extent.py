"""Whether the words that a German noun term replaces are too many or too few for it."""

import re
from itertools import pairwise

from redraft.core.entries import Entry
from redraft.core.spans import Span
from redraft.core.words import fold, rest_of_word, token_key
from redraft.languages.de import nouns, splitting
from redraft.languages.de.sentence import FUNCTION_WORDS

# Penalties, in nats.
_STACKED = 1.0
_LOST_PART = 3.0
_LOST_WORD = 6.0
_LEFT_OVER_PART = 6.0
_REPEATED_PART = 12.0
_TORN_WORD = 12.0


def loss(entry: Entry, old: str) -> float:
    """Where the old words are more than the entry's, the others most often say something of their own."""
    if not entry.source.isascii() or entry.source.isupper():
        return 0.0
    written = _content_words(old)
    wanted = max(len(token_key(entry.source)), len(token_key(entry.target)))
    if len(written) != 1:
        return _LOST_WORD * max(len(written) - wanted, 0)
    # A compound that the lexicon lists may be one idea, as "Bildschirm" is.
    is_longer = len(_parts(old)) > len(_parts(entry.target)) and not nouns.listed(written[0])
    return _LOST_PART * (wanted == 1 and is_longer)


def left_over(entry: Entry, text: str, span: Span) -> float:
    """The rest of a compound may belong to the term: "Anwendungs|log" for "application log"."""
    before, after = map(fold, rest_of_word(text, span))
    if not (before or after):
        return 0.0
    parts = _parts(entry.target)
    is_next = any(noun.lemma == parts[-1] for first in _parts(after)[:1] for noun in nouns.listed(first))
    if len(parts) > 1 and (is_next or before.endswith(parts[0])):
        return _REPEATED_PART
    # "Wieder|gabeliste" tears a listed word apart.
    own = _parts(span.of(text))
    if before and len(own) > 1 and nouns.listed(_parts(before)[-1] + own[0]) and not nouns.listed("".join(own)):
        return _TORN_WORD
    is_shorter = len(own) < min(len(token_key(entry.source)), len(parts))
    return _LEFT_OVER_PART * is_shorter


def stacking(entry: Entry, text: str, span: Span) -> float:
    """A term that is a compound more often stands for a whole one than for its first part."""
    return _STACKED * (bool(rest_of_word(text, span)[1]) and len(_parts(entry.target)) > len(_parts(span.of(text))))


def is_one_part(text: str) -> bool:
    return len(_parts(text)) == 1


def _content_words(text: str) -> list[str]:
    return [word for word in re.findall(r"\w\w+", fold(text)) if word not in FUNCTION_WORDS]


def _parts(text: str) -> list[str]:
    """Words, with compounds taken apart. A first part keeps its link."""
    parts = []
    for word in _content_words(text):
        edges = (0, *(splitting.cuts(word) or splitting.cuts(word.removesuffix("s"))), len(word))
        parts += [word[start:end] for start, end in pairwise(edges)]
    return parts or [fold(text)]
