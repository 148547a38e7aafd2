"""What the parser reads of each word, in training as in use. Row 0 stands for the root."""

import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from redraft.core.arrays import Floats
from redraft.core.words import Word, fold
from redraft.models.encoder.model import Encoded

SPELLING_BUCKETS = 2**15
# Links that are longer than this all have the same bias.
LONGEST_LINK = 24

_CLUES = 7


class ParserInputs(NamedTuple):
    """The mean state of a word's pieces and that of its last, [words, width]; its spelling's buckets, [words, 7]."""

    means: Floats
    lasts: Floats
    spellings: NDArray[np.int64]


def parser_inputs(encoded: Encoded, words: Sequence[Word], language: str) -> ParserInputs:
    spans = [word.span for word in words]
    last_pieces = ((encoded.overlaps(spans) > 0) * np.arange(len(encoded.states))).max(axis=1)
    texts = ["", *(word.text for word in words), ""]
    spellings = [_spelling(language, *texts[index : index + 3]) for index in range(len(words))]
    return ParserInputs(
        np.vstack([encoded.states[:1], encoded.vectors(spans)]),
        encoded.states[[0, *last_pieces]],
        np.array([(0,) * _CLUES, *spellings], np.int64),
    )


def link_lengths(count: int) -> NDArray[np.int64]:
    """Which bias holds for a link from each row to each other. Links to the root have the last."""
    rows = np.arange(count)
    lengths: NDArray[np.int64] = np.clip(rows - rows[:, None], -LONGEST_LINK, LONGEST_LINK) + LONGEST_LINK
    lengths[:, 0] = 2 * LONGEST_LINK + 1
    return lengths


def _spelling(language: str, before: str, word: str, after: str) -> tuple[int, ...]:
    if len(word) > 1 or unicodedata.east_asian_width(word) != "W":
        return _of_word(language, word)
    # A character of Japanese or Chinese has no ending, but its neighbours tell where its word starts.
    scripts = "".join(unicodedata.name(text[0], "?")[0] for text in (before, word, after) if text)
    return _buckets(language, word, scripts, f"<{before}", f">{after}", before + word, f"{word}{after} ", "")


@lru_cache(maxsize=50_000)
def _of_word(language: str, word: str) -> tuple[int, ...]:
    lower = fold(word)
    shape = f"{word[0].isupper()} {word.isupper()} {word[0].isdigit()} {'-' in lower}"
    return _buckets(language, lower, shape, *(f"-{lower[-length:]}" for length in range(1, 6)))


def _buckets(language: str, *clues: str) -> tuple[int, ...]:
    return tuple(crc32(f"{language} {clue}".encode(errors="replace")) % SPELLING_BUCKETS for clue in clues)
