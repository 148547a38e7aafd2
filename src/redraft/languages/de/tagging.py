"""A German sentence with its parts of speech (STTS tags, from HanTa)."""

import re
from bisect import bisect_right
from collections.abc import Iterable
from functools import cache, cached_property, lru_cache
from typing import Any

from redraft.core.spans import Change, Span
from redraft.core.stand_ins import BLOCK_BREAK, PLACEHOLDER
from redraft.core.words import Word, cased_like, fold, occurrences, tokenize
from redraft.languages.de import nouns
from redraft.languages.de.declension import ADJECTIVE_ENDINGS, DETERMINERS

QUOTES = frozenset("\"'„“”‚‘’«»‹›*[]")
SENTENCE_ENDS = frozenset([".", "!", "?", ";", ":", BLOCK_BREAK, ""])
COORDINATORS = frozenset("und oder sowie bzw aber sondern".split())

_WORD = re.compile(rf"(?:{PLACEHOLDER}-)?\w+(?:(?:[-‐‑]|(?<=\d)[.,](?=\d))\w+)*|{BLOCK_BREAK}|\S")
# HanTa's time grows with the square of a word's length; the end of a word decides its class.
_LONGEST_WORD = 30


@cache
def _tagger() -> Any:
    from HanTa import HanoverTagger

    # HanTa unpickles a file of this name from the working directory if there is one, so the path is spelled out.
    tagger = HanoverTagger.HanoverTagger(HanoverTagger.__file__.removesuffix("HanoverTagger.py") + "morphmodel_ger.pgz")
    # Most of its time goes into words that it has not seen in training, and it would analyse them each time.
    tagger.analyze_forward = lru_cache(maxsize=5_000)(tagger.analyze_forward)
    return tagger


@lru_cache(maxsize=50_000)
def word_tag(word: str, case_sensitive: bool = True) -> str:
    """The likeliest tag of a word out of context."""
    tags = _tagger().tag_word(word[-_LONGEST_WORD:], casesensitive=case_sensitive)
    return str(tags[0][0]) if tags else "XY"


def has_seen(word: str) -> bool:
    """Whether the tagger has learnt the lower-case word, or its stem as a verb or adjective."""
    tagger = _tagger()
    stems = {word.removesuffix(ending) for ending in ("e", "em", "en", "er", "es", "et", "n", "t")}
    is_learnt = any(stem in tagger.LP_m_t[tagger.tag2int[tag]] for tag in ("VV", "ADJ") for stem in stems)
    # The shortest words that it has seen are mostly from foreign names.
    return len(word) > 2 and (is_learnt or word in tagger.cache)


def is_common_adjective(word: str) -> bool:
    """Whether the tagger has often seen the word with an ending, and does not merely guess that it takes one."""
    return any(word + ending in _tagger().cache and word_tag(word + ending) == "ADJ(A)" for ending in ("e", "en"))


@lru_cache(maxsize=20_000)
def lemma_as(word: str, tag: str) -> str:
    return str(_tagger().analyze(word, pos=tag)[0]).lower() if len(word) <= _LONGEST_WORD else word


class Sentence:
    """Words by index. Indices outside the text give empty strings, so that scans need no bounds checks."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.folded = fold(text)

    @cached_property
    def words(self) -> list[Word]:
        return tokenize(self.text, _WORD)

    def __len__(self) -> int:
        return len(self.words)

    def word(self, index: int) -> str:
        return self.words[index].text if 0 <= index < len(self.words) else ""

    def lower(self, index: int) -> str:
        return fold(self.word(index))

    def tag(self, index: int) -> str:
        return self._tags[index] if 0 <= index < len(self.words) else ""

    @cached_property
    def _tags(self) -> list[str]:
        words = [self._for_tagger(index) for index in range(len(self))]
        return list(_tagger().tag_sent(words, taglevel=0)) if words else []

    def _for_tagger(self, index: int) -> str:
        word = self.word(index)
        if self._is_capitalised_adjective(index):
            return word.lower()[-_LONGEST_WORD:]
        # A long capitalised word inside a sentence is a noun, and analysing it is what takes the tagger's time.
        if len(word) > 9 and word.rpartition("-")[2].istitle() and not self.opens(index):
            return "Haus"
        return "X" if word == PLACEHOLDER else cased_like(word, word[-_LONGEST_WORD:])

    def _is_capitalised_adjective(self, index: int) -> bool:
        """Labels and careless drafts capitalise the adjective before a noun."""
        word = self.lower(index)
        if not (self.word(index).istitle() and self.word(index + 1).istitle() and word.endswith(ADJECTIVE_ENDINGS)):
            return False
        is_noun = any(nouns.listed(word[cut:]) for cut in range(max(len(word) - 5, 1)))
        return not is_noun and word not in DETERMINERS and word_tag(word) == "ADJ(A)"

    def places(self, surfaces: Iterable[str]) -> list[Span]:
        """Where the text has any of these lower-case spellings. Most are absent, which is quick to see."""
        return [span for surface in surfaces if surface in self.folded for span in occurrences(surface, self.folded)]

    def index_at(self, offset: int) -> int:
        return bisect_right(self.words, offset, key=lambda word: word.span.start) - 1

    def indices(self, span: Span) -> range:
        return range(self.index_at(span.start), self.index_at(span.end - 1) + 1)

    def opens(self, index: int) -> bool:
        """Whether a word here would be capitalised whatever its class."""
        before = self.word(index - 1)
        return before in SENTENCE_ENDS or (before != "," and not before[-1].isalpha())

    def is_noun(self, index: int) -> bool:
        word = self.word(index)
        if word.isalpha() and self.word(index - 1) == "-" and self.lower(index - 2) in (",", *COORDINATORS):
            return True
        if not word.rpartition("-")[2][:1].isupper() and not (word[:1].islower() and not word.islower()):
            return False
        if (
            self.lower(index) in ("sie", "ihnen")
            or self.tag(index) in ("PPOSAT", "ART")
            or self._is_capitalised_adjective(index)
        ):
            return False
        if self.word(index + 1) == "Sie" and self.opens(index):
            return False
        # An infinitive before another verb or a genitive is a noun: "Senden fehlgeschlagen".
        if word.endswith("n") and (
            self.tag(index + 1).startswith(("V", "ADJ(D)")) or self.word(index + 1) in ("des", "eines")
        ):
            return self.tag(index).startswith(("N", "V")) or not self.opens(index)
        return not self.opens(index) or self.tag(index).startswith(("N", "FM", "XY", "TRUNC"))

    def is_finite(self, index: int) -> bool:
        return self.tag(index).endswith(("(FIN)", "(IMP)")) and (self.word(index).islower() or self.opens(index))

    def rewrite(self, index: int, text: str) -> Change:
        """Replace a word, keeping its initial capital."""
        return Change(self.words[index].span, cased_like(self.word(index), text))

    def remove(self, index: int) -> Change:
        """Delete a word with one of the spaces beside it, the one before if there is one."""
        start, end = self.words[index].span
        if self.text[start - 1 : start] == " ":
            return Change(Span(start - 1, end), "")
        return Change(Span(start, end + (self.text[end : end + 1] == " ")), "")


@lru_cache(maxsize=64)
def sentence_of(text: str) -> Sentence:
    return Sentence(text)
