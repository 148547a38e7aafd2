"""Tables whose rows are chosen by a word's ending."""

from collections.abc import Sequence
from typing import NamedTuple

from redraft.languages.agreement.tables import Table


class Row(NamedTuple):
    """`stem` is the word without the ending that chose the row."""

    stem: str
    cells: Sequence[str]


def row_for(table: Table, word: str) -> Row | None:
    """The longest ending wins. The key "^dar" is for that word alone, and "_" is for any word."""
    if cells := table.get(f"^{word}"):
        return Row("", cells)
    for cut in range(len(word)):
        if cells := table.get(word[cut:]):
            return Row(word[:cut], cells)
    return Row(word, table["_"]) if "_" in table else None


def with_endings(table: Table, word: str) -> list[str]:
    """The word with each of its row's endings. Without a row it stays as it is."""
    row = row_for(table, word)
    return [row.stem + cell for cell in row.cells] if row else [word]
