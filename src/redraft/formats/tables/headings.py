"""What a column's heading says: a label, a language, or both."""

import re
from collections.abc import Container
from typing import NamedTuple

from redraft.core.language_tags import language_names, language_tag, region_names
from redraft.formats.fields import tidy

_FILLERS = frozenset("term terms text segment begriff benennung".split())
# Other codes are too often something else, as "ID", "MT", "No" and "OS" are.
_PLAIN_CODES = frozenset(
    "ar bg bn ca cs da de el en es et eu fa fi fr ga gl he hi hr hu it ja kk ko lt lv ms nb nl nn pl pt ro ru sk sl sq "
    "sr sv sw ta th tr uk ur vi zh".split()
)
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
        # A longer word is a language's name. A three-letter code must be in capitals.
        is_plain = len(word) > 3 or (code in _PLAIN_CODES and (len(word) == 2 or written[index].isupper()))
        if is_plain or code in expected or (region and re.search(rf"\b{word}[-_][A-Z]{{2}}\b", text)):
            rest = words[:index] + words[index + 1 + len(region) :]
            label = " ".join(other for other in rest if other not in ("language", "sprache"))
            tag = language_tag(" ".join([code, *region]))
            # "German (de)" names its language twice, and "German (de-CH)" more exactly the second time.
            again = heading_of(label, [code]) if label else Heading("")
            return again if again.language.startswith(code) else Heading(label, tag)
    return Heading(" ".join(words))


def _region(words: list[str]) -> list[str]:
    """The leading words that name a country, a script, or a script and a country."""
    lengths = (length for length in range(_LONGEST_REGION, 0, -1) if " ".join(words[:length]) in region_names())
    found = words[: next(lengths, 0)]
    is_script = len(region_names().get(" ".join(found), "")) == len("Latn")
    return found + _region(words[1:]) if is_script else found
