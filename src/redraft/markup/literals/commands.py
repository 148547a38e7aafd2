"""Commands and keywords without quotation marks, which only their context gives away."""

from collections.abc import Iterator

import regex

from redraft.core.spans import Span
from redraft.markup.literals.naming import is_named, is_naming_noun
from redraft.markup.literals.pairs import (
    ARTICLES,
    FLAG,
    FUNCTION_WORDS,
    LETTER,
    Certainty,
    Literal,
    Pair,
    nearest,
    places,
    shared_runs,
    word_before,
)

_TOKEN = regex.compile(
    rf"(?<![{LETTER}-]|[{LETTER}]['’])(?:{FLAG}|[a-z][a-z0-9]*+(?:[./-]++[a-z0-9]++)*+)(?![{LETTER}])"
)
_CAPITALISED = regex.compile(rf"(?<=\p{{Ll}} )[A-Z][a-z]++(?![{LETTER}])")
_ARGUMENT = regex.compile(r" (?:<[^<>]|\[[-<(\w]|\(-)")
# What an English sentence does with a word that has no article: "type exit to leave", "set depth to 3".
_USED = regex.compile(
    r"""(?ix)
    (?<=(?:^|[.,;]\ |\b(?:please|then|or|first|not|to)\ )(?:run|type|execute|call|invoke)\ )
    \w+(?:\ (?:to|and|first)\b|\.?$)
    | (?<=\bset\ )\w+\ to\b
    """
)
_CONSTANTS = frozenset(["true", "false", "null", "none"])


def commands(pair: Pair) -> Iterator[Literal]:
    """Lower-case words that both sides have in a row, or beside an argument, or that both call a command."""
    if pair.is_copy and pair.source[:1].isupper():
        return
    if not any(word.islower() for word in pair.shared_words - FUNCTION_WORDS):
        return
    tokens = [Span(*match.span()) for match in _TOKEN.finditer(pair.source) if match[0] not in FUNCTION_WORDS]
    for run in shared_runs(pair, tokens):
        span = Span(run[0].start, run[-1].end)
        texts = [token.of(pair.source) for token in run]
        words = [text for text in texts if text.isalpha() and not is_naming_noun(text)]
        if (not words and len(run) > 1) or _is_untranslated_prose(pair, span):
            continue
        is_introduced = word_before(pair.source, span.start) in ARTICLES
        has_code = not all(map(str.isalpha, texts)) or _has_argument(pair, span)
        if has_code and words and (len(words) > 1 or not is_introduced):
            yield from pair.shared(span, Certainty.CODE)
        elif len(run) == 1 and texts[0].isalpha():
            yield from _keyword(pair, span)
        # "the account manager" is a phrase that the language has borrowed, and "the volume prune command" is not.
        elif not has_code and (not is_introduced or any(is_named(pair.source, word) for word in run)):
            yield from pair.shared(span, Certainty.PHRASE)


def identifiers(pair: Pair) -> Iterator[Literal]:
    """A capitalised word in "the class Invoice"."""
    for match in _CAPITALISED.finditer(pair.source) if not pair.source[1:].islower() else ():
        if match[0] in pair.shared_words and is_named(pair.source, Span(*match.span())):
            yield from _keyword(pair, Span(*match.span()))


def uncapitalised(pair: Pair) -> Iterator[Literal]:
    """For a draft in a language that capitalises each noun that it borrows."""
    for word in pair.shared_words - FUNCTION_WORDS if not pair.is_copy else ():
        if word.islower() and len(word) > 2 and (in_draft := places(word, pair.draft)):
            found = places(word, pair.source)
            in_source = [nearest(found, pair.source, span, pair.draft) for span in in_draft if found]
            if in_source:
                yield Literal(Certainty.NOT_A_NOUN, in_source, in_draft)


def _is_untranslated_prose(pair: Pair, span: Span) -> bool:
    before = word_before(pair.source, span.start)
    return len(before) > 2 and before in FUNCTION_WORDS and f"{before} {span.of(pair.source)}" in pair.draft


def _has_argument(pair: Pair, span: Span) -> bool:
    if not _ARGUMENT.match(pair.source, span.end):
        return False
    return any(_ARGUMENT.match(pair.draft, place.end) for place in places(span.of(pair.source), pair.draft))


def _keyword(pair: Pair, span: Span) -> Iterator[Literal]:
    word = span.of(pair.source)
    found = places(word, pair.draft)
    if not (word in _CONSTANTS or _USED.match(pair.source, span.start)):
        found = [place for place in found if is_named(pair.draft, place)] if is_named(pair.source, span) else []
    if found:
        yield Literal(Certainty.CODE, [span], [nearest(found, pair.draft, span, pair.source)])
