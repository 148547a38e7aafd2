"""What a model's output changes in a draft, word by word."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein, Postfix, Prefix

from redraft.core.spans import Change, Span
from redraft.core.stand_ins import PLACEHOLDER
from redraft.core.words import Word, tokenize


class Difference(NamedTuple):
    """A change to the draft, and the numbers of the words that it takes from the draft and brings from the output."""

    change: Change
    old: range
    new: range


def differences(draft: str, words: Sequence[Word], output: Sequence[str]) -> list[Difference]:
    """`words` are the draft's as the model spells them, so that what its tokenizer normalises is no change."""
    found = []
    for old, new in _word_by_word([word.text for word in words], output) if words else ():
        first, stop, replacement = old.start, old.stop, list(output[new.start : new.stop])
        # An insertion or deletion takes a neighbour along, which settles the spaces.
        if not old or not new:
            if first:
                first, replacement = first - 1, [words[first - 1].span.of(draft), *replacement]
            elif stop < len(words):
                stop, replacement = stop + 1, [*replacement, words[stop].span.of(draft)]
        span = Span(words[first].span.start, words[stop - 1].span.end)
        # Spacing is the draft's own affair.
        if PLACEHOLDER not in span.of(draft) and "".join(span.of(draft).split()) != "".join(replacement):
            found.append(Difference(_trimmed(draft, span, " ".join(replacement)), old, new))
    return [one for one in found if sum(one.change.span.overlaps(other.change.span) for other in found) <= 1]


def unequal(old: Sequence[str], new: Sequence[str]) -> Iterator[tuple[range, range]]:
    """Each stretch in which two lists of words differ: the indices in the old one, and in the new."""
    done_old = done_new = 0
    for block in Levenshtein.opcodes(old, new).as_matching_blocks():
        if (block.a, block.b) != (done_old, done_new):
            yield range(done_old, block.a), range(done_new, block.b)
        done_old, done_new = block.a + block.size, block.b + block.size


def _word_by_word(old: Sequence[str], new: Sequence[str]) -> Iterator[tuple[range, range]]:
    for taken, brought in unequal(old, new):
        if len(taken) == len(brought):
            yield from ((taken[at : at + 1], brought[at : at + 1]) for at in range(len(taken)))
        else:
            yield taken, brought


def _trimmed(draft: str, span: Span, text: str) -> Change:
    """Leave out the tokens that open or close both the old text and the new."""
    old = span.of(draft)
    old_edges, new_edges = (
        {0, len(side), *(edge for word in tokenize(side) for edge in word.span)} for side in (old, text)
    )
    start = max(edge for edge in old_edges & new_edges if edge <= Prefix.similarity(old, text))
    same_end = Postfix.similarity(old[start:], text[start:])
    end = max(n for n in range(same_end + 1) if len(old) - n in old_edges and len(text) - n in new_edges)
    return Change(Span(span.start + start, span.end - end), text[start : len(text) - end])
