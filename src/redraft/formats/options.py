"""What a user can say about a file that leaves room for doubt."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class ReadOptions:
    """Each field is the command-line option of its name. None leaves the matter to the reader."""

    encoding: str | None = None
    delimiter: str | None = None
    sheet: str | None = None
    columns: str | None = None
    glossary_columns: str | None = None
    synonym_separator: str | None = None


NO_OPTIONS = ReadOptions()
