"""The closed word classes and rule tables in lists.txt."""

from functools import cache
from pathlib import Path

from redraft.languages.unspaced.tables import read_lists

_LISTS = read_lists(Path(__file__).with_name("lists.txt"))


@cache
def words(*labels: str) -> frozenset[str]:
    return frozenset(word for label in labels for word in _LISTS[label])


@cache
def rows(label: str) -> list[list[str]]:
    return [row.split("/") for row in _LISTS[label]]
