"""What every resource format is read into."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from redraft.core.errors import InputError
from redraft.core.segments import Protection
from redraft.core.spans import Change
from redraft.formats import limits
from redraft.formats.files import TextFile, encoding_of
from redraft.formats.language_choice import Wanted, assumed


class Position(NamedTuple):
    """The key of an array's item. Arrays of different lengths share none, since nothing says which item is missing."""

    number: int
    length: int


Key = tuple[str | Position, ...]
Write = Callable[[str], Iterable[Change]]


class UnwritableError(Exception):
    """Says why a message cannot take a text."""


@dataclass(frozen=True, slots=True)
class Message:
    """One text of a file, without its escapes. One character stands in for each of the `tags`.

    `write` gives the changes that put another text in its place, or raises `UnwritableError`.
    `original` is its source, if the file itself has that. `language` is named only in a file that has several.
    `alias_of` is the key of the message that this one merely refers to.
    """

    key: Key
    line: int
    text: str
    write: Write = lambda text: ()
    tags: tuple[str, ...] = ()
    protections: tuple[Protection, ...] = ()
    most_characters: str | None = None
    original: "Message | None" = None
    language: str = ""
    alias_of: Key | None = None

    @property
    def name(self) -> str:
        """As in `menu.days[2]`."""
        parts = (f".{part}" if isinstance(part, str) else f"[{part.number}]" for part in self.key)
        return "".join(parts).removeprefix(".")


class Catalogue(NamedTuple):
    """A file's messages, and the languages that it states. One that `is_bilingual` needs no source file."""

    messages: Sequence[Message]
    patched: Callable[[Iterable[Change]], bytes]
    language: str = ""
    source_language: str = ""
    is_bilingual: bool = False


class ResourceFile(NamedTuple):
    """`wanted` and the option `encoding` help to decode a file that is not Unicode."""

    path: Path
    data: bytes
    wanted: Wanted
    encoding: str | None = None

    def decoded(self) -> TextFile:
        return TextFile.of(self.path, self.data, encoding_of(self.path, self.data, self.encoding, assumed(self.wanted)))


class LineNumbers:
    def __init__(self, text: str) -> None:
        self._starts = [0, *(match.end() for match in re.finditer(r"\r\n?|\n", text))]

    def at(self, offset: int) -> int:
        return bisect_right(self._starts, offset)


def with_keys_as_sources(messages: list[Message]) -> list[Message]:
    """Many apps use the source text as the key, and show the key where no file has a text for it."""
    phrases = sum(" " in str(message.key[0]).strip() for message in messages if len(message.key) == 1)
    # Other labels are single words, and look like names.
    if phrases * 3 < len(messages):
        return messages
    return [
        replace(one, original=Message(one.key, one.line, one.name)) if len(one.key) == 1 else one for one in messages
    ]


def check_nesting(path: Path, key: Key) -> None:
    """Of a group of messages. Each of them repeats its key."""
    if len(key) >= limits.RESOURCE_DEPTH:
        raise too_deep(path)
    if sum(map(len, key)) > limits.GROUP_KEY_LENGTH:
        raise InputError(path, f"has a group whose key is beyond the limit of {limits.GROUP_KEY_LENGTH:,} characters")


def too_deep(path: Path, line: int | None = None) -> InputError:
    return InputError(path, f"is nested beyond the limit of {limits.RESOURCE_DEPTH} levels", line)
