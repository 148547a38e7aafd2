"""The choice between "a" and "an", which goes by sound."""

import re

from redraft.core.trees import Token
from redraft.languages.drafts import Draft
from redraft.languages.en.tables import words

_OPENERS = frozenset("'\"‘“([")
_VOWEL_NUMBER = re.compile(r"8|1[18](?:\d{3})*(?!\d)")
_LONGEST_SPELLED_OUT = 4


def article_for(text: str) -> str:
    first = re.match(r"\W*(\w*)", text)
    word = first[1] if first else ""
    lower = text.lower().lstrip("".join(_OPENERS))
    if word[:1].isdigit():
        return "an" if _VOWEL_NUMBER.match(word) else "a"
    if _is_spelled_out(word):
        return "an" if word[0].lower() in words("vowel letters") else "a"
    starts = (start for start in words("after a", "after an") if (lower + "-").replace(" ", "-").startswith(start))
    if start := max(starts, key=len, default=None):
        return "an" if start in words("after an") else "a"
    return "an" if lower[:1] in tuple("aeiouáéíóú") else "a"


def _is_spelled_out(word: str) -> bool:
    letters = re.match(r"[A-Z]{2,}(?![a-rt-z])|[A-Za-z](?![a-z])", word)
    has_no_vowel = word.isalpha() and not re.search("[aeiouy]", word.lower())
    if not letters or letters[0].lower() in words("spoken acronyms"):
        return has_no_vowel
    acronym = word if word.isupper() else letters[0]
    is_pronounceable = len(acronym) >= _LONGEST_SPELLED_OUT and re.match(
        "[^AEIOU][AEIOU][^AEIOU][AEIOU]|[^AEIOU]{1,2}[AEIOU].{2}", acronym
    )
    return not is_pronounceable


def follow_sound(draft: Draft, first: Token, text: str) -> None:
    """The text now starts where this word did, so an article before it may have to change."""
    tree, at = draft.tree, first.index - 1
    while tree.lower(at) in _OPENERS:
        at -= 1
    # The "A" of "plan A" is a name.
    is_name = (
        tree.lower(at - 1).isalpha()
        and tree.lower(at) == "a"
        and tree.tokens[at].pos != "DET"
        and tree.tokens[at].text == "A"
    )
    if tree.lower(at) in ("a", "an") and not is_name:
        draft.rewrite(tree.tokens[at], article_for(text))
