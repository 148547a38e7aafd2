"""An edit as changes of whole words, each with the term that called for it."""

from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

import regex

from redraft.core.spans import Change, Span, right_to_left
from redraft.editing.differences import unequal
from redraft.formats.splicing import STAND_IN

# Where a script has no spaces, a change is told by characters. A word in katakana stays whole.
_LETTER = r"[\w--[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]]"
_TOKEN = regex.compile(rf"[\p{{Katakana}}ー]+|{_LETTER}+(?:-{_LETTER}+)*|\s+|.", regex.DOTALL | regex.V1)


class Step(NamedTuple):
    """The whole text after one repair, and the source of the term that it put in, if it was for a term."""

    text: str
    term: str | None = None


class WordChange(NamedTuple):
    """`span` is in the draft."""

    span: Span
    text: str
    term: str | None


def word_changes(draft: str, steps: Sequence[Step]) -> list[WordChange]:
    """The differences between the draft and the last step. Neighbours for one term are one change."""
    touched: list[tuple[Span, str | None]] = []
    text = draft
    for step in steps:
        for change in right_to_left(_differences(text, step.text)):
            touched = [(change.follow(span), term) for span, term in touched]
            touched.append((Span(0, len(change.text)).shifted(change.span.start), step.term))
        text = step.text

    changes: list[WordChange] = []
    growth = 0
    for span, new in _differences(draft, text):
        start, end = Span(0, len(new)).shifted(span.start + growth)
        growth += len(new) - span.length
        _, term = max(touched, key=lambda item: min(item[0].end, end) - max(item[0].start, start))
        last = changes[-1] if changes else None
        if last and last.term == term and (gap := draft[last.span.end : span.start]).isspace():
            changes[-1] = WordChange(Span(last.span.start, span.end), last.text + gap + new, term)
        else:
            changes.append(WordChange(span, new, term))
    return changes


def _differences(old: str, new: str) -> Iterator[Change]:
    """In order. A file's tags stay as they are, so each stretch between them is compared by itself."""
    offset = 0
    for old_run, new_run in zip(STAND_IN.split(old), STAND_IN.split(new), strict=True):
        before, after = _TOKEN.findall(old_run), _TOKEN.findall(new_run)
        starts = list(accumulate(map(len, before), initial=offset))
        for taken, brought in unequal(before, after):
            yield Change(Span(starts[taken.start], starts[taken.stop]), "".join(after[brought.start : brought.stop]))
        offset += len(old_run) + 1
