"""Plural forms that stand in one string with a mark between them: "one file | {count} files"."""

import re

import regex

from redraft.core.spans import Span

# Vue I18n, Laravel and Symfony use one bar, and Polyglot four. Mozilla uses semicolons, and "#1" for the number.
_BARS = regex.compile(r"\|+")
_SEMICOLONS = regex.compile(r";(?! )(?<!&#?\w+;)")
# Laravel and Symfony may say first which numbers a form is for: "{0}", "[2,*]", "]1,Inf[".
_RANGE = re.compile(r"\s*(?:\{[\d, ]+\}|[\[\]] ?-?(?:\d+|Inf|\*) ?, ?\+?(?:\d+|Inf|\*) ?[\[\]])?\s*")
_WORD = re.compile(r"[^\W\d_]+")
_MOST_FORMS = 7
_MOST_WORDS = 30
_LONGEST_ENDING = 2


def forms_of(text: str) -> list[Span]:
    """Each stretch between the marks, whatever they mean. A text without them has none."""
    if not (mark := _BARS if "|" in text else _SEMICOLONS if "#1" in text else None):
        return []
    edges = [0, *(edge for match in mark.finditer(text) for edge in match.span()), len(text)]
    if not 1 < len(edges) // 2 <= _MOST_FORMS:
        return []
    return [_without_range(text, start, end) for start, end in zip(edges[::2], edges[1::2], strict=True)]


def _without_range(text: str, start: int, end: int) -> Span:
    # Without a range in square brackets, "{0}" is a placeholder.
    start = match.end() if (match := _RANGE.match(text, start, end)) and _has_ranges(text) else start
    stretch = text[start:end]
    start += len(stretch) - len(stretch.lstrip())
    return Span(start, start + len(stretch.strip()))


def _has_ranges(text: str) -> bool:
    return bool(re.search(r"\|\s*[\[\]] ?-?\d", text))


def has_plural_forms(text: str) -> bool:
    """Whether the marks divide forms of one message, and not a title from a name or the options of a command."""
    forms = [span.of(text) for span in forms_of(text)]
    if not forms:
        return False
    if any(form.count(left) != form.count(right) for form in forms for left, right in ("()", "[]", "{}")):
        return False
    singular, plural = (_WORD.findall(form.lower())[:_MOST_WORDS] for form in forms[-2:])
    pairs = ((one, other) for one in singular for other in plural if one != other)
    return any(len(one) > 2 and other.startswith(one[: max(len(one) - _LONGEST_ENDING, 3)]) for one, other in pairs)
