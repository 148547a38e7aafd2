"""Keeping a client's patterns from holding up the threads that all requests share."""

import time
from collections.abc import Sequence

from redraft.core.errors import RedraftError
from redraft.core.protecting import protected_spans
from redraft.core.segments import Segment

_SECONDS_AT_FIRST = 0.2
# Some fifty times what a sound pattern takes.
_SECONDS_PER_CHARACTER = 5e-6


class PatternBudget:
    """One search has a time limit of its own, but a pattern could stay just below that on each of many segments."""

    def __init__(self, patterns: Sequence[str]) -> None:
        self._patterns, self._seconds_left = patterns, _SECONDS_AT_FIRST

    def admit(self, segment: Segment) -> Segment:
        for pattern in self._patterns:
            for text in (segment.source, segment.draft):
                began = time.thread_time()
                protected_spans(text, [pattern])
                self._seconds_left += _SECONDS_PER_CHARACTER * (len(text) + 10) - (time.thread_time() - began)
                if self._seconds_left < 0:
                    raise RedraftError(f"the pattern to protect '{pattern}' takes too long to match; simplify it")
        return segment
