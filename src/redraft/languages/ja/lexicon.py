"""The dictionary of Japanese words, and the lists of those that grammar must know."""

from enum import Flag, auto
from pathlib import Path

from redraft.languages.word_lists import read_dictionary, read_lists

FOLDER = Path(__file__).parent
LISTS = read_lists(FOLDER / "lists.txt")


class Tag(Flag):
    NOUN = auto()
    # It makes a verb with する, or comes before a noun with な or with の.
    SURU = auto()
    NA = auto()
    NO = auto()
    ADJECTIVE = auto()
    ADVERB = auto()
    GODAN = auto()
    ICHIDAN = auto()
    TRANSITIVE = auto()
    INTRANSITIVE = auto()
    COMMON = auto()
    # Its honorific prefix is お, or ご.
    O = auto()  # noqa: E741
    GO = auto()
    # English needs a phrase for it, and that names its first part, or its last.
    CLEAR_START = auto()
    CLEAR_END = auto()


UNKNOWN = Tag(0)
UNINFLECTED = Tag.NOUN | Tag.SURU | Tag.NA | Tag.NO | Tag.ADVERB
_LABELS = {"お": "O", "ご": "GO"}
_MADE_BY_SUFFIX = {"化": Tag.NOUN | Tag.SURU, "的": Tag.NA, "可能": Tag.NA, "不能": Tag.NA, "済み": Tag.NO}


def _read() -> tuple[dict[str, Tag], dict[str, float], dict[str, list[str]]]:
    words: dict[str, Tag] = {}
    costs: dict[str, float] = {}
    by_stem: dict[str, list[str]] = {}
    for labels, members in read_dictionary(FOLDER / "words.txt.xz"):
        tags = Tag(sum(Tag[_LABELS.get(label, label.upper())].value for label in labels))
        words.update(dict.fromkeys(members, tags))
        if tags & UNINFLECTED:
            costs.update(dict.fromkeys(members, cost_of(tags)))
        if tags & (Tag.GODAN | Tag.ICHIDAN | Tag.ADJECTIVE):
            for word in members:
                by_stem.setdefault(word[:-1], []).append(word)
    return words, costs, by_stem


def cost_of(tags: Tag) -> float:
    return 6.0 if Tag.COMMON in tags else 8.0


# The tags of all words, the costs of those that do not inflect, and the others by all but their last letter.
WORDS, COSTS, BY_STEM = _read()


def tags_of(word: str) -> Tag:
    """With or without the long mark at the end of a loanword."""
    if tags := WORDS.get(word) or WORDS.get(word + "ー") or WORDS.get(word.removesuffix("ー")):
        return tags
    if word.startswith(LISTS["bound prefix"]) and (tags := WORDS.get(word[1:], UNKNOWN) & UNINFLECTED):
        return tags
    made = (tags for suffix, tags in _MADE_BY_SUFFIX.items() if word.endswith(suffix))
    return next(made, Tag.NOUN if word.endswith(LISTS["bound suffix"]) else UNKNOWN)


def read_rows(name: str) -> list[list[str]]:
    """A table with " | " between its columns."""
    lines = (FOLDER / name).read_text(encoding="utf-8").splitlines()
    rows = (line.replace("| |", "|  |").replace("| |", "|  |") + " " for line in lines if not line.startswith("#"))
    return [[cell.strip() for cell in row.split(" | ")] for row in rows]
