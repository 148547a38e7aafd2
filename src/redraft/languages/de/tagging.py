"""What the tagger (HanTa) knows about German words. Its tags are those of STTS."""

from functools import lru_cache
from typing import Any

from redraft.core.once import once
from redraft.core.words import cased_like

# HanTa's time grows with the square of a word's length; the end of a word decides its class.
_LONGEST_WORD = 30


@once
def _tagger() -> Any:
    from HanTa import HanoverTagger

    # HanTa unpickles a file of this name from the working directory if there is one, so the path is spelled out.
    tagger = HanoverTagger.HanoverTagger(HanoverTagger.__file__.removesuffix("HanoverTagger.py") + "morphmodel_ger.pgz")
    # Most of its time goes into words that it has not seen in training, and it would analyse them each time.
    tagger.analyze_forward = lru_cache(maxsize=5_000)(tagger.analyze_forward)
    return tagger


def tags_in_context(words: tuple[str, ...]) -> list[str]:
    shortened = [cased_like(word, word[-_LONGEST_WORD:]) for word in words]
    return list(_tagger().tag_sent(shortened, taglevel=0)) if words else []


@lru_cache(maxsize=50_000)
def word_tag(word: str, case_sensitive: bool = True) -> str:
    """The likeliest tag of a word out of context."""
    tags = _tagger().tag_word(word[-_LONGEST_WORD:], casesensitive=case_sensitive)
    return str(tags[0][0]) if tags else "XY"


def rarity(stem: str, *tags: str) -> float | None:
    """In nats, if the tagger has learnt the stem as one of these classes of morphemes."""
    tables = [_tagger().LP_m_t[_tagger().tag2int[tag]] for tag in tags]
    return min((-float(table[stem]) for table in tables if stem in table), default=None)


def is_stem_of(stem: str, *tags: str) -> bool:
    return rarity(stem, *tags) is not None


def has_seen(word: str) -> bool:
    """Whether the tagger has learnt the lower-case word, or its stem as a verb or adjective."""
    stems = {word.removesuffix(ending) for ending in ("e", "em", "en", "er", "es", "et", "n", "t")}
    is_learnt = any(is_stem_of(stem, "VV", "ADJ") for stem in stems)
    # The shortest words that it has seen are mostly from foreign names.
    return len(word) > 2 and (is_learnt or word in _tagger().cache)


def is_common_adjective(word: str) -> bool:
    """Whether the tagger has often seen the word with an ending, and does not merely guess that it takes one."""
    return any(word + ending in _tagger().cache and word_tag(word + ending) == "ADJ(A)" for ending in ("e", "en"))


@lru_cache(maxsize=20_000)
def lemma_as(word: str, tag: str) -> str:
    return str(_tagger().analyze(word, pos=tag)[0]).lower() if len(word) <= _LONGEST_WORD else word
