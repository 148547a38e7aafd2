"""A request's files, which are on disk only while they are read."""

import re
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO, NamedTuple

from redraft.formats.options import NO_OPTIONS, ReadOptions


class Upload(NamedTuple):
    name: str
    content: BinaryIO
    options: ReadOptions = NO_OPTIONS

    @contextmanager
    def saved(self) -> Iterator[Path]:
        """The readers go by a file's name too, and put it into their messages."""
        name = re.sub(r"[^\w. ()-]", "_", self.name)[-60:].strip(". ")
        with tempfile.TemporaryDirectory(prefix="redraft-") as folder:
            with (path := Path(folder, name or "file")).open("wb") as file:
                shutil.copyfileobj(self.content, file)
            yield path


def without_folder(message: str) -> str:
    """An upload is known by its name alone."""
    return re.sub(re.escape(str(Path(tempfile.gettempdir(), "redraft-"))) + r"\w+.", "", message)
