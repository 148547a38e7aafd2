"""What a run can say about how its files are read."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True, slots=True)
class ReadOptions:
    """Each field but `prefer_output` is the command-line option of its name. None leaves the matter to the reader.

    With `prefer_output`, a JSON Lines record that has been edited gives its output, as any other edited file does.
    """

    encoding: str | None = None
    delimiter: str | None = None
    sheet: str | None = None
    columns: str | None = None
    glossary_columns: str | None = None
    synonym_separator: str | None = None
    prefer_output: bool = False
    domain: str | None = None
    source_file: Path | None = None


NO_OPTIONS = ReadOptions()
