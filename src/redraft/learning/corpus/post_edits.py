"""Telling MT with its reviewed version, in any form that training takes, from plain translations."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from redraft.core.errors import InputError
from redraft.formats.bilingual.units import Unit
from redraft.formats.language_choice import Wanted, assumed
from redraft.formats.options import ReadOptions
from redraft.learning.corpus.reading import SIDES, Corpus, open_corpus


def post_edits(
    path: Path, wanted: Wanted, options: ReadOptions, reviewed: Path | None = None
) -> tuple[list[Unit], list[str] | None] | None:
    """The drafts and their reviewed versions, or None if the path has one translation of each segment.

    A corpus without drafts gives its translations as the units.
    """
    corpus = _corpus(path, wanted, options, reviewed)
    if not (examples := list(corpus or ())):
        return None
    pair = corpus.languages if corpus and corpus.languages != assumed(wanted) else None

    def units(drafts: list[str]) -> Iterator[Unit]:
        for number, (example, draft) in enumerate(zip(examples, drafts, strict=True), 1):
            yield Unit(example.source, draft, id=str(number), languages=pair)

    reviews = [example.reference for example in examples]
    if not any(example.draft for example in examples):
        return list(units(reviews)), None
    return list(units([example.draft or "" for example in examples])), reviews


def _corpus(path: Path, wanted: Wanted, options: ReadOptions, reviewed: Path | None) -> Corpus | None:
    has_both = (path / "mt").is_dir() and (path / "reviewed").is_dir()
    has_sides = path.suffix in SIDES or (path.is_dir() and any(path.glob("*.pe")))
    if reviewed or has_both or has_sides or (options.columns or "").count(",") == 2:
        return open_corpus(path, wanted, options, reviewed)
    # A file is of post-edits if it starts like one. Any fault in another is for its own reader to name.
    with suppress(InputError):
        corpus = open_corpus(path, wanted, options) if path.is_file() else None
        return corpus if next(iter(corpus or ()), None) else None
    return None
