"""Finding a text's inline codes, and saying what each stands for."""

import html
import re
import unicodedata
from collections.abc import Iterator
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

import regex

from redraft.core.spans import Span
from redraft.core.stand_ins import BLOCK_BREAK, PLACEHOLDER
from redraft.markup.syntaxes import CODE


class Kind(Enum):
    OPENING = auto()
    CLOSING = auto()
    ACCELERATOR = auto()
    OBJECT = auto()  # stands for something: a placeholder, a URL, an emoji, a block boundary
    SPACE = auto()  # a space that must survive: no-break, tab, line break
    SPELLING = auto()  # a character written in a special way, or a soft hyphen


class Code(NamedTuple):
    """`plain` is what matching and models see instead: one character, or none."""

    span: Span
    kind: Kind
    plain: str = ""


_BLOCK_TAGS = frozenset(
    "address article blockquote body dd div dl dt footer h1 h2 h3 h4 h5 h6 head header hr html li ol option p section "
    "table tbody td th thead title tr ul".split()
)
# These are tags even where nothing closes them. A name that is also a word, as in "<title>", may be a blank to fill in.
_NEVER_WORDS = frozenset(
    "a b blockquote br dd div dl dt em h1 h2 h3 h4 h5 h6 hr html i img li ol p span strong sub sup tbody td th thead "
    "tr u ul wbr".split()
)
_CLOSED_NAME = re.compile(r"(?:<|&lt;|\[)/([\w:.-]+)")
_HAS_ATTRIBUTE = re.compile(r"\s[\w:-]+\s*=")

# Trying `CODE` at every position is slow. Each code has a sign in its first word, and prose has few signs.
_SIGN = re.compile(
    r"""
    [^a-zA-Z0-9À-ÖØ-öø-žА-я ,;!?")„“”‘’–—-]  # not a character of plain prose,
    (?<![^\W_ℹ])                  # nor another letter, except for the one that is an emoji,
    (?<![.:](?![^ ]))             # nor a full stop or colon that ends a word,
    (?<![^\]]\()                  # nor a bracket that opens no Markdown link,
    (?<!'(?!'))                   # nor a single apostrophe
    """,
    re.VERBOSE,
)


def may_have_code(text: str, span: Span) -> bool:
    return _SIGN.search(text, *span) is not None


def _matches(text: str, start: int, end: int) -> Iterator[regex.Match[str]]:
    """The same as `CODE.finditer`, but it tries only from the start of a sign's word up to the sign."""
    while sign := _SIGN.search(text, start, end):
        word_start = max(text.rfind(" ", start, sign.start()) + 1, start)
        if sign[0] in "\r\n":  # the spaces before a line break belong to it
            word_start = start + len(text[start:word_start].rstrip(" "))
        start = sign.start() + 1
        for position in range(word_start, start):
            if match := CODE.match(text, position, end):
                yield match
                start = match.end()
                break


def find_codes(text: str, start: int = 0, end: int | None = None) -> Iterator[Code]:
    for match in _matches(text, start, len(text) if end is None else end):
        span = Span(*match.span())
        if match["opening"] or match["closing"]:
            yield Code(span, Kind.OPENING if match["opening"] else Kind.CLOSING)
        elif match["object"]:
            yield Code(span, Kind.OBJECT, PLACEHOLDER)
        elif match["native"]:
            yield Code(span, Kind.OPENING if match["pair"] == "bpt" else Kind.CLOSING)
        elif match["tag"]:
            yield from _in_brackets(text, span, match["name"].lower())
        elif match["escape"]:
            yield Code(span, Kind.SPELLING, match[0][1])
        elif match["gender_gap"]:
            yield Code(span, Kind.SPELLING, ":")
        elif match["emphasis"]:
            yield Code(span, Kind.CLOSING if _follows_word(text, span) else Kind.OPENING)
        elif match["accelerator"]:
            yield Code(span, Kind.ACCELERATOR)
        elif match["space"]:
            yield Code(span, Kind.SPACE, " " if match[0] in "\u00a0\u202f\u2009\u2007\u3000" else "\n")
        else:
            yield from _spelling(match[0], span)


def _follows_word(text: str, span: Span) -> bool:
    """Whether an emphasis mark closes. Where text touches both sides, as in "l'**eau**", every second one does."""
    before, after = text[span.start - 1 : span.start].strip(), text[span.end : span.end + 1].strip()
    if before and after and span.of(text) == "**":
        return text.count("**", 0, span.start) % 2 == 1
    return bool(before)


def _in_brackets(text: str, span: Span, name: str) -> Iterator[Code]:
    """A tag, or else the codes in words that only look like one, such as "<new name>" or "[optional]"."""
    written = span.of(text)
    is_known = name in _NEVER_WORDS or name.isdigit() if written[0] != "[" else name in ("br", "hr")
    if is_known or name in _closed_names(text) or written.endswith(("/>", "/&gt;")) or _HAS_ATTRIBUTE.search(written):
        yield _tag(written, name, span)
    elif written.startswith("&lt;"):
        bracket = Span(span.start, span.start + len("&lt;"))
        yield Code(bracket, Kind.SPELLING, "<")
        yield from find_codes(text, bracket.end, span.end)
    else:
        yield from find_codes(text, span.start + 1, span.end)


@lru_cache(maxsize=8)
def _closed_names(text: str) -> frozenset[str]:
    return frozenset(name.lower() for name in _CLOSED_NAME.findall(text))


def _tag(tag: str, name: str, span: Span) -> Code:
    if name in _BLOCK_TAGS:
        return Code(span, Kind.OBJECT, BLOCK_BREAK)
    if name == "br":
        return Code(span, Kind.SPACE, "\n")
    if tag.startswith(("</", "&lt;/", "[/")) or name in ("ex", "ec"):
        return Code(span, Kind.CLOSING)
    is_empty = (tag.endswith(("/>", "/&gt;")) and name not in ("bx", "sc")) or name in ("img", "input")
    return Code(span, Kind.OBJECT, PLACEHOLDER) if is_empty else Code(span, Kind.OPENING)


def _spelling(written: str, span: Span) -> Iterator[Code]:
    character = unicodedata.normalize("NFC", html.unescape(written))
    if character.isspace():
        yield Code(span, Kind.SPACE, " ")
    elif len(character) == 1:
        yield Code(span, Kind.SPELLING, "" if unicodedata.category(character) == "Cf" else character)
    elif written.startswith("&"):
        yield Code(span, Kind.OBJECT, PLACEHOLDER)
