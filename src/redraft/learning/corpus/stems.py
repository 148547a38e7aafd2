"""Phrases as their stems, by which terms are mined and dictionaries induced."""

from collections import defaultdict
from collections.abc import Container
from functools import lru_cache

from redraft.core.spans import Span
from redraft.core.words import folded_tokens, token_key
from redraft.languages.language import Language
from redraft.learning.corpus.stop_words import STOP_WORDS

Stems = tuple[str, ...]

_LONGEST_TERM = 3


class Stemming:
    """One language's phrases as their Snowball stems."""

    def __init__(self, language: Language) -> None:
        self._stem = lru_cache(maxsize=200_000)(language.morphology.stem)
        self._stop_words = STOP_WORDS.get(language.code, frozenset())

    def of(self, phrase: str) -> Stems:
        return tuple(map(self._stem, token_key(phrase)))

    def is_stop_word(self, phrase: str) -> bool:
        return self._stop_words.issuperset(token_key(phrase))

    def single_phrases(self, text: str, wanted: Container[Stems] | None = None) -> dict[Stems, Span]:
        """The phrases of whole words that the text has just once, or the `wanted` among them."""
        words, spans = folded_tokens(text)
        stems = tuple(map(self._stem, words))
        places: defaultdict[Stems, list[Span]] = defaultdict(list)
        for first in range(len(words)):
            for stop in range(first + 1, min(first + _LONGEST_TERM, len(words)) + 1):
                if wanted is None or stems[first:stop] in wanted:
                    places[stems[first:stop]].append(Span(spans[first][0], spans[stop - 1][1]))
        return {key: span for key, (span, *others) in places.items() if not others and _stands_alone(text, span)}


def _stands_alone(text: str, span: Span) -> bool:
    return not {"-", "'", "’"} & {text[span.start - 1 : span.start], text[span.end : span.end + 1]}
