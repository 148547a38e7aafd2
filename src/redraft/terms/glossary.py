"""A glossary."""

import copy
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from os import PathLike
from pathlib import Path

from redraft.core.entries import Entry, is_filler
from redraft.core.segments import Segment
from redraft.formats.glossaries.reading import GlossaryFile, read_together
from redraft.formats.language_choice import Wanted
from redraft.formats.options import ReadOptions
from redraft.terms.forbidden import ForbiddenWords
from redraft.terms.habits import Habits
from redraft.terms.index import TermIndex


class Glossary:
    """Entries in order of preference: of several for one source term all are admitted, and the first is put in."""

    def __init__(self, entries: Iterable[Entry] = ()) -> None:
        self._entries = tuple(entry for entry in dict.fromkeys(entries) if not is_filler(entry.source, entry.target))
        self.index, self.habits = TermIndex(self._entries), Habits()

    @classmethod
    def read(
        cls, *paths: str | PathLike[str], source_lang: str = "en", target_lang: str = "de", domain: str | None = None
    ) -> "Glossary":
        """Read glossary files, earlier ones preferred. The languages pick the pair from a multilingual file.

        `domain` leaves out the entries of other subject fields.
        """
        files = [GlossaryFile(Path(path), ReadOptions(domain=domain)) for path in paths]
        return cls.of_files(files, Wanted(source_lang, target_lang))

    @classmethod
    def of_files(cls, files: Sequence[GlossaryFile], wanted: Wanted) -> "Glossary":
        return cls(listing.entry for listing in read_together(files, wanted).listings) if files else cls()

    def with_habits(self, habits: Habits) -> "Glossary":
        """The same entries, for use on one file."""
        for_file = copy.copy(self)
        for_file.habits = habits
        return for_file

    @cached_property
    def forbidden(self) -> ForbiddenWords:
        return ForbiddenWords(self._entries)

    def indexes_for(self, segment: Segment) -> list[TermIndex]:
        """A segment's own entries are preferred to these."""
        return [Glossary(segment.glossary).index, self.index] if segment.glossary else [self.index]

    def __iter__(self) -> Iterator[Entry]:
        return iter(self._entries)

    def __len__(self) -> int:
        return len(self._entries)
