"""The dictionary of Chinese words, and the lists of those that grammar must know. Both are in simplified characters."""

from pathlib import Path
from typing import NamedTuple

from redraft.languages.word_lists import read_dictionary, read_lists

_FOLDER = Path(__file__).parent
LISTS = read_lists(_FOLDER / "lists.txt")
NOUN, VERB, MODIFIER = _KINDS = "noun", "verb", "modifier"


class Word(NamedTuple):
    """`cost` is in nats. `kinds` are the parts of speech that it can be, and the first of its `measures` is usual.

    A start or an end is clear if English needs a phrase for the word, and that names this part of it.
    """

    cost: float
    kinds: frozenset[str]
    measures: tuple[str, ...]
    has_clear_start: bool = False
    has_clear_end: bool = False


def _read() -> dict[str, Word]:
    words: dict[str, Word] = {}
    for (cost, *tags), members in read_dictionary(_FOLDER / "words.txt.xz"):
        measures = tuple(tag for tag in tags if tag in LISTS["measure"])
        word = Word(
            float(cost), frozenset(tags).intersection(_KINDS), measures, "clear_start" in tags, "clear_end" in tags
        )
        words.update(dict.fromkeys(members, word))
    return words


WORDS = _read()
UNKNOWN = Word(15.0, frozenset(), ())
_PAIRS = {label: pairs for [label], pairs in read_dictionary(_FOLDER / "characters.txt.xz")}
_SIMPLIFIED = {ord(pair[0]): pair[1] for pairs in _PAIRS.values() for pair in pairs}
_ONLY_TRADITIONAL = frozenset(pair[0] for pair in _PAIRS["apart"])
_ONLY_SIMPLIFIED = frozenset(pair[1] for pair in _PAIRS["apart"])


def simplified(text: str) -> str:
    """Every character keeps its offset."""
    return text.translate(_SIMPLIFIED)


def leaning(text: str) -> int:
    """How many more of its characters are traditional than simplified."""
    return sum((character in _ONLY_TRADITIONAL) - (character in _ONLY_SIMPLIFIED) for character in text)


def are_in_two_scripts(one: str, other: str) -> bool:
    return leaning(one) * leaning(other) < 0
