"""Whether OpenThesaurus lists two German words as synonyms."""

import gzip
import re
from functools import lru_cache
from importlib.resources import files

from redraft.core.once import once
from redraft.core.words import occurrences
from redraft.languages.de.nouns import analyse
from redraft.languages.de.tagging import lemma_as, word_tag

_SHORTEST_FIRST_PART, _SHORTEST_LAST_PART = 3, 4
_REMARK = re.compile(r"\([^()\n]*\)")


def are_synonyms(one: str, other: str) -> bool:
    """A compound also counts as its last part."""
    return not _synonyms(_with_last_parts(_spellings(one))).isdisjoint(_with_last_parts(_spellings(other)))


def _spellings(word: str) -> frozenset[str]:
    """As it stands, and in its dictionary form as a noun and as any other word."""
    if not (word := word.lower()).replace("-", "").isalpha():
        return frozenset([word])
    return frozenset([word, lemma_as(word, word_tag(word)), *(noun.lemma for noun in analyse(word))])


def _with_last_parts(words: frozenset[str]) -> frozenset[str]:
    cuts = ((word, cut) for word in words for cut in range(_SHORTEST_FIRST_PART, len(word) - _SHORTEST_LAST_PART + 1))
    return words | {word[cut:] for word, cut in cuts}


@lru_cache(maxsize=5000)
def _synonyms(words: frozenset[str]) -> frozenset[str]:
    """Those that share a line with any of the words. Searching is quicker than an index would be to build."""
    text, listed = _thesaurus()
    places = (span.start for word in words & listed for span in occurrences(f";{word};", text))
    lines = (text[text.rfind("\n", 0, place) + 1 : text.find("\n", place)] for place in places)
    return frozenset(word for line in lines for word in line.strip(";").split(";"))


@once
def _thesaurus() -> tuple[str, frozenset[str]]:
    """A line for each sense, with a semicolon on both sides of each word. And all those words."""
    text = gzip.decompress(files(__package__).joinpath("openthesaurus.txt.gz").read_bytes()).decode()
    text = _REMARK.sub("", text).lower().replace("\n", ";\n;").replace(" ;", ";").replace("; ", ";")
    return text, frozenset(text.split(";"))
