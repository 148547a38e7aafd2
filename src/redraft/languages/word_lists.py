"""A language's closed word classes and rule tables, from the lists.txt in its folder."""

from functools import cache
from pathlib import Path

from redraft.languages.unspaced.tables import read_lists


class WordLists:
    def __init__(self, folder: Path) -> None:
        self.lists = read_lists(folder / "lists.txt")
        self.words, self.rows = cache(self._words), cache(self._rows)

    def _words(self, *labels: str) -> frozenset[str]:
        return frozenset(word for label in labels for word in self.lists[label])

    def _rows(self, label: str) -> list[list[str]]:
        """A row's columns have slashes between them."""
        return [row.split("/") for row in self.lists[label]]
