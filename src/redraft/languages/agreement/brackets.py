"""Plurals in brackets, as in "file(s)", which stand for either number."""

import re
import unicodedata

from rapidfuzz.distance import Prefix

from redraft.core.spans import Span
from redraft.core.trees import Tree
from redraft.languages.agreement.wording import Wording

# In lower case, so that "drive(C)" is none.
BRACKETED_ENDING = re.compile(r"\(-?(?:[aeiy]|e?[nsx]|'s|is|ns|[õã]es|aux|[аиыя]|ов|ей|ów)\)")


def bracket_after(text: str, span: Span) -> Span | None:
    match = BRACKETED_ENDING.match(text, span.end)
    return Span(*match.span()) if match else None


def remove_bracket(wording: Wording, tree: Tree, bracket: Span) -> None:
    for token in tree.within(bracket):
        wording.spot_of(token).text = ""


def bracketed(singular: str, plural: str) -> str:
    """Both numbers in one: "copia(s) de seguridad"."""
    words = []
    for one, many in zip(singular.split(), plural.split(), strict=False):
        ending = many[Prefix.similarity(_unaccented(one), _unaccented(many)) :]
        words.append(f"{one}({ending})" if ending else one)
    return " ".join(words + singular.split()[len(words) :])


def _unaccented(word: str) -> str:
    """Every letter keeps its offset."""
    return "".join(unicodedata.normalize("NFD", letter)[0] for letter in word)
