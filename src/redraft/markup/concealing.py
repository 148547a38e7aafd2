"""A text with placeholders in the place of its literals, and the way back."""

import re
from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate

from redraft.core.spans import Span
from redraft.core.stand_ins import PLACEHOLDER
from redraft.markup.masking import prose_of

_ACCELERATOR_MARKS = ("&", "_", "~")


@dataclass(frozen=True)
class Concealed:
    """`hidden` has the stretches of `original` that `text` has one placeholder for, in order."""

    original: str
    text: str
    hidden: tuple[Span, ...] = ()

    @classmethod
    def of(cls, text: str, spans: Iterable[Span]) -> "Concealed":
        """Tags, codes and line breaks inside the spans stay where they are."""
        if not (spans := list(spans)):
            return cls(text, text)
        is_prose, is_hidden = prose_of(text), bytearray(len(text))
        for start, end in spans:
            start -= text[start - 1 : start] in _ACCELERATOR_MARKS
            is_hidden[start:end] = is_prose[start:end]
        runs = (Span(*run.span()) for run in re.finditer(b"\1+", is_hidden))
        hidden = tuple(_trimmed(text, run) for run in runs if run.of(text).strip())
        starts, ends = (0, *(span.end for span in hidden)), (*(span.start for span in hidden), len(text))
        return cls(text, PLACEHOLDER.join(text[start:end] for start, end in zip(starts, ends, strict=True)), hidden)

    def revealed(self, edited: str) -> str:
        """An edit of `text`, with the literals back in. Editing keeps every placeholder, in order."""
        if not self.hidden:
            return edited
        own = (Span(*match.span()) for match in re.finditer(PLACEHOLDER, self.original))
        spans = iter(sorted([*own, *self.hidden]))
        return re.sub(PLACEHOLDER, lambda _: next(spans).of(self.original), edited)

    def original_span(self, span: Span) -> Span:
        places, growths = self._growths
        return Span(*(offset + growths[bisect_left(places, offset)] for offset in span))

    @cached_property
    def _growths(self) -> tuple[list[int], list[int]]:
        """Where `text` has each placeholder, and how much longer the original is before it. One more is for the end."""
        growths = list(accumulate((span.length - 1 for span in self.hidden), initial=0))
        return [span.start - growth for span, growth in zip(self.hidden, growths, strict=False)], growths


def _trimmed(text: str, span: Span) -> Span:
    stretch = span.of(text)
    return Span(span.end - len(stretch.lstrip()), span.start + len(stretch.rstrip()))
