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


def noticed_pair(name: str, units: Iterable[Unit], assumed: Languages, named: Wanted) -> Languages:
    """The assumed pair, but for a language that is not `named` and that the text is plainly not in."""
    source, target = assumed.codes
    if named.target and (named.source or source != target):
        return assumed
    translated = (unit for unit in units if not unit.languages and unit.draft.strip() and unit.draft != unit.source)
    texts = [(_prose(unit.source), _prose(unit.draft)) for unit in islice(translated, _SAMPLED_SEGMENTS)]
    pair = assumed
    if not named.target and (noticed := other_language(translated_words(texts), target)):
        pair = pair._replace(target=noticed)
    # Sources are looked at only if the assumption has proved wrong, or would make both languages the same.
    if not named.source and (pair != assumed or source == target):
        words = translated_words((draft, original) for original, draft in texts)
        pair = pair._replace(source=other_language(words, source) or pair.source)
    # Drafts in the source's language are untranslated, or full of loanwords.
    if pair == assumed or pair.codes.source == pair.codes.target:
        return assumed
    found = " to ".join(map(language_name, pair.codes))
    advice = "--source-lang and --target-lang name others"
    _log.warning("%s: does not name its languages, and is read as %s by its text; %s", name, found, advice)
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
