"""The closed word classes and rule tables in lists.txt."""

from pathlib import Path

from redraft.languages.word_lists import WordLists

_CLOSED_CLASSES = "determiners possessives pronouns prepositions conjunctions subordinators auxiliaries adverbs".split()

_TABLES = WordLists(Path(__file__).parent)
words, rows = _TABLES.words, _TABLES.rows
_TABLES.lists["function words"] = tuple(words(*_CLOSED_CLASSES))


def gender_by_ending(noun: str) -> str:
    """Empty, unless the ending leaves little doubt."""
    if noun.endswith(_TABLES.lists["neuter endings"]):
        return "n"
    return "c" if noun.endswith(_TABLES.lists["common endings"]) else ""
