"""Lemmas and stems, for any language that simplemma or Snowball covers."""

import re
from functools import lru_cache

import simplemma
import Stemmer
from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

_LEMMATISER_CODES = {"no": "nb", "hr": "hbs", "sr": "hbs", "bs": "hbs"}
_STEMMER_CODES = {"nb": "no", "nn": "no", "hr": "sr", "bs": "sr"}
_LONGEST_WORD = 50
# Conjunctions, prepositions and the article, which stack before a word in this order.
_PREFIXES = {"he": re.compile("ו?(?:ש|כש|לכש|מש)?[בכלמ]?ה?"), "ar": re.compile("[وف]?(?:[بك]?(?:ال)?|ل|لل|س)")}
_SHORTEST_AFTER_PREFIXES = 2


class Morphology:
    """Words go in and come out in lower case. Where the language is not covered, each is its own lemma and stem."""

    def __init__(self, code: str) -> None:
        dictionary = _LEMMATISER_CODES.get(code, code)
        self._dictionary = dictionary if dictionary in SUPPORTED_LANGUAGES else None
        try:
            self._stemmer = Stemmer.Stemmer(_STEMMER_CODES.get(code, code))
        except (KeyError, UnicodeError):
            self._stemmer = None
        self._code, self._prefixes = code, _PREFIXES.get(code)
        self.has_dictionary = bool(self._dictionary)
        self.is_covered = bool(self._dictionary or self._stemmer)
        self.lemma = lru_cache(maxsize=200_000)(self._lemma)
        self.lemmas = lru_cache(maxsize=200_000)(self._lemmas)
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

    def _lemmas(self, word: str) -> frozenset[str]:
        """The dictionary forms that a word of a text may have, and the word itself."""
        bare = self._without_prefixes(word)
        if self._code == "he":
            # A feminine noun changes its last letter before an attribute.
            bare += [form[:-1] + "ה" for form in bare if form.endswith("ת") and len(form) > 3 and form[-2] != "ו"]
        return frozenset([*bare, *map(self.lemma, bare)])

    def headword_lemmas(self, headword: str) -> frozenset[str]:
        """A glossary's word is most often a dictionary form, but it may be a plural, or agree with its noun."""
        return frozenset([headword, self.lemma(headword)])

    def stems(self, word: str) -> frozenset[str]:
        return frozenset(map(self.stem, self._without_prefixes(word)))

    def is_form(self, word: str, headword: str) -> bool:
        """Related words share a stem, so stems count only where the dictionary lacks one of the two."""
        if not self.lemmas(word).isdisjoint(self.headword_lemmas(headword)):
            return True
        return self.stem(headword) in self.stems(word) and not (self.knows(word) and self.knows(headword))

    def _without_prefixes(self, word: str) -> list[str]:
        if not self._prefixes:
            return [word]
        cuts = range(1, len(word) - _SHORTEST_AFTER_PREFIXES + 1)
        return [word, *(word[cut:] for cut in cuts if self._prefixes.fullmatch(word, 0, cut))]
