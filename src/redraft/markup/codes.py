"""Recognising inline codes: tags, placeholders, URLs, accelerators and the like."""

import html
import re
import unicodedata
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

import regex

from redraft.core.spans import Span
from redraft.core.stand_ins import BLOCK_BREAK, CLOSING_TAG, OPENING_TAG, PLACEHOLDER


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
_DOMAINS_AND_EXTENSIONS = "com|org|net|io|de|txt|json|xml|html?|csv|pdf|exe|ini|cfg|ya?ml|log|py|js"
# Nested to a fixed depth, since a recursive pattern takes cubic time on unbalanced braces.
_BRACES = r"\{(?:[^{}]++|" * 20 + r"\{[^{}]*+\}" + r")*+\}" * 20
_ATTRIBUTES = r"""(?:\s(?:"[^"]*"|'[^']*'|[^<>"'])*+)?"""
_ENDS_URL = rf'\s<>"“”„{OPENING_TAG}{CLOSING_TAG}{PLACEHOLDER}'
# Phrase writes its tags as text, {1>like this<1}, and memoQ's tables [1}like this{2].
_TOOL_TAG = r"(?:\d+|[biu^_]{1,4})"
_CODE = regex.compile(
    rf"""
    (?P<opening>{OPENING_TAG} | \{{{_TOOL_TAG}> | \[\d+\}})
    | (?P<closing>{CLOSING_TAG} | <{_TOOL_TAG}\}} | \{{\d+\])
    | (?P<object>
        <!--.*?--> | <\?.*?\?> | <!\[CDATA\[ | \]\]>
      | <(?P<opaque>code|kbd|samp|tt|var|pre|script|style|ph|it)\b(?>[^<>]*)(?<!/)>.*?</(?P=opaque)>
      | (?P<ticks>`++)[^`]+(?P=ticks)
      | (?:\b[a-z][a-z+.-]{{1,15}}://|\bwww\.|\bmailto:)[^{_ENDS_URL}]*[^{_ENDS_URL}.,;:!?)\]']
      | (?<![\w.+-])[\w.+-]++@[\w-]+(?:\.[\w-]+)+
      | (?<=\])\([^()\s]+\)
      | (?!(?<=\d)%ig)%(?:\d+\$|\(\w+\))?[-+\#0]?(?:\d+|\*)?(?:\.(?:\d+|\*))?(?:hh|ll|[hlLqzjt])?[diuoxXfFeEgGcsSp@%]
      | %[A-Z][A-Z_]+%? | %\d+ | %\w+%
      | \$\(\w+\) | \$[A-Za-z_]\w*\$? | \$\d\b(?![.,]\d)
      | [$%\#]?{_BRACES}
      | (?<![\w/\\])(?:[A-Za-z]:\\|\\\\|~?/|\.\.?/)[\w.-]+(?:[/\\][\w.-]*\w)+
      | (?<![\w.-])[\w-]++\.(?:[a-z][\w-]*+\.)*(?:{_DOMAINS_AND_EXTENSIONS})\b
      | (?<!\w)(?!\p{{Lu}}\p{{Ll}}*_\p{{Ll}}+\b)_*[^\W_]++(?:_++[^\W_]++)+_*
      | [0-9\#*]\ufe0f?\u20e3 | (?=[\p{{Extended_Pictographic}}\p{{Regional_Indicator}}])(?![©®™])\X
      | {PLACEHOLDER}
    )
    | (?P<native><(?P<pair>bpt|ept)\b[^<>]*>.*?</(?P=pair)>)
    | (?P<tag></?(?P<name>[^\W_][\w:.-]*+){_ATTRIBUTES}/?>
      | &lt;/?(?P<name>[A-Za-z][\w:.-]*+)(?:\s[^<>]{{0,500}}?)?/?&gt;)
    | (?P<entity>&(?:[A-Za-z][A-Za-z0-9]*|\#\d{{1,7}}|\#[xX][0-9A-Fa-f]{{1,6}});)
    | (?P<emphasis>\*\*|(?<!\w)__?(?=[^\W_][^_]*[^\s_]__?(?!\w))|(?<=[^\s_])__?(?!\w))
    | (?P<accelerator>(?:(?<![\p{{Lu}}&])&(?=\p{{L}})|&(?=\p{{Ll}})|(?<!\d)[~_](?=\p{{L}})))
    | (?P<space>(?:(?<!\ )\ ++)?\r?\n[\ \t]*+|[^\S\ ]|\\[nrt])
    | (?P<spelling>[\u00ad\u200b-\u200f\u2060\ufeff]|\p{{L}}\p{{Mn}}+)
    """,
    regex.VERBOSE | regex.DOTALL,
)


# Trying `_CODE` at every position is slow. Each code has a sign in its first word, and prose has few signs.
_SIGN = re.compile(
    r"""
    [^a-zA-Z0-9 ,;!?"')„“”‘’–—-]  # not a character of plain prose,
    (?<![^\W_ℹ])                  # nor another letter, except for the one that is an emoji,
    (?<![.:](?![^ ]))             # nor a full stop or colon that ends a word,
    (?<![^\]]\()                  # nor a bracket that opens no Markdown link
    """,
    re.VERBOSE,
)


def _matches(text: str, start: int, end: int) -> Iterator[regex.Match[str]]:
    """The same as `_CODE.finditer`, but it tries only from the start of a sign's word up to the sign."""
    while sign := _SIGN.search(text, start, end):
        word_start = max(text.rfind(" ", start, sign.start()) + 1, start)
        if sign[0] in "\r\n":  # the spaces before a line break belong to it
            word_start = start + len(text[start:word_start].rstrip(" "))
        start = sign.end()
        for position in range(word_start, sign.end()):
            if match := _CODE.match(text, position, end):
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
            yield _tag(match[0], match["name"].lower(), span)
        elif match["emphasis"]:
            yield Code(span, Kind.CLOSING if text[span.start - 1 : span.start].strip() else Kind.OPENING)
        elif match["accelerator"]:
            yield Code(span, Kind.ACCELERATOR)
        elif match["space"]:
            yield _space(match[0], span)
        else:
            yield from _spelling(match[0], span)


def _tag(tag: str, name: str, span: Span) -> Code:
    if name in _BLOCK_TAGS:
        return Code(span, Kind.OBJECT, BLOCK_BREAK)
    if name == "br":
        return Code(span, Kind.SPACE, "\n")
    if tag.startswith(("</", "&lt;/")) or name in ("ex", "ec"):
        return Code(span, Kind.CLOSING)
    is_empty = (tag.endswith(("/>", "/&gt;")) and name not in ("bx", "sc")) or name in ("img", "input")
    return Code(span, Kind.OBJECT, PLACEHOLDER) if is_empty else Code(span, Kind.OPENING)


def _space(space: str, span: Span) -> Code:
    return Code(span, Kind.SPACE, " " if space in "\u00a0\u202f\u2009" else "\n")


def _spelling(written: str, span: Span) -> Iterator[Code]:
    character = unicodedata.normalize("NFC", html.unescape(written))
    if character.isspace():
        yield Code(span, Kind.SPACE, " ")
    elif len(character) == 1:
        yield Code(span, Kind.SPELLING, "" if unicodedata.category(character) == "Cf" else character)
    elif written.startswith("&"):
        yield Code(span, Kind.OBJECT, PLACEHOLDER)
