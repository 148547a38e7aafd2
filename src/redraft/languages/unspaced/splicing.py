"""Putting words into a draft so that spaces follow the draft's habit."""

import re

from redraft.core.spans import Change, Span
from redraft.languages.unspaced.scripts import IDEOGRAPHS, KANA, is_katakana, is_latin, is_native

_NATIVE = f"[{IDEOGRAPHS}{KANA}]"
_BESIDE_LETTER = re.compile(f"(?<={_NATIVE}) ?(?=[A-Za-z])|(?<=[A-Za-z]) ?(?={_NATIVE})")
_BESIDE_DIGIT = re.compile(f"(?<={_NATIVE}) ?(?=[0-9])|(?<=[0-9]) ?(?={_NATIVE})")
# A single letter is part of a word, as in T恤.
_BESIDE_WORD = re.compile(f"(?<={_NATIVE}) ?(?=[A-Za-z]{{2}})|(?<=[A-Za-z]{{2}}) ?(?={_NATIVE})")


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
