"""What the dictionary and its spelling say about a Chinese term."""

import re
from functools import lru_cache
from typing import NamedTuple

from redraft.core.entries import PartOfSpeech
from redraft.core.spans import Span
from redraft.languages.unspaced.lattice import ClearnessTest
from redraft.languages.unspaced.scripts import is_ideographic, narrowed, spelling_pattern
from redraft.languages.zh.lexicon import LISTS, MODIFIER, NOUN, UNKNOWN, WORDS, simplified
from redraft.languages.zh.segmenting import lattice_of, words_of

_MEASURE_BY_ENDING = {pair[:-1]: pair[-1] for pair in LISTS["measure by ending"]}
_NOUN_SUFFIXES = tuple("器者员商师家机品符夹率费书")
_BRACKETED_PARTICLE = re.compile("[(（]([的地])[)）]$")
_WORD_COST = 11.0


class Term(NamedTuple):
    """`word` lacks the `particle` 的 or 地 by which a glossary marks an adjective or an adverb."""

    word: str
    particle: str
    kinds: frozenset[str]
    measures: tuple[str, ...]

    @property
    def is_only_noun(self) -> bool:
        """The dictionary lacks many a verb's sense, so the word must look like a noun too."""
        return self.kinds == {NOUN} and (bool(self.measures) or simplified(self.word).endswith(_NOUN_SUFFIXES))

    def find(self, text: str, is_clear_in: ClearnessTest | None = None) -> list[Span]:
        """In simplified or traditional characters."""
        matches = spelling_pattern(simplified(self.word)).finditer(narrowed(simplified(text)))
        spans = (Span(*match.span()) for match in matches)
        return [span for span in spans if lattice_of(text).has_word(span, _WORD_COST, is_clear_in)]


@lru_cache(maxsize=50_000)
def term_of(spelling: str, pos: PartOfSpeech | None = None) -> Term:
    word = _BRACKETED_PARTICLE.sub(r"\1", spelling.strip())
    plain = simplified(word)
    if pos is not PartOfSpeech.NOUN and _ends_in_particle(plain, pos):
        return Term(word[:-1], word[-1], frozenset([MODIFIER]), ())
    head = words_of(plain)[-1].span.of(plain)
    known = WORDS.get(plain) or WORDS.get(head, UNKNOWN)
    kinds = known.kinds
    if not kinds and plain.endswith(_NOUN_SUFFIXES):
        kinds = frozenset([NOUN])
    elif plain not in WORDS and is_ideographic(plain):
        # Its first part may be a verb, and the rest an object.
        kinds |= WORDS.get(words_of(plain)[0].span.of(plain), UNKNOWN).kinds
    by_ending = tuple(measure for ending, measure in _MEASURE_BY_ENDING.items() if plain.endswith(ending))
    has_own_measure = set(known.measures) - {"个"}
    return Term(word, "", kinds, known.measures if has_own_measure else (*by_ending, *known.measures))


def _ends_in_particle(word: str, pos: PartOfSpeech | None) -> bool:
    """目的 and 所在地 do not."""
    if len(word) < 2 or words_of(word)[-1].span.length > 1:
        return False
    is_adverb = pos is not None or MODIFIER in WORDS.get(word[:-1], UNKNOWN).kinds
    return word[-1] == "的" or (word[-1] == "地" and is_adverb)
