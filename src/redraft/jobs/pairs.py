"""The language pairs of a file's segments: noticing a wrong assumption, and working on one pair at a time."""

import logging
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import TypeVar

from redraft.core.language_tags import Languages, language_name
from redraft.formats.bilingual.units import Unit
from redraft.formats.language_choice import Wanted
from redraft.jobs.journal import batched
from redraft.languages.identifying import other_language, translated_words
from redraft.markup import icu
from redraft.markup.masking import plain_text

R = TypeVar("R")

_SAMPLED_SEGMENTS = 100
# So many segments of a mixed file are in memory at once.
_WINDOW = 16_384

_log = logging.getLogger(__name__)


def noticed_pair(name: str, units: Iterable[Unit], assumed: Languages, wanted: Wanted) -> Languages:
    """The pair of a file that does not name its target language: the assumed one, unless the text is plainly not."""
    translated = (unit for unit in units if not unit.languages and unit.draft.strip() and unit.draft != unit.source)
    texts = [(_prose(unit.source), _prose(unit.draft)) for unit in islice(translated, _SAMPLED_SEGMENTS)]
    if not (target := other_language(translated_words(texts), assumed.codes.target)):
        return assumed
    sources = translated_words((draft, source) for source, draft in texts)
    pair = Languages(wanted.source or other_language(sources, assumed.codes.source) or assumed.source, target)
    if pair.codes.source == target:  # left untranslated, or full of loanwords
        return assumed
    found = f"names no language, and is {language_name(target)} by its text"
    _log.warning("%s: %s; it is read as %s unless --source-lang and --target-lang name others", name, found, pair)
    return pair


def _prose(text: str) -> str:
    return plain_text(text, next(iter(icu.branches(text).values())))[0]


def pair_by_pair(
    units: Iterable[Unit], usual: Languages, work: Callable[[Languages, list[Unit]], Iterable[R]]
) -> Iterator[R]:
    """A result for each segment, in order. `usual` is the pair of those that name none."""
    for window in batched(units, _WINDOW):
        groups: dict[Languages, list[Unit]] = {}
        for unit in window:
            groups.setdefault(unit.languages or usual, []).append(unit)
        results = {pair: iter(list(work(pair, group))) for pair, group in groups.items()}
        yield from (next(results[unit.languages or usual]) for unit in window)
