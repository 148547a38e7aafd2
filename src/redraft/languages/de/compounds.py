"""Whether letters beside a word make a German compound with it."""

from functools import lru_cache

from redraft.languages.de import nouns
from redraft.languages.de.tagging import word_tag

# These derive a new word ("Vertrag", "Anlage"); they do not make a kind of the word that follows.
PREFIXES = frozenset(
    "ab an auf aus be bei dar durch ein emp ent er fort ge gegen her hin miss mit nach über um un ur ver vor weg "
    "wider zer zu".split()
)
_PARTICIPLE = tuple("iert" + ending for ending in ("", "e", "em", "en", "er", "es"))
_LONGEST = 80
_SUFFIXES = frozenset(
    "bar chen ern haft ion ling ment ster tät heit ieren isch keit lein lich los nis sam schaft ten tum ung".split()
)


def is_suffix(text: str) -> bool:
    return text in _SUFFIXES or text.removesuffix("en") in _SUFFIXES


@lru_cache(maxsize=50_000)
def is_modifier(text: str) -> bool:
    """Whether lower-case text is made of parts that are known to stand before the head of a compound."""
    if not 3 <= len(text) <= _LONGEST or text in PREFIXES:
        return False
    if nouns.opens_compounds(text):
        return True
    return any(is_modifier(text[:cut]) and is_modifier(text[cut:]) for cut in range(3, min(len(text) - 2, 25)))


@lru_cache(maxsize=50_000)
def is_head(text: str) -> bool:
    """Whether lower-case text is a listed noun or a compound of such."""
    if not 3 <= len(text) <= _LONGEST or is_suffix(text):
        return False
    return bool(nouns.listed(text)) or any(
        is_modifier(text[:cut]) and is_head(text[cut:]) for cut in range(3, min(len(text) - 2, 25))
    )


def may_precede(text: str, part: str) -> bool:
    """Whether text + part is a compound. Long parts do not meet by chance, known or not."""
    return is_modifier(text) or (len(text) >= 4 and len(part) >= 4 and text not in PREFIXES)


def may_open(text: str) -> bool:
    """Whether the text can be all of a compound before its last part. Few words are this long by chance."""
    return is_modifier(text) or (len(text) > 6 and text not in PREFIXES)


def may_follow(text: str) -> bool:
    """Whether the text can be the rest of a compound noun or adjective."""
    if len(text) < 5 or text.startswith(tuple(_SUFFIXES)):
        return is_head(text)
    return (
        is_head(text)
        or text.endswith(_PARTICIPLE)
        or word_tag(text).startswith(("ADJ", "VV(PP)"))
        or (len(text) > 7 and bool(nouns.analyse(text)))
    )
