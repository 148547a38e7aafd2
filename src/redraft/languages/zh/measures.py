"""The measure word that a noun takes after a number or a demonstrative."""

from collections.abc import Sequence

from redraft.core.spans import Change, Span
from redraft.languages.unspaced.lattice import Kind, Piece
from redraft.languages.zh.lexicon import LISTS, MODIFIER, NOUN, UNKNOWN, WORDS, leaning, simplified
from redraft.languages.zh.segmenting import is_counting
from redraft.languages.zh.terms import Term, term_of

_GENERAL = "个"
_TRADITIONAL = {pair[0]: pair[1] for pair in LISTS["traditional measure"]}
_ALIKE = {frozenset(pair) for pair in LISTS["alike measures"]}
_MOST_MODIFIERS = 4


def measure_changes(term: Term, text: str, words: Sequence[Piece], span: Span) -> tuple[Change, ...]:
    plain = simplified(text)
    if not term.measures or not _is_head(plain, words, span) or (offset := _measure_at(plain, words, span)) is None:
        return ()
    old, new = plain[offset], term.measures[0]
    if any(old == measure or frozenset(old + measure) in _ALIKE for measure in term.measures):
        return ()
    old_measures = term_of(span.of(text)).measures
    if old == _GENERAL and (new not in LISTS["firm measure"] or new in old_measures):
        return ()
    # The dictionary's lists are short: one that lacks the draft's choice for the old noun may lack it for the new.
    if old != _GENERAL and old not in old_measures and new not in LISTS["firm measure"]:
        return ()
    if new == _GENERAL and old not in LISTS["firm measure"]:
        return ()
    return (Change(Span(offset, offset + 1), _spelled(new, text + term.word)),)


def missing_measure(term: Term, text: str, span: Span) -> str:
    """What must come before the term where the old noun needed no measure word: 三页 becomes 三个页面."""
    plain, own = simplified(text), LISTS["own measure"]
    if span.of(plain) in own and simplified(term.word) not in own and is_counting(plain[: span.start]):
        is_pointed_at = plain[: span.start].endswith(("该", "此", "各", "某"))
        return "" if is_pointed_at else _spelled((*term.measures, _GENERAL)[0], text + term.word)
    return ""


def _spelled(measure: str, text: str) -> str:
    return _TRADITIONAL.get(measure, measure) if leaning(text) > 0 else measure


def _is_head(plain: str, words: Sequence[Piece], span: Span) -> bool:
    """In 一台打印机驱动程序 the measure word would belong to the last noun."""
    following = next((word for word in words if word.span.start >= span.end and word.kind is not Kind.SPACE), None)
    if not (following and following.is_content):
        return True
    kinds = WORDS.get(following.span.of(plain), UNKNOWN).kinds
    return bool(kinds) and kinds != {NOUN} and not WORDS[following.span.of(plain)].measures


def _measure_at(plain: str, words: Sequence[Piece], span: Span) -> int | None:
    """The offset of the measure word before the span and its modifiers."""
    before = [word for word in words if word.span.end <= span.start and word.kind is not Kind.SPACE]
    has_particle = False
    for word in reversed(before[-_MOST_MODIFIERS - 1 :]):
        spelling, last = word.span.of(plain), word.span.end - 1
        if len(spelling) <= 2 and plain[last] in LISTS["measure"] and is_counting(plain[:last]):
            return last
        # In 这台设备的电源 it belongs to the owner.
        if has_particle and WORDS.get(spelling, UNKNOWN).kinds == {NOUN} and len(spelling) > 1:
            return None
        if has_particle and word.is_content and MODIFIER not in WORDS.get(spelling, UNKNOWN).kinds:
            return None
        if not (word.is_content or spelling in ("的", "很", "更", "最")):
            return None
        has_particle = has_particle or spelling == "的"
    return None
