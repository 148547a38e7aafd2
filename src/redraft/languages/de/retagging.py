"""Mending the tagger's verbs. It has learnt from newspapers, whose sentences have subjects and finite verbs."""

from collections.abc import Sequence

from redraft.languages.de.conjugation import AUXILIARIES, Form, forms_of, is_infinitive, looks_plural
from redraft.languages.de.declension import DETERMINERS
from redraft.languages.de.punctuation import SENTENCE_ENDS
from redraft.languages.de.tagging import is_stem_of

_CLAUSE_ENDS = frozenset([",", "(", ")", "]", "/", "und", "oder", *SENTENCE_ENDS])
_LIKE_INFINITIVES = frozenset("offen eigen trocken eben gelegen".split())
_OBJECTS = frozenset([*DETERMINERS, "es", "sie", "ihn", "sich"])


def with_mended_verbs(words: Sequence[str], tags: Sequence[str]) -> list[str]:
    has_auxiliary = any(word in AUXILIARIES or word in ("sein", "worden") for word in words)
    mended = []
    for index, (word, tag) in enumerate(zip(words, tags, strict=True)):
        before, after = words[index - 1] if index else "", "".join(words[index + 1 : index + 2])
        if word.islower() and _is_infinitive(word, tag, before, after):
            tag = "VV(INF)"
        elif tag in ("VV(PP)", "ADJ(D)") and after in _OBJECTS and (before in _CLAUSE_ENDS or not has_auxiliary):
            tag = "VV(FIN)" if word.endswith("t") and _is_present(word.lower()) else tag
        mended.append(tag)
    return mended


def _is_infinitive(word: str, tag: str, before: str, after: str) -> bool:
    """As in "den Speicher leeren"."""
    if tag == "VV(PP)":
        return is_infinitive(word) and Form.PARTICIPLE not in forms_of(word)
    if tag not in ("NN", "NE", "FM", "ADJ(A)", "ADJ(D)") or after not in _CLAUSE_ENDS or word in _LIKE_INFINITIVES:
        return False
    if is_infinitive(word):
        return before.lower() not in DETERMINERS
    return (
        looks_plural(word)
        and before[:1].isupper()
        and before.lower() not in DETERMINERS
        and not is_stem_of(word, "ADJ")
    )


def _is_present(word: str) -> bool:
    stems = (word.removesuffix("t"), word.removesuffix("et"))
    return Form.THIRD in forms_of(word) and any(is_stem_of(stem, "VV", "VVnp") for stem in stems)
