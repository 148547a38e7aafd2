"""Triplets from two versions of the same bilingual files: as the MT system left them, and after review."""

import logging
from collections import defaultdict, deque
from collections.abc import Iterator
from pathlib import Path

from redraft.core.errors import InputError
from redraft.core.language_tags import Languages
from redraft.core.segments import Protection
from redraft.formats.bilingual.documents import open_document, open_version
from redraft.formats.bilingual.jsonl import Example
from redraft.formats.bilingual.units import Document, Unit
from redraft.formats.language_choice import Wanted
from redraft.formats.options import ReadOptions
from redraft.formats.searching import bilingual_files

# Nobody reviewed these, so that they stayed the same says nothing about the MT.
UNREVIEWED = frozenset([Protection.LOCKED, Protection.UNTRANSLATABLE, Protection.COMPUTED])

_log = logging.getLogger(__name__)


def reviewed_examples(
    drafts: Path, reviewed: Path, wanted: Wanted, options: ReadOptions
) -> tuple[list[Example], Languages]:
    examples: list[Example] = []
    for before, after in _file_pairs(drafts, reviewed, wanted, options):
        document = open_document(before, wanted, options)
        wanted = Wanted(*document.languages)
        examples += _examples(before, document, open_version(after, before, wanted, options))
    if not examples:
        raise InputError(reviewed, f"has no segment that {drafts} has too")
    return examples, Languages(str(wanted.source), str(wanted.target))


def _file_pairs(drafts: Path, reviewed: Path, wanted: Wanted, options: ReadOptions) -> Iterator[tuple[Path, Path]]:
    if not (drafts.is_dir() or reviewed.is_dir()):
        yield drafts, reviewed
    elif not (drafts.is_dir() and reviewed.is_dir()):
        raise InputError(reviewed, f"and {drafts} must be two files or two folders")
    else:
        for path in bilingual_files(drafts, (), wanted, options):
            if (other := reviewed / path.relative_to(drafts)).exists():
                yield path, other
            else:
                _log.warning("%s: is left out, since there is no %s", path, other)


def _examples(path: Path, before: Document, after: Document) -> Iterator[Example]:
    """Segments go together by id and source. Tools renumber segments, so what is left goes by its source alone."""
    waiting: defaultdict[str, deque[Unit]] = defaultdict(deque)
    for unit in after.segments():
        waiting[unit.source].append(unit)
    drafts = list(before.segments())
    reviews: dict[int, Unit] = {}
    for by_id in (True, False):
        for index, unit in enumerate(drafts):
            same = (other for other in waiting[unit.source] if other.id == unit.id or not by_id)
            if index not in reviews and (review := next(same, None)):
                waiting[unit.source].remove(review)
                reviews[index] = review
    if missing := len(drafts) - len(reviews):
        _log.warning("%s: %d segments are left out, since the reviewed version lacks their source", path, missing)
    for index, review in sorted(reviews.items()):
        if UNREVIEWED.isdisjoint(drafts[index].protections):
            yield Example(source=review.source, draft=drafts[index].draft, reference=review.draft)
