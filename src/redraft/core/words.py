"""Small helpers for words in running text."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from redraft.core.spans import Span
from redraft.core.stand_ins import BLOCK_BREAK, PLACEHOLDER

# Thai, Lao, Tibetan, Burmese, Khmer, kana, Chinese characters, and Hangul, whose particles cling to the word.
_UNSPACED = "\u0e00-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff\uac00-\ud7a3\uf900-\ufaff\uff66-\uff9f"
_UNSPACED += "\U00020000-\U000323af"
# The vowel signs of Hebrew, Arabic and India's scripts are not among \w.
_SIGNS = "\u05b0-\u05bd\u064b-\u065f\u0900-\u0963\u0981-\u0df3"
# In a script without spaces each character is a token, so that a term is found as a substring.
# A hyphen between words counts as a space, so that "end user" finds "end-user".
_TOKEN = re.compile(rf"[^\W{_UNSPACED}]++(?:[{_SIGNS}]++[^\W{_UNSPACED}]*+)*+|{BLOCK_BREAK}|[^\s\-‐‑]")
# What stands between two spaces. A placeholder that clings to a word is a chunk of its own.
CHUNK = re.compile(
    rf"{PLACEHOLDER}(?=\w)|[^\s{PLACEHOLDER}]*{PLACEHOLDER}(?!\w)[^\s{PLACEHOLDER}]*|[^\s{PLACEHOLDER}]+"
)
_SAME_LENGTH = {"İ": "i", "’": "'", "‐": "-", "‑": "-", "\n": " ", "\r": " ", "\t": " "}
_UNUSUAL = re.compile(f"[{''.join(_SAME_LENGTH)}]")


class Word(NamedTuple):
    text: str
    span: Span


def tokenize(text: str, pattern: re.Pattern[str] = _TOKEN) -> list[Word]:
    return [Word(match[0], Span(*match.span())) for match in pattern.finditer(text)]


def folded_tokens(text: str) -> tuple[list[str], list[tuple[int, int]]]:
    """The tokens as an index stores them, and their offsets."""
    matches = list(_TOKEN.finditer(fold(text)))
    return list(map(re.Match.group, matches)), list(map(re.Match.span, matches))


def token_key(text: str) -> tuple[str, ...]:
    """The tokens of a term as an index stores them."""
    return tuple(_TOKEN.findall(fold(text)))


def fold(text: str) -> str:
    """Lower case with plain spaces, hyphens and apostrophes. Every character keeps its offset."""
    return (_UNUSUAL.sub(lambda match: _SAME_LENGTH[match[0]], text) if _UNUSUAL.search(text) else text).lower()


def capitalise(text: str) -> str:
    return text[:1].upper() + text[1:]


def cased_like(model: str, text: str) -> str:
    return capitalise(text) if model[:1].isupper() else text


def has_inner_capital(text: str) -> bool:
    """True of acronyms and of names such as "PowerPoint"."""
    return not text.islower() and any(word[1:] != word[1:].lower() for word in re.findall(r"\w+", text))


def occurrences(needle: str, text: str) -> Iterator[Span]:
    start = text.find(needle)
    while start >= 0:
        yield Span(start, start + len(needle))
        start = text.find(needle, start + 1)


def rest_of_word(text: str, span: Span) -> tuple[str, str]:
    """The letters and digits that directly precede and follow the span."""
    start, end = span
    while start and text[start - 1].isalnum():
        start -= 1
    while end < len(text) and text[end].isalnum():
        end += 1
    return text[start : span.start], text[span.end : end]


def longest_first(spans: Iterable[Span]) -> list[Span]:
    """Drop each span that overlaps a longer one, and return the rest in text order."""
    if len(spans := list(spans)) < 2:
        return spans
    kept: list[Span] = []
    taken: set[int] = set()
    for span in sorted(spans, key=lambda span: (-span.length, span.start)):
        if taken.isdisjoint(range(*span)):
            kept.append(span)
            taken.update(range(*span))
    return sorted(kept)
