"""The errors that redraft raises for bad input."""

from pathlib import Path


class RedraftError(Exception):
    """Something the user can put right. The message says what and where."""


class InputError(RedraftError):
    """A file that cannot be used as it is."""

    def __init__(self, path: Path | str, cause: str, line: int | None = None) -> None:
        super().__init__(f"{path}, line {line}: {cause}" if line else f"{path}: {cause}")


class ClusterError(RedraftError):
    """A cluster that cannot do the work, whatever the file."""

    def __init__(self, address: str, cause: str) -> None:
        super().__init__(f"the cluster at {address}: {cause}")
