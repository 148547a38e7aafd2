"""The strings of a JSON file with their places. Python's parser gives them in order, and a search finds each."""

import json
import re
from collections.abc import Iterator

from redraft.core.errors import InputError
from redraft.core.spans import Span
from redraft.formats.files import TextFile
from redraft.formats.resources import escapes
from redraft.formats.resources.messages import Key, LineNumbers, Message, Position, check_nesting, too_deep

_STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"?', re.DOTALL)
# Chrome and several loaders allow comments.
_STRING_OR_COMMENT = re.compile(rf"{_STRING.pattern}|(?P<comment>//[^\r\n]*|/\*.*?(?:\*/|\Z))", re.DOTALL)
_PIECES = escapes.pieces_by(rf"{escapes.UTF16_ESCAPE}|\\.", lambda written: str(json.loads(f'"{written}"')))
_NAMED = {'"': '"', "\\": "\\", "\n": "n", "\r": "r", "\t": "t"}


class JsonStrings:
    """`messages` has every string that is not a key, and `false_keys` the keys whose value is false."""

    def __init__(self, file: TextFile) -> None:
        self._path, self._lines = file.path, LineNumbers(file.text)
        self._text = _STRING_OR_COMMENT.sub(_without_comment, file.text)
        escape = escapes.backslash_escape(_NAMED, escapes.habitual_encoding(file), escapes.habitual_code(file))
        self._escapes = escapes.Escapes(_PIECES, escape)
        self._places = _STRING.finditer(self._text)
        self.false_keys: set[Key] = set()
        self.messages = list(self._messages((), self._parsed()))

    def _parsed(self) -> object:
        """An object is a tuple of pairs, so that a repeated key stays."""
        try:
            value = json.loads(self._text, object_pairs_hook=tuple, parse_int=float)
        except json.JSONDecodeError as error:
            cause = f"not valid JSON at column {error.colno}: {error.msg}"
            raise InputError(self._path, cause, self._lines.at(error.pos)) from error
        except RecursionError as error:
            raise too_deep(self._path) from error
        if not isinstance(value, tuple):
            raise InputError(self._path, "must hold one JSON object, with a text for each key")
        return value

    def _messages(self, key: Key, value: object) -> Iterator[Message]:
        if isinstance(value, str):
            start, end = next(self._places).span()
            write = self._escapes.writing(self._text, Span(start + 1, end - 1))
            yield Message(key, self._lines.at(start), value, write)
        elif isinstance(value, tuple):
            check_nesting(self._path, key)
            for name, inner in value:
                next(self._places)
                yield from self._messages((*key, name), inner)
        elif isinstance(value, list):
            check_nesting(self._path, key)
            for number, inner in enumerate(value):
                yield from self._messages((*key, Position(number, len(value))), inner)
        elif value is False:
            self.false_keys.add(key)


def _without_comment(match: re.Match[str]) -> str:
    return re.sub(r"[^\n]", " ", match[0]) if match["comment"] else match[0]
