"""Which of the words at a site a Chinese term can replace. `plain` is the draft in simplified characters."""

import re
from collections.abc import Sequence

from redraft.core.entries import Entry
from redraft.core.spans import Span
from redraft.languages.unspaced.lattice import Piece
from redraft.languages.unspaced.sites import DROPS_A_PART, is_denying
from redraft.languages.zh.lexicon import LISTS, NOUN, UNKNOWN, VERB, WORDS, simplified
from redraft.languages.zh.segmenting import is_counting
from redraft.languages.zh.terms import Term

NEGATION = re.compile("[不未无非没否禁]")


def without_measure(plain: str, words: Sequence[Piece], span: Span) -> Span | None:
    """The measure word after a number is no part of the noun. None if nothing else is there."""
    first = next(word for word in words if word.span.overlaps(span))
    if first.span.of(plain) not in LISTS["measure"] or not is_counting(plain[: span.start]):
        return span
    if first.span.end < span.end:
        return Span(first.span.end, span.end)
    return span if first.is_content else None


def has_two_phrases(plain: str, words: Sequence[Piece], span: Span) -> bool:
    """Whether a preposition or a conjunction stands between the words."""
    inner = [word.span.of(plain) for word in words if span.contains(word.span)][1:-1]
    return not set(inner).isdisjoint(LISTS["between phrases"])


def without_second_word(term: Term, plain: str, words: Sequence[Piece], span: Span) -> Span:
    """A noun leaves the verb after it, a verb its object, and a word that resembles the term a head that does not."""
    cut = next((word.span.end for word in words if word.span.start == span.start), span.end)
    inside = Span(span.start, cut), Span(cut, span.end)
    if inside[0].length < 2 or inside[1].length != 2:
        return span
    first, last = (WORDS.get(one.of(plain), UNKNOWN).kinds for one in inside)
    is_subject = first == {NOUN} and last == {VERB} and term.kinds == {NOUN}
    is_governing = VERB in first and last == {NOUN} and term.kinds == {VERB}
    in_term = [not set(one.of(plain)).isdisjoint(simplified(term.word)) for one in inside]
    is_modifier = in_term == [True, False] and len(term.word) == 2 and inside[1].of(plain) not in LISTS["kind noun"]
    return inside[0] if is_subject or is_governing or is_modifier else span


def without_second_coverb(new: str, plain: str, span: Span) -> Span:
    """设为 gives way to 设置为, and 转换为 does not become 转换为成."""
    if len(new) > 1 and new.endswith(LISTS["coverb"]):
        is_doubled = plain.startswith(new[-1], span.end) or (
            new[-1] in "为成" and plain.startswith(("为", "成"), span.end)
        )
        return Span(span.start, span.end + is_doubled) if new not in WORDS or new in LISTS["verb with coverb"] else span
    return Span(span.start, span.end - (span.of(plain) in LISTS["verb with coverb"]))


def can_replace(term: Term, old: str) -> bool:
    new = simplified(term.word)
    if old in LISTS["fixed verb"] or (new in old and new != old and len(new) == 1):
        return False
    if old.startswith(new) and old.removeprefix(new) in LISTS["agent suffix"]:
        return False
    # A verb that has the term's noun or adjective in it says more, as 出错 does than 错误.
    is_verb = old in LISTS["verb with object"] or (
        len(old) == len(new) == 2 and WORDS.get(old, UNKNOWN).kinds == {VERB}
    )
    return not (is_verb and term.kinds and VERB not in term.kinds and set(old) & set(new))


def with_or_without_negation(
    entry: Entry, term: Term, plain: str, words: Sequence[Piece], span: Span
) -> list[tuple[Span, float]]:
    """The stretches that the term may replace, each with its penalty. A term that denies takes the denial too."""
    old, new = span.of(plain), simplified(term.word)
    # 禁用 and 无视 are things that one does, or does not do.
    if is_denying(entry) or (new.startswith(LISTS["negative prefix"]) and VERB not in term.kinds):
        wanted = LISTS["negation" if is_denying(entry) else "negative prefix"]
        negations = (word.span for word in words if word.span.end == span.start and word.span.of(plain) in wanted)
        return [(Span(next(negations, span).start, span.end), 0.0)]
    if len(old) < 3 or not old.startswith(LISTS["negative prefix"]) or old[1:] not in WORDS or NEGATION.search(new):
        return [(span, 0.0)]
    # The dictionary has 不相容 as a word, of which "compatible" renders only the rest.
    return [(Span(span.start + 1, span.end), 1.0), (span, DROPS_A_PART)]
