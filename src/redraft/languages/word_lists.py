"""Tables of words. Each line has a label, a colon, and words with spaces between them."""

import lzma
from collections.abc import Iterator
from functools import cache
from pathlib import Path


def _lines(text: str) -> Iterator[tuple[str, list[str]]]:
    for line in text.splitlines():
        if line and not line.startswith("#"):
            label, _, words = line.partition(":")
            yield label, words.split()


def read_lists(path: Path) -> dict[str, tuple[str, ...]]:
    """The words under each label. A label may come on several lines."""
    lists: dict[str, tuple[str, ...]] = {}
    for label, words in _lines(path.read_text(encoding="utf-8")):
        lists[label] = (*lists.get(label, ()), *words)
    return lists


def read_dictionary(path: Path) -> Iterator[tuple[list[str], list[str]]]:
    """The tags that make up each label of a compressed table, and the words that have them."""
    for label, words in _lines(lzma.decompress(path.read_bytes()).decode()):
        yield label.split(), words


class WordLists:
    """A language's closed word classes and rule tables, from the lists.txt in its folder."""

    def __init__(self, folder: Path) -> None:
        self.lists = read_lists(folder / "lists.txt")
        self.words, self.rows = cache(self._words), cache(self._rows)

    def _words(self, *labels: str) -> frozenset[str]:
        return frozenset(word for label in labels for word in self.lists[label])

    def _rows(self, label: str) -> list[list[str]]:
        """A row's columns have slashes between them."""
        return [row.split("/") for row in self.lists[label]]
