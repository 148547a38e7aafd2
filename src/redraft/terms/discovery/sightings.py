"""One use of a term in one segment."""

from typing import NamedTuple

from redraft.core.spans import Span


class Sighting(NamedTuple):
    """One use of a term, in plain values that survive JSON. The spans are of the segment as it is written.

    Without a rendering of the same part of speech, `target` is empty.
    """

    # The same for all forms and spellings of the term.
    key: str
    pos: str
    source: str
    source_start: int
    source_end: int
    # The keys of the longest phrase that it is a part of, of its adjective, and of the word that it goes with.
    within: str = ""
    attribute: str = ""
    company: str = ""
    target: str = ""
    target_parts: str = ""
    gender: str | None = None
    target_start: int = 0
    target_end: int = 0
    certainty: float = 0.0
    # The plural of either side, if the other has a singular for it, as "data" is for "Daten".
    source_plural: str = ""
    target_plural: str = ""

    @property
    def source_span(self) -> Span:
        return Span(self.source_start, self.source_end)

    @property
    def target_span(self) -> Span:
        return Span(self.target_start, self.target_end)
