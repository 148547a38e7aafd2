"""The closed word classes and rule tables in lists.txt."""

from pathlib import Path

from redraft.languages.word_lists import WordLists

_TABLES = WordLists(Path(__file__).parent)
words, rows = _TABLES.words, _TABLES.rows
