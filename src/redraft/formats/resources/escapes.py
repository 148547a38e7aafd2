"""A format's escapes in both directions. What an edit leaves of a text keeps its spelling."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from itertools import zip_longest
from typing import NamedTuple

from redraft.core.spans import Change, Span
from redraft.formats.files import TextFile
from redraft.formats.resources.messages import UnwritableError, Write
from redraft.formats.splicing import Spelling, respelled

# Stretches of a string, each as it is meant and as it is written. A quote or a continued line means nothing.
Pieces = Callable[[str], Iterable[tuple[str, str]]]
Escape = Callable[[str], str]

# A character as \u00e4, or as two such halves.
UTF16_ESCAPE = r"\\u[dD][89abAB][0-9a-fA-F]{2}\\u[dD][c-fC-F][0-9a-fA-F]{2}|\\u[0-9a-fA-F]{4}"


class Escapes(NamedTuple):
    """`escape` spells new words. Where the result would be misread, `escape_whole` spells the text anew."""

    pieces: Pieces
    escape: Escape
    escape_whole: Escape | None = None

    def read(self, written: str) -> str:
        return "".join(meaning for meaning, _ in self.pieces(written))

    def rewritten(self, written: str, text: str) -> str:
        """How to write `text` in the place of `written`."""
        new = respelled(spellings(self.pieces(written)), text, self.escape)
        if self.read(new) != text:
            new = (self.escape_whole or self.escape)(text)
        if self.read(new) != text:
            raise UnwritableError("the file's format cannot spell the edited text")
        return new

    def writing(self, text: str, span: Span) -> Write:
        """For the string at a span of a file's text."""
        return lambda new: [Change(span, self.rewritten(span.of(text), new))]


def spellings(pieces: Iterable[tuple[str, str]]) -> list[Spelling]:
    """Of a piece that means several characters, the first has all the writing."""
    return [
        Spelling(*pair)
        for meaning, written in pieces
        for pair in zip_longest(meaning, written if meaning == written else [written], fillvalue="")
    ]


def pieces_by(pattern: str, meaning: Callable[[str], str]) -> Pieces:
    """What the pattern does not match means itself."""
    return partial(_pieces, re.compile(pattern, re.DOTALL), meaning)


def _pieces(pattern: re.Pattern[str], meaning: Callable[[str], str], written: str) -> Iterator[tuple[str, str]]:
    done = 0
    for match in pattern.finditer(written):
        if plain := written[done : match.start()]:
            yield plain, plain
        yield meaning(match[0]), match[0]
        done = match.end()
    if rest := written[done:]:
        yield rest, rest


def from_utf16(written: str) -> str:
    """What `UTF16_ESCAPE` stands for."""
    return bytes.fromhex(re.sub(r"\\[uU]", "", written)).decode("utf-16-be", "surrogatepass")


def backslash_escape(named: Mapping[str, str], encoding: str = "utf-8", code: str = r"\u{:04x}") -> Escape:
    """`named` has the character that follows the backslash. Controls, and what the encoding lacks, go by `code`."""

    def escaped(character: str) -> str:
        if character in named:
            return "\\" + named[character]
        if character >= " " and character.encode(encoding, "ignore"):
            return character
        digits = character.encode("utf-16-be", "surrogatepass").hex(" ", 2)
        return "".join(code.format(int(half, 16)) for half in digits.split())

    return lambda text: "".join(map(escaped, text))


def habitual_encoding(file: TextFile) -> str:
    """A file that spells all its other letters as escapes stays ASCII."""
    return "ascii" if file.text.isascii() and re.search(r"\\u(?!00[0-7]|202[89])", file.text) else file.encoding


def habitual_code(file: TextFile) -> str:
    """In the case of the file's own hexadecimal digits."""
    return r"\u{:04X}" if re.search(r"\\u[0-9]{0,3}[A-F]", file.text) else r"\u{:04x}"
