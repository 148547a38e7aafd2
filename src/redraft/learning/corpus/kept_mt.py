"""Triplets from reviewed XLIFF files that still hold the MT beside each translation."""

import logging
from collections import Counter
from collections.abc import Container, Iterator, Sequence
from pathlib import Path

from redraft.core.errors import InputError
from redraft.core.language_tags import Languages
from redraft.formats.bilingual.candidates import Candidate, TranslatedUnit, Translation
from redraft.formats.bilingual.documents import open_document
from redraft.formats.bilingual.jsonl import Example
from redraft.formats.bilingual.xliff1 import Xliff1Document
from redraft.formats.bilingual.xliff2 import Xliff2Document
from redraft.formats.language_choice import Wanted
from redraft.formats.options import ReadOptions
from redraft.formats.splicing import STAND_IN
from redraft.learning.corpus.reviews import UNREVIEWED

ONE_TRANSLATION = "has one translation of each segment; name its reviewed version with --reviewed"

_NO_MT, _PROTECTED = "without MT", "locked or untranslatable"
_UNTRANSLATED, _UNTOUCHED = "without a translation", "neither edited nor confirmed"
_LISTED_ORIGINS = 5

_log = logging.getLogger(__name__)


def kept_mt_examples(
    path: Path, files: Sequence[Path], wanted: Wanted, options: ReadOptions, mt_origins: Container[str]
) -> tuple[list[Example], Languages]:
    """`path` is the only one of the `files`, or their folder. Candidates from the `mt_origins` count as MT too."""
    examples: list[Example] = []
    left_out: Counter[str] = Counter()
    other_origins: Counter[str] = Counter()
    for file in files:
        document = open_document(file, wanted, options)
        if not isinstance(document, Xliff1Document | Xliff2Document):
            raise InputError(file, ONE_TRANSLATION)
        wanted = Wanted(*document.languages)
        for unit in document.translated_units():
            machine = [one for one in unit.candidates if one.is_mt or one.origin in mt_origins]
            other_origins.update(one.origin for one in unit.candidates if one not in machine)
            for translation, draft in _with_drafts(unit, machine):
                if cause := _objection(translation, draft):
                    left_out[cause] += 1
                else:
                    examples.append(Example(source=translation.source, draft=draft, reference=translation.target))
    counts = ", ".join(f"{count} {cause}" for cause, count in left_out.most_common())
    if not examples:
        has_mt = left_out.keys() - {_NO_MT}
        raise InputError(path, f"has no post-edit; its segments are {counts}" if has_mt else _no_mt(other_origins))
    if left_out:
        _log.warning("%s: these segments are left out: %s", path, counts)
    return examples, Languages(str(wanted.source), str(wanted.target))


def _with_drafts(unit: TranslatedUnit, machine: Sequence[Candidate]) -> Iterator[tuple[Translation, str]]:
    """Each segment with its first MT, or an empty text. MT that exists only for the whole unit goes with that."""
    drafts = [next(filter(None, (_draft(one, own, unit) for one in machine)), "") for own in unit.segments]
    for_all = [one for one in machine if _is_of_whole(one, unit)]
    if any(drafts) or not for_all or not all(_letters(own.target) for own in unit.segments):
        yield from zip(unit.segments, drafts, strict=True)
    elif unit.segments:
        protections = tuple(protection for own in unit.segments for protection in own.protections)
        is_pending = any(own.is_pending for own in unit.segments)
        yield Translation("", unit.source, unit.target, protections, is_pending), for_all[0].text


def _draft(candidate: Candidate, segment: Translation, unit: TranslatedUnit) -> str:
    """What the candidate has for this segment. Its source is the surest sign: it may be a phrase, or outdated."""
    if candidate.source:
        fits = _is_of(candidate, segment.source)
    else:
        fits = candidate.number == segment.number if candidate.number else len(unit.segments) == 1
    if fits:
        return candidate.text
    return candidate.segments.get(segment.number, "") if _is_of(candidate, unit.source) else ""


def _is_of_whole(candidate: Candidate, unit: TranslatedUnit) -> bool:
    if not candidate.number:
        return _is_of(candidate, unit.source)
    names_segment = any(candidate.number == own.number for own in unit.segments)
    return bool(candidate.source) and not names_segment and _is_of(candidate, unit.source)


def _is_of(candidate: Candidate, source: str) -> bool:
    return not candidate.source or _letters(candidate.source) == _letters(source)


def _letters(text: str) -> str:
    """Tools send text to an engine with other tags and spacing than the file has."""
    return "".join(STAND_IN.sub("", text).split())


def _objection(translation: Translation, draft: str) -> str | None:
    if not draft:
        return _NO_MT
    if UNREVIEWED.intersection(translation.protections):
        return _PROTECTED
    if not _letters(translation.target):
        return _UNTRANSLATED
    # A tool fills the target with MT before anyone has read it.
    if translation.is_pending and _letters(translation.target) == _letters(draft):
        return _UNTOUCHED
    return None


def _no_mt(origins: Counter[str]) -> str:
    if not origins:
        return f"keeps no MT for its segments in alt-trans or mtc:matches, and so {ONE_TRANSLATION}"
    listed = ", ".join(f"'{origin}'" for origin, _ in origins.most_common(_LISTED_ORIGINS))
    return (
        f"has other translations from the origins {listed}, but none is marked as MT; "
        "`redraft train --mt-origin NAME` says that one is, or name the reviewed version with --reviewed"
    )
