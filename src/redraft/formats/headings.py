"""What a column's heading says: a label, a language, or both."""

import re
from collections.abc import Container
from typing import NamedTuple

from redraft.formats.fields import tidy
from redraft.formats.languages import language_names, language_tag, region_names

_FILLERS = frozenset("term terms text segment begriff benennung language sprache".split())
# Headings that are language codes by accident.
_NOT_LANGUAGES = frozenset("id no nr mt to is as or an be in on of my".split())
_LONGEST_REGION = 3


class Heading(NamedTuple):
    """The label of "Source term (EN)" is "source", and "German" has none."""

    label: str
    language: str = ""


def heading_of(text: str, expected: Container[str] = ()) -> Heading:
    """`expected` holds language codes that count even where they could be words."""
    written = re.findall(r"[^\W_]+", tidy(text[:200]))
    written = [word for word in written if word.lower() not in _FILLERS] or written
    words = [word.lower() for word in written]
    for index, word in enumerate(words):
        code = language_names().get(word)
        if not code:
            continue
        region = _region(words[index + 1 :])
        is_doubtful = word in _NOT_LANGUAGES or (len(word) == 3 and not written[index].isupper())
        if not is_doubtful or code in expected or (region and re.search(rf"\b{word}[-_][A-Z]{{2}}\b", text)):
            label = " ".join(words[:index] + words[index + 1 + len(region) :])
            tag = language_tag(" ".join([code, *region]))
            # "German (de)" names its language twice, and "German (de-CH)" more exactly the second time.
            again = heading_of(label, [code]) if label else Heading("")
            return again if again.language.startswith(code) else Heading(label, tag)
    return Heading(" ".join(words))


def _region(words: list[str]) -> list[str]:
    """The leading words that name a country or script."""
    lengths = (length for length in range(_LONGEST_REGION, 0, -1) if " ".join(words[:length]) in region_names())
    return words[: next(lengths, 0)]
