"""The markup of a text that is sent as XML or HTML, and the passages of prose between it."""

import html
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from redraft.core.stand_ins import BLOCK_BREAK
from redraft.formats.splicing import STAND_IN, Spelling
from redraft.markup.codes import find_codes
from redraft.server.gateway.bodies import Order

_ENTITY = r"&(?:[A-Za-z][\w.-]*+|\#[0-9]{1,7}|\#[xX][0-9A-Fa-f]{1,6});"
_CHARACTER = re.compile(rf"{_ENTITY}|.", re.DOTALL)
# What has begun always matches, so that broken markup is not searched again and again.
_MARKUP = rf"""
    <!--.*?(?:-->|\Z) | <!\[CDATA\[.*?(?:\]\]>|\Z) | <[?!][^>]*+>?
  | <(?P<closes>/?)(?P<name>[^\W\d][\w:.-]*+)(?P<attributes>(?:=\s*+"[^"]*+"|=\s*+'[^']*+'|[^<>])*+)(?P<end>>?)
  | (?P<entity>{_ENTITY}) | {STAND_IN.pattern}
"""
_SCRIPT = r"(?i:<(?P<script>script|style)[\s>].*?(?:</(?P=script)\s*>|\Z))"
_PATTERNS = {
    "xml": re.compile(_MARKUP, re.VERBOSE | re.DOTALL),
    "html": re.compile(f"{_SCRIPT} | {_MARKUP}", re.VERBOSE | re.DOTALL),
}
_UNTRANSLATED = re.compile(r"""\s(?:translate\s*=\s*["']?no\b|class\s*=\s*["']?[\w\s-]{0,500}\bnotranslate\b)""", re.I)


class Role(Enum):
    TEXT = auto()
    OPENING = auto()
    CLOSING = auto()
    KEPT = auto()  # stands in a sentence and stays as it is: an empty or ignored element, a comment
    BREAK = auto()  # ends a sentence, as the tags of a paragraph do


class Piece(NamedTuple):
    """The two tags of an element share its `number`."""

    written: str
    role: Role
    number: int = 0

    @property
    def spellings(self) -> list[Spelling]:
        return [Spelling(html.unescape(written), written) for written in _CHARACTER.findall(self.written)]

    @property
    def text(self) -> str:
        """With the characters that its entities stand for."""
        return re.sub(_ENTITY, lambda entity: html.unescape(entity[0]), self.written)


def escaped(text: str) -> str:
    return html.escape(text, quote=False)


def written(pieces: Sequence[Piece]) -> str:
    return "".join(piece.written for piece in pieces)


def has_prose(pieces: Sequence[Piece]) -> bool:
    return any(piece.role is Role.TEXT and piece.text.strip() for piece in pieces)


def stretches(text: str, order: Order, for_editing: bool = False) -> list[list[Piece]]:
    """The whole text: runs of breaks, and the passages between them. Tags need not be balanced.

    An element such as `<code>` is kept in HTML. In XML it may hold prose, so it is only kept from editing.
    """
    pieces = _Markup(text, order, keeps_code=for_editing or order.tag_handling == "html").pieces()
    return [list(run) for _, run in groupby(pieces, lambda piece: piece.role is Role.BREAK)]


class _Token(NamedTuple):
    """A tag has a `name`. Other markup has none."""

    written: str
    role: Role
    name: str = ""
    attributes: str = ""


class _Parent(NamedTuple):
    end: int
    closing: Piece
    has_own_text: bool


