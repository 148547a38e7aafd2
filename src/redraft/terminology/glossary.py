"""A glossary."""

from collections.abc import Iterable, Iterator
from os import PathLike
from pathlib import Path

from redraft.formats.columns import Languages
from redraft.formats.glossary_table import read_entries
from redraft.segment import Entry
from redraft.terminology.matching import TermIndex


class Glossary:
    """Entries in order of preference: of several for one source term all are admitted, and the first is put in."""

    def __init__(self, entries: Iterable[Entry] = ()) -> None:
        self._entries = tuple(dict.fromkeys(entries))
        self.index = TermIndex(self._entries)

    @classmethod
    def read(cls, *paths: str | PathLike[str], source_lang: str = "en", target_lang: str = "de") -> "Glossary":
        """Read CSV or TSV files, earlier ones preferred. The languages pick the columns of a multilingual file."""
        return cls(entry for path in paths for entry in read_entries(Path(path), Languages(source_lang, target_lang)))

    def __iter__(self) -> Iterator[Entry]:
        return iter(self._entries)

    def __len__(self) -> int:
        return len(self._entries)
