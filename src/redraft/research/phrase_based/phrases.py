"""The phrase table: what post-editors made of each stretch of a draft, and how often."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from rapidfuzz.distance import LCSseq

from redraft.learning.statistical.tokens import Tokens

# What was seen once is mostly an accident of its sentence.
_LEAST_COUNT, _MOST_TARGETS = 2, 8


class PostEdit(NamedTuple):
    """`keys` stand for the draft's words in the table: the words themselves, or with their context."""

    keys: Tokens
    draft: Tokens
    reference: Tokens


class Phrase(NamedTuple):
    """`direct` is the log probability of the target given the source, and `inverse` the other way round."""

    target: Tokens
    direct: float
    inverse: float
    frequency: int


class PhraseTable:
    def __init__(self, phrases: dict[Tokens, list[Phrase]]) -> None:
        self.phrases, self.longest = phrases, max(map(len, phrases), default=1)

    @classmethod
    def learnt(cls, edits: Sequence[PostEdit], longest: int) -> "PhraseTable":
        sources = _frequent([edit.keys for edit in edits], longest)
        targets = _frequent([edit.reference for edit in edits], longest)
        pairs = Counter(
            pair for edit in edits for pair in phrase_pairs(edit, longest) if pair[0] in sources and pair[1] in targets
        )
        phrases = defaultdict[Tokens, list[Phrase]](list)
        for (source, target), count in pairs.most_common():
            if count >= _LEAST_COUNT and len(phrases[source]) < _MOST_TARGETS:
                direct, inverse = math.log(count / sources[source]), math.log(count / targets[target])
                phrases[source].append(Phrase(target, direct, inverse, count))
        return cls(dict(phrases))

    @classmethod
    def from_lines(cls, lines: Iterable[str]) -> "PhraseTable":
        phrases = defaultdict[Tokens, list[Phrase]](list)
        for source, target, direct, inverse, count in (line.split("\t") for line in lines):
            phrases[tuple(source.split())].append(
                Phrase(tuple(target.split()), float(direct), float(inverse), max(int(count), 1))
            )
        return cls(dict(phrases))

    def lines(self) -> Iterator[str]:
        for source, phrases in self.phrases.items():
            for target, direct, inverse, count in phrases:
                yield f"{' '.join(source)}\t{' '.join(target)}\t{direct:.4f}\t{inverse:.4f}\t{count}"


def phrase_pairs(edit: PostEdit, longest: int) -> Iterator[tuple[Tokens, Tokens]]:
    """All that are consistent with the alignment by edit distance, which in one language beats a learnt one."""
    cuts, done = {(0, 0)}, (0, 0)
    for start, target_start, size in LCSseq.opcodes(edit.draft, edit.reference).as_matching_blocks():
        # As many new words as old ones replace them one by one.
        replaced = start - done[0] if start - done[0] == target_start - done[1] else 0
        cuts |= {(start + offset, target_start + offset) for offset in range(-replaced, size + 1)}
        done = start + size, target_start + size
    ordered = sorted(cuts)
    for index, (start, target_start) in enumerate(ordered):
        for stop, target_stop in ordered[index + 1 : index + 2 * longest + 2]:
            if 0 < stop - start <= longest and 0 < target_stop - target_start <= longest:
                yield edit.keys[start:stop], edit.reference[target_start:target_stop]


def _frequent(sentences: Sequence[Tokens], longest: int) -> dict[Tokens, int]:
    """The counts of the n-grams that recur. Only one whose start recurs can."""
    frequent: dict[Tokens, int] = {(): 0}
    for length in range(1, longest + 1):
        grams = (words[at : at + length] for words in sentences for at in range(len(words) - length + 1))
        counts = Counter(gram for gram in grams if gram[:-1] in frequent)
        frequent |= {gram: count for gram, count in counts.items() if count >= _LEAST_COUNT}
    return frequent