class _Markup:
    def __init__(self, text: str, order: Order, keeps_code: bool) -> None:
        self._order, self._is_html, self._keeps_code = order, order.tag_handling == "html", keeps_code
        self._tokens = list(self._split(text))
        self._closings = _closings(self._tokens)
        self._ignored = {name.lower() if self._is_html else name for name in order.ignore_tags}

    def pieces(self) -> Iterator[Piece]:
        # The text as a whole is the outermost.
        parents = [_Parent(len(self._tokens), Piece("", Role.BREAK), self._has_own_text(-1, len(self._tokens)))]
        at = 0
        while at < len(self._tokens):
            token, closing = self._tokens[at], self._closings.get(at)
            if at == parents[-1].end:
                yield parents.pop().closing
            elif token.role is Role.TEXT:
                yield Piece(token.written, Role.TEXT)
            elif closing is None:
                yield Piece(token.written, Role.BREAK if self._always_splits(token.name) else Role.KEPT, at)
            elif closing == at + 1 or self._is_ignored(token):
                whole = "".join(inner.written for inner in self._tokens[at : closing + 1])
                yield Piece(whole, Role.BREAK if self._always_splits(token.name) else Role.KEPT, at)
                at = closing
            else:
                is_outline = self._may_split(token.name) and not parents[-1].has_own_text
                splits = is_outline or self._always_splits(token.name)
                yield Piece(token.written, Role.BREAK if splits else Role.OPENING, at)
                last = Piece(self._tokens[closing].written, Role.BREAK if splits else Role.CLOSING, at)
                parents.append(_Parent(closing, last, self._has_own_text(at, closing)))
            at += 1

    def _split(self, text: str) -> Iterator[_Token]:
        done = 0
        for match in _PATTERNS["html" if self._is_html else "xml"].finditer(text):
            if _is_text(match):
                continue
            if match.start() > done:
                yield _Token(text[done : match.start()], Role.TEXT)
            done, name = match.end(), match["name"] or ""
            is_whole = not name or match["attributes"].endswith("/")
            role = Role.KEPT if is_whole else Role.CLOSING if match["closes"] else Role.OPENING
            yield _Token(match[0], role, name.lower() if self._is_html else name, match["attributes"] or "")
        if done < len(text):
            yield _Token(text[done:], Role.TEXT)

    def _is_ignored(self, tag: _Token) -> bool:
        is_marked = self._is_html and bool(_UNTRANSLATED.search(tag.attributes))
        return is_marked or tag.name in self._ignored or (self._keeps_code and _holds_code(tag.name))

    def _always_splits(self, name: str) -> bool:
        return name in self._order.splitting_tags or (self._is_html and _is_block(name))

    def _may_split(self, name: str) -> bool:
        """In XML, the children of an element without text of its own are its outline, and not parts of a sentence."""
        return not self._is_html and self._order.outline_detection and name not in self._order.non_splitting_tags

    def _has_own_text(self, opening: int, closing: int) -> bool:
        at = opening + 1
        while at < closing:
            if self._tokens[at].role is Role.TEXT and self._tokens[at].written.strip():
                return True
            at = self._closings.get(at, at) + 1
        return False


def _is_text(match: re.Match[str]) -> bool:
    """A tag that never ends is text. So is an entity, if it is known to be one ordinary character."""
    if match["entity"]:
        character = html.unescape(match[0])
        return len(character) == 1 and not STAND_IN.match(character)
    return bool(match["name"] and not match["end"])


def _closings(tokens: Sequence[_Token]) -> dict[int, int]:
    """Where each element ends, by where it starts. One that is still open when its parent ends has no end."""
    closings: dict[int, int] = {}
    opened: list[int] = []
    counts: Counter[str] = Counter()
    for at, token in enumerate(tokens):
        if token.role is Role.OPENING:
            opened.append(at)
            counts[token.name] += 1
        while token.role is Role.CLOSING and counts[token.name]:
            name = tokens[start := opened.pop()].name
            counts[name] -= 1
            if name == token.name:
                closings[start] = at
                break
    return closings


@lru_cache(maxsize=1000)
def _is_block(name: str) -> bool:
    return any(code.plain in (BLOCK_BREAK, "\n") for code in find_codes(f"<{name}/>"))


@lru_cache(maxsize=1000)
def _holds_code(name: str) -> bool:
    element = f"<{name}>a</{name}>"
    return any(code.span.length == len(element) for code in find_codes(element))
