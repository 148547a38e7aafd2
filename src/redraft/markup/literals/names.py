"""Names of products and features, and keywords in capitals, that the draft leaves as they are."""

from collections.abc import Iterator

import regex

from redraft.core.spans import Span
from redraft.core.words import occurrences
from redraft.markup.literals.pairs import FUNCTION_WORDS, LETTER, Certainty, Literal, Pair, nearest, places

_NAME_WORD = rf"(?:[A-Z]|[a-z](?=[A-Z]))[{LETTER}]*+(?:-[A-Z][{LETTER}]*+)*+"
_LINK = r"(?:for|of|and|to|by|on|in|&|\d+)"
_CAPITALISED_RUN = regex.compile(rf"(?<![{LETTER}]){_NAME_WORD}(?:(?: {_LINK})? {_NAME_WORD})++")
_CHUNK = regex.compile(r"\S+")
_LONGEST_NAME = 8
_START, _END, _HYPHEN = map(regex.compile, (rf"(?<![{LETTER}])", rf"(?![{LETTER}])", "(?=-)"))
_ENDING = regex.compile(rf"\p{{Latin}}{{0,3}}(?![{LETTER}])")
_LOWER_CASE_WORD = regex.compile(r"\b(?!(?:and|for|the|with|from)\b)\p{Ll}{3}")
_SINGLE = regex.compile(rf"(?<![{LETTER}])[A-Z][A-Za-z0-9]++(?![{LETTER}])")
_IN_SENTENCE = regex.compile(r"(?<=\b\p{Ll}+,? |^\p{Lu}\p{Ll}+ )")
# Well-known products whose name is one ordinary word.
_PRODUCTS = frozenset(
    "Access Acrobat Amazon Android Apple Chrome Edge Excel Exchange Explorer Finder Illustrator Keynote Numbers Office "
    "Opera Oracle Outlook Pages Paint Publisher Python Safari Slack Steam Teams Windows Word Writer Zoom".split()
)
_HYPHENATED = regex.compile(rf"(?<![{LETTER}-])[A-Z][a-z]*+(?:-[A-Z][a-z]++)++(?![{LETTER}])")


def hyphenated_names(pair: Pair) -> Iterator[Literal]:
    """Headers and cmdlets, such as "Content-Length". Only a heading would write prose so."""
    for match in _HYPHENATED.finditer(pair.source) if "-" in pair.source else ():
        if _LOWER_CASE_WORD.search(pair.source):
            yield from pair.shared(Span(*match.span()), Certainty.PHRASE)


def names(pair: Pair) -> Iterator[Literal]:
    """Two or more capitalised words in a row."""
    for run in _CAPITALISED_RUN.finditer(pair.source):
        if pair.shared_words.isdisjoint(run[0].replace("-", " ").split()):
            continue
        words = [Span(*word.span()).shifted(run.start()) for word in _CHUNK.finditer(run[0])]
        while words:
            for count in range(min(len(words), _LONGEST_NAME), 1, -1):
                span = Span(words[0].start, words[count - 1].end)
                if _is_name(span.of(pair.source), pair) and (in_draft := _in_draft(span.of(pair.source), pair.draft)):
                    yield Literal(Certainty.PHRASE, [span], in_draft)
                    break
            else:
                count = 1
            del words[:count]


def _is_name(text: str, pair: Pair) -> bool:
    words = text.split()
    if words[0].lower() in FUNCTION_WORDS or words[-1] in FUNCTION_WORDS or not (words[0][0] + words[-1][0]).isalpha():
        return False
    if len(words) > 2:
        return not text.isupper()
    # Where every word has a capital, as in a label, an acronym with one word is an ordinary phrase: "USB Port".
    has_acronym = any(map(str.isupper, words))
    return not (pair.is_copy or text.isupper()) and (not has_acronym or bool(_LOWER_CASE_WORD.search(pair.source)))


def _in_draft(name: str, draft: str) -> list[Span]:
    """A name may take an ending. In a longer compound, hyphens join its words."""
    if name.partition(" ")[0] not in draft:
        return []
    draft, is_short = draft.replace("\n", " "), name.count(" ") == 1
    spellings = ((name, _ENDING), (name.replace(" ", "-"), _HYPHEN if is_short else _END))
    return [
        Span(span.start, rest.end())
        for spelling, following in spellings
        for span in occurrences(spelling, draft)
        if _START.match(draft, span.start) and (rest := following.match(draft, span.end))
    ]


def single_words(pair: Pair) -> Iterator[Literal]:
    """A keyword in capitals amid lower case, a trade mark, or a well-known product."""
    is_shouted = pair.source.isupper() and pair.draft.isupper()
    for match in _SINGLE.finditer(pair.source):
        word, span, following = match[0], Span(*match.span()), pair.source[match.end() : match.end() + 1]
        if word not in pair.shared_words:
            continue
        is_heading = span.start == 0 and following in (":", "!")
        is_keyword = word.isupper() and not (is_shouted or is_heading)
        is_product = following in ("®", "™") or (word in _PRODUCTS and _IN_SENTENCE.match(pair.source, span.start))
        if is_keyword:
            yield from pair.shared(span, Certainty.WORD)
        elif is_product and (found := places(word, pair.draft)):
            yield Literal(Certainty.WORD, [span], [nearest(found, pair.draft, span, pair.source)])
