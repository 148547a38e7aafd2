"""A form told by how it differs from its lemma, which keeps tables small: "1ves" makes "shelves" of "shelf"."""

from collections.abc import Iterable

from rapidfuzz.distance import Prefix


def ending_between(lemma: str, form: str) -> str:
    """The number of letters that go, and the letters that come."""
    kept = Prefix.similarity(lemma, form)
    return f"{len(lemma) - kept}{form[kept:]}"


def all_with_ending(lemmas: Iterable[str], ending: str) -> list[str]:
    added = ending.lstrip("0123456789")
    cut = int(ending.removesuffix(added))
    return [lemma[: len(lemma) - cut] + added for lemma in lemmas]


def with_ending(lemma: str, ending: str) -> str:
    return all_with_ending([lemma], ending)[0]
