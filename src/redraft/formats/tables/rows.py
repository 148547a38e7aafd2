"""The rows of a table, whatever file holds it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Generic, Protocol, TypeVar


class HasText(Protocol):
    @property
    def text(self) -> str: ...


Cell_co = TypeVar("Cell_co", bound=HasText, covariant=True)


@dataclass(frozen=True, slots=True)
class Row(Generic[Cell_co]):
    """Cells by their column, counted from 0."""

    line: int
    cells: Mapping[int, Cell_co]

    def text(self, column: int | None) -> str:
        return self.cells[column].text if column is not None and column in self.cells else ""

    @property
    def filled(self) -> list[int]:
        """The columns whose cells are not blank."""
        return [column for column, cell in self.cells.items() if cell.text.strip()]

    @property
    def width(self) -> int:
        return max(self.filled, default=-1) + 1


def column_index(letters: str) -> int:
    """0 for A, and 26 for AA."""
    return sum((ord(letter) - ord("@")) * 26**power for power, letter in enumerate(reversed(letters.upper()))) - 1
