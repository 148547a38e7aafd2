"""Commands and keywords without quotation marks, which only their context gives away."""

from collections.abc import Iterator

import regex

from redraft.core.spans import Span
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

_TOKEN = regex.compile(rf"(?<![{LETTER}'’-])(?:{FLAG}|[a-z][a-z0-9]*+(?:[./-]++[a-z0-9]++)*+)(?![{LETTER}])")
_ARGUMENT = regex.compile(r" (?:<[^<>]|\[[-<(\w]|\(-)")

# The nouns that name a piece of code, by their stems in each language.
_NAMING = (
    r"(?:(?:sub|sous-|sotto|unter)?(?:comm?and|befehl|kommando)|opdracht|polecen|команд|コマンド|命令"
    r"|opti[oe]n?|opci[oó]n|opzion|opç|opcj|опци|オプション|选项|選項|flag|schalter|флаг"
    r"|param[eè]t|parámet|parâmet|параметр|パラメータ|参数|參數|argument|argoment|аргумент|引数"
    r"|keyword|schlüsselw|(?:cl[ée]|clave|chiave|chave)s?\b|sleutelwoord|trefwoord|kluczow"
    r"|ключевое слово|キーワード|关键字|關鍵字"
    r"|att?ribut|atrybut|атрибут|属性|propert|eigenschaft|propri[eé]|propiedad|eigenschap|właściwoś|свойств|プロパティ"
    r"|variab|variáv|zmienn|переменн|変数|变量|dire[ck]?t?tiv|dyrektyw|директив)"
)
_NAMING_NOUN = regex.compile(rf"(?i){_NAMING}\w{{0,4}}")
_NAMED_BEFORE = regex.compile(rf"(?i)(?<=(?<![{LETTER}]){_NAMING}\p{{L}}{{0,4}}? ?)")
_NAMED_AFTER = regex.compile(rf"(?i)[ -]?{_NAMING}")
_RUN = regex.compile(
    r"(?i)(?<=(?:^|[.,;] |\b(?:please|then|or|first) )(?:run|type|execute|call) )\w+ (?:to|and|first)\b"
)

# A line of a synopsis, after a label such as "usage:".
_SYNOPSIS = regex.compile(r"(?m)^(?:[^:\n]{1,20}[:：])? *+(?=[a-z\[(<-])(.*(?:[\[<]|(?<!\w)--?\w|\(.*\|).*)$")
_BLANK = regex.compile(r"<[^<>]*>|\[[\p{L} ]+\]|\b\p{Lu}+\b")
_WORD = regex.compile(r"[^\W_]+")


def commands(pair: Pair) -> Iterator[Literal]:
    """Lower-case words that both sides have in a row, or beside an argument, or that both call a command."""
    if pair.is_copy and pair.source[:1].isupper():
        return
    tokens = [Span(*match.span()) for match in _TOKEN.finditer(pair.source) if match[0] not in FUNCTION_WORDS]
    for run in shared_runs(pair, tokens):
        span = Span(run[0].start, run[-1].end)
        texts = [token.of(pair.source) for token in run]
        words = [text for text in texts if text.isalpha() and not _NAMING_NOUN.fullmatch(text)]
        if not words or _is_untranslated_prose(pair, span):
            continue
        is_introduced = word_before(pair.source, span.start) in ARTICLES
        has_code = not all(map(str.isalpha, texts)) or _has_argument(pair, span)
        if has_code and (len(words) > 1 or not is_introduced):
            yield from pair.shared(span, Certainty.CODE)
        elif len(run) > 1 and not has_code:
            yield from pair.shared(span, Certainty.PHRASE)
        elif len(run) == 1:
            yield from _named(pair, span)


def _is_untranslated_prose(pair: Pair, span: Span) -> bool:
    before = word_before(pair.source, span.start)
    return len(before) > 2 and before in FUNCTION_WORDS and f"{before} {span.of(pair.source)}" in pair.draft


def _has_argument(pair: Pair, span: Span) -> bool:
    if not _ARGUMENT.match(pair.source, span.end):
        return False
    return any(_ARGUMENT.match(pair.draft, place.end) for place in places(span.of(pair.source), pair.draft))


def _named(pair: Pair, span: Span) -> Iterator[Literal]:
    """A word in "the status command", or in "type exit to leave"."""
    found = places(span.of(pair.source), pair.draft)
    if _is_named(pair.source, span):
        found = [place for place in found if _is_named(pair.draft, place)]
    elif not _RUN.match(pair.source, span.start):
        return
    if found:
        yield Literal(Certainty.CODE, [span], [nearest(found, pair.draft, span, pair.source)])


def _is_named(text: str, span: Span) -> bool:
    return bool(_NAMED_BEFORE.match(text, span.start) or _NAMED_AFTER.match(text, span.end))


def synopses(pair: Pair) -> Iterator[Literal]:
    """In a usage line, where only the blanks are translated, every other word is part of the command."""
    if (in_source := _synopsis_words(pair.source, pair)) and (in_draft := _synopsis_words(pair.draft, pair)):
        yield from (Literal(Certainty.CODE, [span], []) for span in in_source)
        yield from (Literal(Certainty.CODE, [], [span]) for span in in_draft)


def _synopsis_words(text: str, pair: Pair) -> list[Span]:
    found = []
    for line in _SYNOPSIS.finditer(text):
        words = list(_WORD.finditer(_BLANK.sub(lambda blank: " " * len(blank[0]), line[1])))
        if all(word[0] in pair.shared_words and word[0] not in ("the", "is", "cannot") for word in words):
            found += [Span(*word.span()).shifted(line.start(1)) for word in words if word[0].islower()]
    return found
