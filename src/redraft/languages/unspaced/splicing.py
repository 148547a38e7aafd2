"""Putting words into a draft so that nothing is said twice, and spaces follow the draft's habit."""

import re
from collections.abc import Sequence

from redraft.core.entries import Entry
from redraft.core.spans import Change, Span
from redraft.languages.unspaced.lattice import Kind, Piece
from redraft.languages.unspaced.scripts import IDEOGRAPHS, KANA, is_katakana, is_latin, is_native

_NATIVE = f"[{IDEOGRAPHS}{KANA}]"
_BESIDE_LETTER = re.compile(f"(?<={_NATIVE}) ?(?=[A-Za-z])|(?<=[A-Za-z]) ?(?={_NATIVE})")
_BESIDE_DIGIT = re.compile(f"(?<={_NATIVE}) ?(?=[0-9])|(?<=[0-9]) ?(?={_NATIVE})")
# A single letter is part of a word, as in T恤.
_BESIDE_WORD = re.compile(f"(?<={_NATIVE}) ?(?=[A-Za-z]{{2}})|(?<=[A-Za-z]{{2}}) ?(?={_NATIVE})")


def whole_words(words: Sequence[Piece], span: Span) -> Span:
    touched = [word.span for word in words if word.span.overlaps(span)]
    return Span(touched[0].start, touched[-1].end)


def with_repeats(text: str, words: Sequence[Piece], span: Span, term: str) -> Span:
    """The span, with the neighbouring words that the term begins or ends with."""

    def is_repeated(word: Piece, stretch: str) -> bool:
        # One character before the term is often its first by chance, as in 用用户名登录.
        shortest = 2 if word.span.start < span.start and not stretch.isascii() else 1
        return word.kind is Kind.WORD and shortest <= len(stretch) < len(term)

    before = (word for word in words if is_repeated(word, text[word.span.start : span.start]))
    starts = [word.span.start for word in before if term.startswith(text[word.span.start : span.start].strip())]
    after = (word for word in words if is_repeated(word, text[span.end : word.span.end]))
    ends = [word.span.end for word in after if term.endswith(text[span.end : word.span.end].strip())]
    return Span(min(starts, default=span.start), max(ends, default=span.end))


def is_negative(entry: Entry, negation: re.Pattern[str]) -> bool:
    """Whether the entry already says what a negative prefix before the old word says."""
    return bool(negation.match(entry.target)) or entry.source.lower().startswith("non-")


def spaced(text: str, span: Span, new: str) -> Change:
    """The change that puts `new` in the span's place."""
    habit = _habit(text)
    if habit is not None:
        new = _BESIDE_WORD.sub(habit, new)
    start, end = span
    left = text[:start].removesuffix(" ")
    right = text[end:].removeprefix(" ")
    if (gap := _gap(left[-1:], text[start], new[0], habit or "")) is not None:
        start, new = len(left), gap + new
    if (gap := _gap(right[:1], text[end - 1], new[-1], habit or "")) is not None:
        end, new = len(text) - len(right), new + gap
    return Change(Span(start, end), new)


def _habit(text: str) -> str | None:
    """What the text puts between its own words and Latin ones, if it shows that."""
    gaps = _BESIDE_LETTER.findall(text) or _BESIDE_DIGIT.findall(text)
    return max((" ", ""), key=gaps.count) if gaps else None


def _gap(neighbour: str, old: str, new: str, habit: str) -> str | None:
    """What comes between a neighbouring character and the new one at that edge. None keeps what is there."""
    if is_native(neighbour):
        if is_latin(new):
            return None if is_latin(old) else habit
        # Some house styles put spaces between loanwords, and only there.
        was_spaced_loanword = is_katakana(neighbour + old) and not is_katakana(new)
        return "" if is_native(new) and (is_latin(old) or was_spaced_loanword) else None
    if is_latin(neighbour) and is_latin(new) and is_native(old):
        return " "
    return habit if is_latin(neighbour) and is_native(new) and is_latin(old) else None
