"""Selecting in-domain text by cross-entropy difference (Moore and Lewis 2010)."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import compress

import numpy as np

from redraft.jobs.journal import Journal
from redraft.learning.corpus.splitting import digest, sample
from redraft.learning.statistical.language_model import UNKNOWN, LanguageModel
from redraft.learning.statistical.tokens import Tokens, split

_ORDER, _MOST_LINES, _BATCH = 3, 100_000, 5000


class DomainScorer:
    """Both models know only the words that recur in the domain, and learn from equally many lines."""

    def __init__(self, in_domain: Sequence[str], general: Sequence[str]) -> None:
        counts = Counter(word for text in in_domain for word in split(text.lower()))
        self._known = {word for word, count in counts.items() if count > 1}
        self._inside, self._outside = (
            LanguageModel.learnt(map(self._words, texts), _ORDER) for texts in (in_domain, general)
        )

    def __call__(self, texts: Sequence[str]) -> list[float]:
        """The lower, the nearer to the domain."""
        sentences = map(self._words, texts)
        return [self._inside.cross_entropy(one) - self._outside.cross_entropy(one) for one in sentences]

    def _words(self, text: str) -> Tokens:
        return tuple(word if word in self._known else UNKNOWN for word in split(text.lower()))


def selected(
    read: Callable[[], Iterable[str]], in_domain: Iterable[str], keep: int, seed: int, journal: Journal
) -> Iterator[str]:
    """The `keep` best texts, in their order. It reads them three times, and holds a number for each."""
    inside = sample(in_domain, _MOST_LINES, seed)
    outside = sample(read(), len(inside), seed)
    scored = journal.mapped(f"domain {digest(inside, outside)}", read(), DomainScorer(inside, outside), _BATCH)
    scores = np.fromiter((score for _, score in scored), np.float32)
    is_kept = np.zeros(len(scores), bool)
    is_kept[scores.argsort(kind="stable")[:keep]] = True
    return compress(read(), is_kept)
