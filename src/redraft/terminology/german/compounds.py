"""Where German compounds come apart."""

from functools import lru_cache

from redraft.terminology.german import nouns
from redraft.terminology.german.tagging import word_tag

# These derive a new word ("Vertrag", "Anlage"); they do not make a kind of the word that follows.
_PREFIXES = frozenset(
    "ab an auf aus be bei dar durch ein emp ent er fort ge gegen her hin miss mit nach über um un ur ver vor weg "
    "wider zer zu".split()
)
_SUFFIXES = frozenset("bar chen ern haft heit ieren isch keit lein lich ling los nis sam schaft ten tum ung".split())
_LINKS = ("", "s", "es", "n", "en")


@lru_cache(maxsize=50_000)
def is_modifier(text: str) -> bool:
    """Whether lower-case text is one or more listed nouns, as they stand before the head of a compound."""
    if len(text) < 3 or text in _PREFIXES:
        return False
    if any(len(stem := text.removesuffix(link)) >= 3 and nouns.listed(stem) for link in _LINKS):
        return True
    return any(is_modifier(text[:cut]) and is_modifier(text[cut:]) for cut in range(3, min(len(text) - 2, 25)))


@lru_cache(maxsize=50_000)
def is_head(text: str) -> bool:
    """Whether lower-case text is a listed noun or a compound of such."""
    if len(text) < 3 or text in _SUFFIXES or text.removesuffix("en") in _SUFFIXES:
        return False
    return bool(nouns.listed(text)) or any(
        is_modifier(text[:cut]) and is_head(text[cut:]) for cut in range(3, min(len(text) - 2, 25))
    )


def may_precede(text: str, part: str) -> bool:
    """Whether text + part is a compound. Verb stems, adjectives and loan words modify too, so length counts."""
    return is_modifier(text) or (len(text) >= 4 and len(part) >= 4 and text not in _PREFIXES)


def may_follow(text: str) -> bool:
    """Whether the text can be the rest of a compound noun or adjective."""
    if len(text) < 5 or text.startswith(tuple(_SUFFIXES)):
        return is_head(text)
    return is_head(text) or word_tag(text).startswith(("ADJ", "VV(PP)")) or (len(text) > 7 and bool(nouns.analyse(text)))


def cuts(word: str) -> list[int]:
    """The offsets at which a lower-case word without hyphens may come apart."""
    if len(word) > 80:
        return []
    heads = [cut for cut in range(3, len(word) - 2) if is_head(word[cut:])]
    certain = [cut for cut in heads if is_modifier(word[:cut])]
    return certain or [cut for cut in heads if may_precede(word[:cut], word[cut:])][:1]
