"""Words and punctuation as tokens that can be put together again."""

import re
from collections.abc import Iterable

from redraft.core.words import CHUNK

Tokens = tuple[str, ...]

# On the side where punctuation clings to its neighbour, so that a word is the same token everywhere.
_JOINER = "￭"
_TOKEN = re.compile(r"(\w+(?:[-'’.]\w+)*)|\S")


def split(text: str) -> Tokens:
    tokens: list[str] = []
    for chunk in CHUNK.findall(text):
        for match in _TOKEN.finditer(chunk):
            if match.start() and match[1]:
                tokens[-1] += _JOINER
            tokens.append(_JOINER + match[0] if match.start() and not match[1] else match[0])
    return tuple(tokens)


def join(tokens: Iterable[str]) -> str:
    return re.sub(f" ?{_JOINER} ?", "", " ".join(tokens))


def places_of(phrase: Tokens, words: Tokens) -> list[range]:
    return [range(at, at + len(phrase)) for at in range(len(words)) if words[at : at + len(phrase)] == phrase]
