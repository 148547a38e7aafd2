"""Where German compounds come apart."""

from functools import lru_cache
from itertools import pairwise

from redraft.languages.de import nouns
from redraft.languages.de.tagging import word_tag

# These derive a new word ("Vertrag", "Anlage"); they do not make a kind of the word that follows.
_PREFIXES = frozenset(
    "ab an auf aus be bei dar durch ein emp ent er fort ge gegen her hin miss mit nach über um un ur ver vor weg "
    "wider zer zu".split()
)
_LONGEST = 80
_SUFFIXES = frozenset(
    "bar chen ern haft ion ling ment ster tät heit ieren isch keit lein lich los nis sam schaft ten tum ung".split()
)


@lru_cache(maxsize=50_000)
def is_modifier(text: str) -> bool:
    """Whether lower-case text is made of parts that are known to stand before the head of a compound."""
    if not 3 <= len(text) <= _LONGEST or text in _PREFIXES:
        return False
    if nouns.opens_compounds(text):
        return True
    return any(is_modifier(text[:cut]) and is_modifier(text[cut:]) for cut in range(3, min(len(text) - 2, 25)))


@lru_cache(maxsize=50_000)
def is_head(text: str) -> bool:
    """Whether lower-case text is a listed noun or a compound of such."""
    if not 3 <= len(text) <= _LONGEST or text in _SUFFIXES or text.removesuffix("en") in _SUFFIXES:
        return False
    return bool(nouns.listed(text)) or any(
        is_modifier(text[:cut]) and is_head(text[cut:]) for cut in range(3, min(len(text) - 2, 25))
    )


def may_precede(text: str, part: str) -> bool:
    """Whether text + part is a compound. Long parts do not meet by chance, known or not."""
    return is_modifier(text) or (len(text) >= 4 and len(part) >= 4 and text not in _PREFIXES)


def may_open(text: str) -> bool:
    """Whether the text can be all of a compound before its last part. Few words are this long by chance."""
    return is_modifier(text) or (len(text) > 6 and text not in _PREFIXES)


def may_follow(text: str) -> bool:
    """Whether the text can be the rest of a compound noun or adjective."""
    if len(text) < 5 or text.startswith(tuple(_SUFFIXES)):
        return is_head(text)
    return (
        is_head(text) or word_tag(text).startswith(("ADJ", "VV(PP)")) or (len(text) > 7 and bool(nouns.analyse(text)))
    )


@lru_cache(maxsize=50_000)
def cuts(word: str) -> tuple[int, ...]:
    """Where a lower-case noun without hyphens comes apart: into few listed parts, and those into theirs."""
    if not 6 <= len(word) <= _LONGEST:
        return ()
    # The cheapest split of each start of the word. Short parts are listed by chance, and unknown ones cost most.
    best: dict[int, tuple[float, tuple[int, ...]]] = {0: (0.0, ())}
    is_listed = bool(nouns.listed(word))
    for end in range(3, len(word) + 1):
        options = []
        for start, (cost, edges) in best.items():
            part = word[start:end]
            if len(part) < 3 or part == word or part in _PREFIXES or part.removesuffix("en") in _SUFFIXES:
                continue
            if is_listed and len(part) < 4 and start > 0 and end < len(word):
                continue
            if _is_noun(part) if end == len(word) else _without_link(part) or _is_short_opening(part):
                options.append(
                    (cost + 1 + 0.6 * max(5 - len(part), 0) - 0.01 * (end == len(word)) * len(part), (*edges, end))
                )
            elif not is_listed and (len(part) > 3 or not start):
                options.append((cost + 1.5 + 0.25 * len(part), (*edges, end)))
        if options:
            best[end] = min(options)
    cost, edges = best.get(len(word), (0.0, ()))
    if not edges or cost > 2.25 + 0.25 * len(word):
        return ()
    inner = [start + cut for start, end in pairwise((0, *edges)) for cut in cuts(_without_link(word[start:end]))]
    return tuple(sorted({*edges[:-1], *inner}))


def _is_noun(part: str) -> bool:
    """The lexicon lacks many nouns that a prefix derives from a listed one."""
    stems = (part.removeprefix(prefix) for prefix in _PREFIXES if part.startswith(prefix))
    return bool(nouns.listed(part)) or any(len(stem) > 5 and nouns.listed(stem) for stem in stems)


def _is_short_opening(part: str) -> bool:
    """Any start of a word that ends in "ungs" opens compounds, but a long one has parts of its own."""
    return len(part) <= 14 and nouns.opens_compounds(part)


def _without_link(part: str) -> str:
    """The listed noun in a part. Anything else does not come apart further."""
    return next((noun for noun in (part, part.removesuffix("s")) if nouns.listed(noun)), "")


def adjective_cuts(word: str) -> tuple[int, ...]:
    """Where a noun ends in an adjective such as "passwortgeschützt"."""
    return tuple(
        cut
        for cut in range(4, min(len(word) - 5, 40))
        if nouns.listed(word[:cut].removesuffix("s")) and word_tag(word[cut:]).startswith(("ADJ", "VV(PP)", "VV(FIN)"))
    )[-1:]
