"""Literals that their shape or their quotation marks give away."""

from collections.abc import Iterator

import regex
from rapidfuzz import fuzz

from redraft.core.spans import Span
from redraft.core.stand_ins import PLACEHOLDER
from redraft.markup.literals.pairs import FLAG, LETTER, Certainty, Literal, Pair, nearest, places

# No prose looks like a long flag, or like the ":name" of Laravel and SQL, so these need no partner.
_LONE = regex.compile(rf"""(?<![{LETTER}-])(?=--){FLAG}|:(?<![^\s("'„“«]:)[A-Za-z][A-Za-z0-9]++""")
_PIECE = rf"[A-Za-z0-9*{PLACEHOLDER}][A-Za-z0-9_*{PLACEHOLDER}-]*+"
_CODE_WORD = regex.compile(
    rf"""
    <[^<>\s][^<>\n]{{0,60}}>                                    # a blank to fill in: <file>
    | (?<![{LETTER}-])(?![A-Z]?+[a-z]*+(?:[ ,](?!=)|$))(?:    # not a plain word, which saves time
        {FLAG}(?:=[a-z0-9][\w,.:/-]*(?<![,.:]))?
      | (?:@:|[:@!\#.\\])[A-Za-z][A-Za-z0-9]++(?:[.:/-][A-Za-z0-9]++)*+       # :user, @name, .ignore
      | \[\[[\w .-]++\]\] | \[[A-Za-z][A-Za-z_ ]++\](?!{PLACEHOLDER}) | \{{\w++\}} | \|[\w-]++\|
      | \(\(\w++\)\) | [a-z]++:// | {_PIECE}\ =\ {_PIECE}
      | [a-z]{_PIECE}(?:\|{_PIECE})++                           # on|off
      | (?![a-z]++[.:][A-Z][a-z]*+\b(?!\.\w)){_PIECE}(?:(?:[.=\\]|::?|->){_PIECE})++   # keys, but not "the end.Then"
      | [a-z]{_PIECE}[:=](?=[<\[])                               # before a blank: depth=<n>
      | (?=[a-z]){_PIECE}(?:/{_PIECE})++/? | /[a-z]{{2,}}+
      | {_PIECE}\(\d?\)                                         # calls, and pages of a manual
      | [A-Za-z][a-z]++[A-Z][A-Za-z0-9]++                       # camelCase and PascalCase
      | (?!non-)[a-z]{{2,}}+(?:--?[a-z0-9]++)++(?![{LETTER}])
    )
    """,
    regex.VERBOSE,
)
# A key in the draft stays even if it is misspelt.
_DOTTED = regex.compile(rf"(?<![{LETTER}.-])[a-z]{{3,}}+(?:\.[a-z]{{3}}[A-Za-z0-9]*+)++(?![{LETTER}])")
# Each of those has a sign before its end, or a capital inside a word.
_SIGN = regex.compile(r"[^\w\s,;?'\"].|[a-z][A-Z]", regex.DOTALL)
_VALUE = regex.compile(r"(?<=\w)=[a-z]{3,}+")
_LEAST_LIKENESS = 90
_HAS_WORD = regex.compile(r"[A-Za-z]{3}|^-|^<")
# Where a source is only a key, such as "cart.checkout", the draft has the text that it stands for.
_KEY = regex.compile(r"\s*[A-Za-z][\w-]+(?:(?:\.|::)[A-Za-z0-9][\w-]+)+\s*", regex.ASCII)

_QUOTES = "\"'`‘’‚“”„«»‹›「」『』"
_QUOTE = regex.compile(f"[{_QUOTES}]")
_QUOTED = regex.compile(
    rf"(?<![{LETTER}])(?:[«‹] ?|[{_QUOTES}])([^{_QUOTES}]{{1,200}}?)(?: ?[»›]|[{_QUOTES}])(?![{LETTER}])"
)
_ENDING = r"(?:e?s|e?d|[a-z]?ing|[a-z]ed)?"


def _lone(text: str) -> list[Span]:
    return [Span(*match.span()) for match in _LONE.finditer(text)] if "--" in text or ":" in text else []


def shaped(pair: Pair) -> Iterator[Literal]:
    if _KEY.fullmatch(pair.source):
        yield Literal(Certainty.CODE, [Span(0, len(pair.source))], [])
    yield from (Literal(Certainty.CODE, [span], []) for span in _lone(pair.source))
    yield from (Literal(Certainty.CODE, [], [span]) for span in _lone(pair.draft))
    for key in _DOTTED.finditer(pair.draft) if "." in pair.draft.rstrip(".") else ():
        yield Literal(Certainty.CODE, [], [Span(*key.span())])
    for match in _CODE_WORD.finditer(pair.source) if pair.shared_words and _SIGN.search(pair.source) else ():
        if _HAS_WORD.search(match[0]) and (in_draft := _places_of_code(match[0], pair.draft)):
            yield Literal(Certainty.CODE, [Span(*match.span())], in_draft)
    for match in _VALUE.finditer(pair.source) if "=" in pair.source else ():
        yield from pair.shared(Span(*match.span()), Certainty.CODE)


def _places_of_code(code: str, draft: str) -> list[Span]:
    """English gives even code a plural: "pre-push-hooks"."""
    singulars = (code.removesuffix("s"), code.removesuffix("es")) if code.endswith("s") and "-" in code else ()
    return next(filter(None, (places(text, draft) for text in (code, *singulars))), [])


def quoted(pair: Pair) -> Iterator[Literal]:
    """What either side quotes, and the other has too. A single capitalised word is a label, which gets translated."""
    in_source, in_draft = _quotations(pair.source), _quotations(pair.draft)
    for text in in_source | in_draft:
        sources, drafts = in_source.get(text, []), in_draft.get(text, [])
        if not text.isalpha():
            sources, drafts = places(text, pair.source), places(text, pair.draft) or _misspelt(text, in_draft)
        elif not text.islower():
            continue
        elif not sources:
            forms = places(text, pair.source) or _forms(text, pair.source)
            sources = [nearest(forms, pair.source, span, pair.draft) for span in drafts if forms]
        elif not drafts and len(bare := places(text, pair.draft)) == len(places(text, pair.source)):
            drafts = [nearest(bare, pair.draft, span, pair.source) for span in sources if bare]
        if sources and drafts:
            yield Literal(Certainty.PHRASE if text[0].isupper() else Certainty.CODE, sources, drafts)


def _misspelt(code: str, quotations: dict[str, list[Span]]) -> list[Span]:
    alike = (text for text in quotations if " " not in code and fuzz.ratio(text, code) >= _LEAST_LIKENESS)
    return [span for text in alike for span in quotations[text]]


def _quotations(text: str) -> dict[str, list[Span]]:
    found: dict[str, list[Span]] = {}
    for match in _QUOTED.finditer(text) if _QUOTE.search(text) else ():
        if _HAS_WORD.search(match[1]):
            found.setdefault(match[1], []).append(Span(*match.span(1)))
    return found


def _forms(word: str, source: str) -> list[Span]:
    """A translator who writes 'run "fetch"' for "fetching" means the command."""
    forms = regex.finditer(rf"(?i)(?<![\w-]){word.removesuffix('e')}e?{_ENDING}\b", source)
    return [Span(*match.span()) for match in forms]
