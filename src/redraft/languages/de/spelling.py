"""Switzerland writes "ss" for every "ß", and so does text in capitals."""

import re
from collections.abc import Iterable


def swiss(text: str) -> str:
    return text.replace("ß", "ss")


def with_swiss(forms: Iterable[str]) -> frozenset[str]:
    return frozenset(spelling for form in forms for spelling in (form, swiss(form)))


def with_sharp_s(word: str) -> list[str]:
    """The spellings with one "ß" that a Swiss word may stand for."""
    if "ss" not in word or "ß" in word:
        return []
    return [f"{word[: match.start()]}ß{word[match.end() :]}" for match in re.finditer("(?<=[aeiouäöü])ss", word)]
