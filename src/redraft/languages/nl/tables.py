"""The closed word classes and rule tables in lists.txt."""

from functools import cache
from pathlib import Path

from redraft.languages.unspaced.tables import read_lists

_LISTS = read_lists(Path(__file__).with_name("lists.txt"))
_CLOSED_CLASSES = "determiners possessives pronouns prepositions conjunctions subordinators auxiliaries adverbs".split()
_LISTS["function words"] = tuple(word for label in _CLOSED_CLASSES for word in _LISTS[label])


@cache
def words(*labels: str) -> frozenset[str]:
    return frozenset(word for label in labels for word in _LISTS[label])


@cache
def rows(label: str) -> list[list[str]]:
    return [row.split("/") for row in _LISTS[label]]


def gender_by_ending(noun: str) -> str:
    """Empty, unless the ending leaves little doubt."""
    if noun.endswith(_LISTS["neuter endings"]):
        return "n"
    return "c" if noun.endswith(_LISTS["common endings"]) else ""
