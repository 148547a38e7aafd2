"""Finding a glossary's forbidden words in a draft, whatever its source has."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from redraft.core.entries import Entry, PartOfSpeech
from redraft.core.spans import Span
from redraft.core.words import token_key
from redraft.languages.language import Language

# No inflection changes more than the last three letters of a longer noun, beside its accents.
_LONGEST_ENDING = 3
_SHORTEST_STEM = 2


class ForbiddenForm(NamedTuple):
    """`entries` are all for its source term. It `is_disputed` if another term forbids it too, for another word."""

    span: Span
    entry: Entry
    entries: tuple[Entry, ...]
    is_disputed: bool = False


class _Word(NamedTuple):
    stem: str
    entry: Entry
    entries: tuple[Entry, ...]


class ForbiddenWords:
    def __init__(self, words: Sequence[_Word]) -> None:
        self._words = words

    @classmethod
    def of(cls, entries: Iterable[Entry]) -> "ForbiddenWords":
        by_source: dict[tuple[str, ...], list[Entry]] = {}
        for entry in entries:
            by_source.setdefault(token_key(entry.source), []).append(entry)
        groups = map(tuple, by_source.values())
        return cls([_Word(_stem(entry.target), entry, group) for group in groups for entry in group if entry.forbidden])

    def __add__(self, other: "ForbiddenWords") -> "ForbiddenWords":
        return ForbiddenWords([*self._words, *other._words])

    def forms_in(self, draft: str, admitted: Sequence[Entry], language: Language) -> list[ForbiddenForm]:
        """In order, without those inside a form of an admitted word. Of two that overlap, the longer counts."""
        bare, found = _without_accents(draft), []
        for stem, entry, entries in self._words:
            if stem in bare or language.part_of_speech(entry) is PartOfSpeech.VERB:
                found += [ForbiddenForm(span, entry, entries) for span in language.find(entry, draft)]
        forms: list[ForbiddenForm] = []
        for form in sorted(found, key=lambda form: -form.span.length):
            allowed = (entry for entry in (*admitted, *form.entries) if not entry.forbidden)
            is_admitted = any(span.contains(form.span) for entry in allowed for span in language.find(entry, draft))
            if not is_admitted and not any(form.span.overlaps(other.span) for other in forms):
                replacements = {_replacement(other) for other in found if other.span == form.span}
                forms.append(form._replace(is_disputed=len(replacements) > 1))
        return sorted(forms, key=lambda form: form.span)


def _replacement(form: ForbiddenForm) -> str | None:
    return next((entry.target for entry in form.entries if not entry.forbidden), None)


def _stem(target: str) -> str:
    """What each form of the target has, so that most entries cost only a search for a substring."""
    stem = _without_accents(max(token_key(target), key=len, default=""))[:-_LONGEST_ENDING]
    return stem if len(stem) >= _SHORTEST_STEM else ""


def _without_accents(text: str) -> str:
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", text.casefold()))
