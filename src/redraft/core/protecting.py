"""A team's own patterns for text that must stay as it is."""

import math
import re
from collections.abc import Iterable
from functools import lru_cache

import regex

from redraft.core.errors import RedraftError
from redraft.core.spans import Span

# A sound pattern takes microseconds on a segment. One that backtracks without end must not hang a server.
_MOST_SECONDS = 1.0
# Compiling spells out each counted repeat, and nested ones multiply.
_MOST_REPEATS = 20_000


@lru_cache(maxsize=100)
def compiled(pattern: str) -> regex.Pattern[str]:
    try:
        if _repeats(pattern) > _MOST_REPEATS:
            raise regex.error("its counted repeats are too large")
        return regex.compile(pattern, cache_pattern=False)
    except (regex.error, RecursionError, ValueError) as error:
        raise RedraftError(f"the pattern to protect '{pattern}' is not a usable regular expression: {error}") from error


def _repeats(pattern: str) -> int:
    counts = re.findall(r"(?<!\\[pPN])\{([\d\s]+)[,}]", pattern)
    return math.prod(int("0" + "".join(count.split())) or 1 for count in counts)


def protected_spans(text: str, patterns: Iterable[str]) -> list[Span]:
    """All that the patterns match, from left to right. The matches of different patterns may overlap."""
    spans: list[Span] = []
    for pattern in patterns:
        try:
            # The limit is on the whole process's time, so the search must not wait for other threads midway.
            matches = list(compiled(pattern).finditer(text, concurrent=False, timeout=_MOST_SECONDS))
        except (TimeoutError, MemoryError) as error:
            raise RedraftError(f"the pattern to protect '{pattern}' takes too long to match; simplify it") from error
        spans += (Span(*match.span()) for match in matches)
    return sorted(span for span in spans if span.length)
