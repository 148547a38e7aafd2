"""Where a run is, and what its files are called from elsewhere."""

import os
import unicodedata
from collections.abc import Iterator
from pathlib import Path


def real(path: Path | str) -> Path:
    """Unlike `Path.resolve`, it takes a loop of links."""
    return Path(os.path.realpath(path))


def name_from(folder: Path, path: Path | str) -> str:
    """The way from a folder to a file, spelled alike on every system."""
    try:
        way = Path(os.path.relpath(real(path), real(folder)))
    except ValueError:  # it is on another drive
        way = real(path)
    return unicodedata.normalize("NFC", way.as_posix())


def folders_up_to_repository() -> Iterator[Path]:
    """The working directory and the folders above it, as far as the root of a git repository if there is one."""
    try:
        here = Path.cwd()
    except FileNotFoundError:  # it has been deleted, which a run on absolute paths does not mind
        return
    for folder in (here, *here.parents):
        yield folder
        if _is_repository(folder):
            return


def repository_root() -> Path:
    """A CI system may check out the files without git's own."""
    checkout = Path(os.environ.get("CI_PROJECT_DIR") or os.environ.get("GITHUB_WORKSPACE") or ".")
    return next(filter(_is_repository, folders_up_to_repository()), checkout)


def _is_repository(folder: Path) -> bool:
    return os.path.lexists(folder / ".git")
