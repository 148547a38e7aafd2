"""Stretches of a text, and changes to them."""

from collections.abc import Iterable
from typing import NamedTuple


class Span(NamedTuple):
    """The characters from `start` up to, and without, `end`."""

    start: int
    end: int

    def of(self, text: str) -> str:
        return text[self.start : self.end]

    def overlaps(self, other: "Span") -> bool:
        return self.start < other.end and other.start < self.end

    def contains(self, other: "Span") -> bool:
        return self.start <= other.start and other.end <= self.end

    def shifted(self, offset: int) -> "Span":
        return Span(self.start + offset, self.end + offset)

    @property
    def length(self) -> int:
        return self.end - self.start


class Change(NamedTuple):
    """Put `text` in the place of `span`."""

    span: Span
    text: str

    def shifted(self, offset: int) -> "Change":
        return Change(self.span.shifted(offset), self.text)

    def follow(self, span: Span) -> Span:
        """Where `span` lies after this change. It grows over any part of the change that it overlaps."""
        growth = len(self.text) - self.span.length
        if span.start >= self.span.end:
            return span.shifted(growth)
        if span.end <= self.span.start:
            return span
        return Span(min(span.start, self.span.start), max(span.end, self.span.end) + growth)


def right_to_left(changes: Iterable[Change]) -> list[Change]:
    """Order changes to one text so that making each leaves the offsets of the rest valid."""
    return sorted(changes, reverse=True)


def apply_changes(text: str, changes: Iterable[Change]) -> str:
    """Make the changes one after the other: each refers to the text that the one before left."""
    for span, replacement in changes:
        text = text[: span.start] + replacement + text[span.end :]
    return text
