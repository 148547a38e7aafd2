"""Which words of a site are the term's to replace, and how likely it is that some of them say something else."""

import re
from collections.abc import Container, Sequence

from redraft.core.entries import Entry
from redraft.core.spans import Span
from redraft.languages.unspaced.lattice import Kind, Piece
from redraft.languages.unspaced.scripts import is_ideographic, is_native

# The penalty for a repair that probably leaves out something that the draft says, or says something twice.
DROPS_A_PART = 2.5
_LONGEST_MODIFIER = 5
_MOST_WORDS_FOR_ONE = 2

_CODE_BEFORE = re.compile(r"(?:\b[a-z][a-z0-9]* |[-_=./'\"`$])$")
_CODE_AFTER = re.compile(r" [a-z-]|[-_=/]|\.\w")
_DENYING = re.compile(
    r"non(?!e\b|ce)|un(?!der|i|install|lock|pack|load|do|mount|group|link)\w+(?:ed|ble|own|ry|fe|re|ar|al|nt)\b|(?:wrong|bad)\b"
    r"|in(?:correct|valid|accura|complete|compatib|consisten|sufficien|secure|active|appropria|visib|accessib)"
    r"|impossible|improper|illegal|irregular|irrelevant"
)
_NUMBER = re.compile(r"\d+ ?[年月日時时]")


def whole_words(words: Sequence[Piece], span: Span) -> Span:
    touched = [word.span for word in words if word.span.overlaps(span)]
    return Span(touched[0].start, touched[-1].end)


def is_literal(entry: Entry, text: str, span: Span) -> bool:
    """Whether it is a date, or Latin letters that are there on purpose: a part of a command, or a name such as FILE."""
    old = span.of(text)
    if not old.isascii():
        return bool(_NUMBER.fullmatch(old))
    is_variable = old.isupper() and old.lower() in (entry.source, entry.source + "s")
    return is_variable or bool(_CODE_BEFORE.search(text[: span.start][-40:]) or _CODE_AFTER.match(text, span.end))


def without_suffix(text: str, words: Sequence[Piece], span: Span, entry: Entry, suffixes: Container[str]) -> Span:
    """The 中 of 作成中 renders the ending of "creating", and stays."""
    inside = [word.span for word in words if span.contains(word.span)]
    suffix = inside[-1].of(text) if len(inside) > 1 else ""
    stays = suffix in suffixes and suffix not in entry.target and is_one_word(entry)
    return Span(span.start, inside[-2].end) if stays else span


def with_repeats(text: str, words: Sequence[Piece], span: Span, term: str) -> Span:
    """The span, with the neighbouring words that the term begins or ends with."""

    def is_repeated(word: Piece, stretch: str) -> bool:
        # One character before the term is often its first by chance, as in 用用户名登录.
        shortest = 2 if word.span.start < span.start and not stretch.isascii() else 1
        return word.kind is Kind.WORD and shortest <= len(stretch) < len(term)

    before = (word for word in words if is_repeated(word, text[word.span.start : span.start]))
    starts = [word.span.start for word in before if term.startswith(text[word.span.start : span.start].strip())]
    after = (word for word in words if is_repeated(word, text[span.end : word.span.end]))
    ends = [word.span.end for word in after if term.endswith(text[span.end : word.span.end].strip())]
    # The term 用量 already lies across the words 服用 and 量.
    if len(term) > span.length == 1 and text.endswith(term, 0, span.end):
        starts.append(whole_words(words, Span(span.end - len(term), span.end)).start)
    return Span(min(starts, default=span.start), max(ends, default=span.end))


def with_paraphrase(text: str, words: Sequence[Piece], span: Span, entry: Entry) -> Span:
    """A term of several words also takes the modifier that begins as it does: 可更新的能源 for 可再生能源."""
    first = entry.target[0]
    if " " not in entry.source or not is_ideographic(first) or first in span.of(text):
        return span
    for word in reversed([word for word in words if word.span.end <= span.start]):
        if word.kind is Kind.SIGN or span.start - word.span.start > _LONGEST_MODIFIER or word.span.of(text) in "はがを":
            break
        stretch = text[word.span.start : span.start]
        # One shared character may be chance, unless a particle ties the modifier to the site.
        is_tied = not set("的のな").isdisjoint(stretch + span.of(text))
        if stretch[0] == first and (is_tied or stretch.startswith(entry.target[:2])):
            return Span(word.span.start, span.end)
    return span


def leaves_first_part(text: str, words: Sequence[Piece], span: Span, term: str) -> bool:
    """Whether the term has a first part of its own where the old compound keeps one: 系列会社 is no 系列子会社."""
    old = span.of(text)
    if not (term.endswith(old) and term != old and is_ideographic(old)):
        return False
    return any(
        word.span.end == span.start and word.kind is Kind.WORD and is_native(word.span.of(text)) for word in words
    )


def has_many_words(words: Sequence[Piece], span: Span) -> bool:
    """More than one word of a source is likely to become."""
    return sum(word.is_content for word in words if span.contains(word.span)) > _MOST_WORDS_FOR_ONE


def is_one_word(entry: Entry) -> bool:
    return entry.source.isascii() and entry.source.isalpha()


def is_denying(entry: Entry) -> bool:
    """Whether its source is an English word such as "unknown", which a draft may render as "not known"."""
    return bool(_DENYING.match(entry.source.lower()))
