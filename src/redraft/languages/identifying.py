"""Telling whether some words are in the language that is expected of them.

Its dictionary is asked first, so that the usual case never loads the classifier, which takes most of a second.
"""

import re
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Any

import simplemma
from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

from redraft.core.entries import Entry
from redraft.core.language_tags import Languages, language_code
from redraft.core.once import once
from redraft.languages.lookup import WITH_FOLDER, language_for

_WORD = re.compile(r"[^\W\d_]{2,}")
_SAMPLE = 400
# Shares of words that a dictionary has.
_NEARLY_ALL, _MOST, _CLEAR_LEAD = 0.75, 0.5, 0.3
# How many times likelier than the expected language another must be: if its dictionary agrees, and without that.
_LIKELIER, _FAR_LIKELIER = 10, 1000
# A few words fit several related languages, of which redraft's own are by far the most common.
_OWN_LANGUAGE_ODDS = 10
_RIVALS = 3


def translated_words(pairs: Iterable[tuple[str, str]]) -> list[str]:
    """A sample of the words in translations. What is copied from a source says nothing about their language."""

    def new_words(source: str, translation: str) -> list[str]:
        copied = set(_WORD.findall(source.lower()))
        return [word for word in _WORD.findall(translation[:2000]) if word.lower() not in copied]

    return list(islice((word for pair in pairs for word in new_words(*pair)), _SAMPLE))


def other_language(words: Sequence[str], expected: str) -> str | None:
    """The code of the language that the words are in, if that is plainly not the expected one."""
    if (known := _known_share(words, expected)) >= _NEARLY_ALL:
        return None
    chances = _chances(words)
    if expected not in chances:
        return None
    ranked = sorted(chances, key=chances.__getitem__, reverse=True)
    is_far_likelier = chances[ranked[0]] > _FAR_LIKELIER * chances[expected]
    if is_far_likelier and chances[ranked[0]] > _LIKELIER * chances[ranked[1]]:
        return ranked[0]
    for rival in ranked[:_RIVALS]:
        is_likelier = chances[rival] > _LIKELIER * chances[expected]
        if is_likelier and _known_share(words, rival) >= max(_MOST, known + _CLEAR_LEAD):
            return rival
    return ranked[0] if is_far_likelier else None


def may_be_terms_of(entries: Sequence[Entry], pair: Languages, is_expected: bool) -> bool:
    """Whether the targets can pass for words of the target language. Unless it `is_expected`, they must show it."""
    source, target = pair.codes
    words = translated_words((entry.source, entry.target) for entry in entries)
    known = _known_share(words, target)
    # "Batterie" is a French word too.
    if target != "de" and _has_german_capitals(entries) and _known_share(words, "de") >= max(known, _MOST):
        return False
    if known >= _NEARLY_ALL:
        return True
    # Every language borrows the source's words.
    words = [word for word in words if _knows(target, word) or not _knows(source, word)]
    if (known := _known_share(words, target)) >= _NEARLY_ALL:
        return True
    if target != "de" and _known_share(words, "de") >= max(_MOST, known + _CLEAR_LEAD):
        return False
    if other_language(words, target) not in (None, source):
        return False
    if is_expected or known >= _MOST:
        return True
    chances = _chances(words)
    likeliest = max(chances, key=chances.__getitem__)
    if likeliest not in (source, target) and _known_share(words, likeliest) >= max(_MOST, known + _CLEAR_LEAD):
        return False
    return chances.get(target, 0) * _RIVALS >= chances[likeliest]


def _has_german_capitals(entries: Sequence[Entry]) -> bool:
    return sum(entry.source.islower() and entry.target.istitle() for entry in entries) >= _MOST * len(entries)


def _knows(code: str, word: str) -> bool:
    if code in WITH_FOLDER:
        return language_for(code).knows(word.lower())
    # The language may only be a candidate, and its whole dictionary could take hundreds of megabytes.
    return code in SUPPORTED_LANGUAGES and simplemma.is_known(word.lower(), code, low_memory=True)


def _known_share(words: Sequence[str], code: str) -> float:
    return sum(_knows(code, word) for word in words) / len(words) if words else 1.0


def _chances(words: Sequence[str]) -> dict[str, float]:
    """Longer labels than two letters are of dialects and small languages, which would split the vote."""
    ranked = ((language_code(label), chance) for label, chance in _classifier().rank(" ".join(words)) if len(label) < 3)
    return {code: chance * (_OWN_LANGUAGE_ODDS if code in WITH_FOLDER else 1) for code, chance in ranked}


@once
def _classifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
