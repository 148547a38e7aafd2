"""Lemmas and stems, for any language that simplemma or Snowball covers."""

from functools import lru_cache

import simplemma
import Stemmer
from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

_LEMMATISER_CODES = {"no": "nb", "hr": "hbs", "sr": "hbs", "bs": "hbs"}
_STEMMER_CODES = {"nb": "no", "nn": "no", "hr": "sr", "bs": "sr"}
_LONGEST_WORD = 50


class Morphology:
    """Words go in and come out in lower case. Where the language is not covered, each is its own lemma and stem."""

    def __init__(self, code: str) -> None:
        dictionary = _LEMMATISER_CODES.get(code, code)
        self._dictionary = dictionary if dictionary in SUPPORTED_LANGUAGES else None
        try:
            self._stemmer = Stemmer.Stemmer(_STEMMER_CODES.get(code, code))
        except (KeyError, UnicodeError):
            self._stemmer = None
        self.has_dictionary = bool(self._dictionary)
        self.is_covered = bool(self._dictionary or self._stemmer)
        self.lemma = lru_cache(maxsize=200_000)(self._lemma)
        self.roots = lru_cache(maxsize=200_000)(self._roots)

    def _lemma(self, word: str) -> str:
        if not self._dictionary or len(word) > _LONGEST_WORD or not word[0].isalpha():
            return word
        return simplemma.lemmatize(word, lang=self._dictionary).lower()

    def stem(self, word: str) -> str:
        return str(self._stemmer.stemWord(word)) if self._stemmer and word[0].isalpha() else word

    def _roots(self, word: str) -> frozenset[str]:
        """Two forms of one word share at least one of these. So may two related words."""
        return frozenset([self.stem(word), self.stem(self.lemma(word))])

    def knows(self, word: str) -> bool:
        return self._dictionary is not None and simplemma.is_known(word, self._dictionary)

    def are_distinct(self, one: str, other: str) -> bool:
        """Whether the dictionary has them as two words, as it has "Druck" and "Drucker"."""
        if not self._dictionary or {one, self.lemma(one)} & {other, self.lemma(other)}:
            return False
        return self.knows(one) and self.knows(other)
