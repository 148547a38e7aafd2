"""The dictionary of Chinese words, and the lists of those that grammar must know. Both are in simplified characters."""

from pathlib import Path
from typing import NamedTuple

from redraft.languages.unspaced.tables import read_dictionary, read_lists

_FOLDER = Path(__file__).parent
LISTS = read_lists(_FOLDER / "lists.txt")
NOUN, VERB, MODIFIER = _KINDS = "noun", "verb", "modifier"


class Word(NamedTuple):
    """`cost` is in nats. `kinds` are the parts of speech that it can be, and the first of its `measures` is usual."""

    cost: float
    kinds: frozenset[str]
    measures: tuple[str, ...]


def _read() -> dict[str, Word]:
    words: dict[str, Word] = {}
    for (cost, *tags), members in read_dictionary(_FOLDER / "words.txt.gz"):
        measures = tuple(tag for tag in tags if tag in LISTS["measure"])
        words.update(dict.fromkeys(members, Word(float(cost), frozenset(tags).intersection(_KINDS), measures)))
    return words


WORDS = _read()
UNKNOWN = Word(15.0, frozenset(), ())
_SIMPLIFIED = {ord(old): new for _, pairs in read_dictionary(_FOLDER / "characters.txt.gz") for old, new in pairs}


def simplified(text: str) -> str:
    """Every character keeps its offset."""
    return text.translate(_SIMPLIFIED)
