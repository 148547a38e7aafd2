"""Cutting German text into words, and pairing its brackets and quotation marks."""

import re
from collections.abc import Sequence

from redraft.core.spans import Span
from redraft.core.stand_ins import BLOCK_BREAK, PLACEHOLDER
from redraft.core.words import Word
from redraft.languages.de import abbreviations

QUOTES = frozenset("\"'`„“”‚‘’«»‹›*[]")
SENTENCE_ENDS = frozenset([".", "!", "?", ";", ":", BLOCK_BREAK, ""])

# Endings that a reader may take or leave: "Datei(en)", "jede:r", "Kund*innen".
FEMININE_ENDING = re.compile(r"(?:[:*_·]|/-?)[iI]n(?:nen)?(?:(?<=nen)\w+|\b)|\(-?in(?:nen)?\)")
_OPTIONAL = r"-?(?:e[mnrs]?|[mnrs]|se|nen|ern)"
OPTIONAL_ENDING = re.compile(
    rf"(?<=[^\W\d]{{2}})(?:{FEMININE_ENDING.pattern}|[(\[]{_OPTIONAL}[)\]]|[:*/]{_OPTIONAL}\b)"
)

_QUOTE = "[\"'`„“”‚‘’«»]"
_WORD = re.compile(
    rf"""
    (?P<word>
        (?:\w+\.?-)?(?i:{"|".join([*abbreviations.NOUNS, *abbreviations.OTHERS])})\.(?!\w)
      | (?i:{"|".join(abbreviations.BEFORE_NUMBERS)})\.(?=\ [\d{PLACEHOLDER}])
      | [a-z]\.\ ?[A-Za-z]\.(?!\w)                                       # z. B.
      | (?:(?<=\b(?:[dD](?:e[mnrs]|ie|as)|[zZ]u[mr]|[vV]om)\ )|(?<=\b[aAiI]m\ ))\d+\.(?=\ \w)  # die 3. Zeile
      | (?:
            (?<!\w){_QUOTE}(?!\ )(?:(?!{_QUOTE}).){{1,40}}{_QUOTE}-      # "git add"-Befehl
          | (?<!\S)(?:\*?\.|--|-(?=\w\b))                                # .zip-Datei, --force, -f
        )?
        (?:{PLACEHOLDER}-)?\w+
        (?:(?:[-‐‑](?:{PLACEHOLDER}-)?|(?<=\d)[.,](?=\d)|\.(?=[a-z]))\w+)*
      | {BLOCK_BREAK} | \S
    )
    (?:{OPTIONAL_ENDING.pattern})?
    """,
    re.VERBOSE,
)
_BRACKETS = {"(": ")", "[": "]", "<": ">", "{": "}"}


def split_words(text: str) -> list[Word]:
    """A compound is one word, whatever its first part is. An optional ending belongs to no word."""
    return [Word(match["word"], Span(*match.span("word"))) for match in _WORD.finditer(text)]


def enclosures(text: str, words: Sequence[Word]) -> list[int | None]:
    """For each word, the index of the bracket or quotation mark that it stands inside. A pair's own marks do not."""
    inside: list[int | None] = [None] * len(words)
    opened: list[int] = []
    for index, (mark, (start, end)) in enumerate(words):
        is_quote = bool(re.fullmatch(_QUOTE, mark))
        starts_word = text[start - 1 : start] in "([</=: \n" and bool(text[end : end + 1].strip())
        if mark in _BRACKETS or (is_quote and starts_word):
            opened.append(index)
        elif is_quote or mark in _BRACKETS.values():
            fitting = [at for at in opened if _BRACKETS.get(words[at].text) == (None if is_quote else mark)]
            if fitting:
                first = fitting[-1]
                del opened[opened.index(first) :]
                inside[first + 1 : index] = [first if own is None else own for own in inside[first + 1 : index]]
    return inside
