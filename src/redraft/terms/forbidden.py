"""Finding a glossary's forbidden words in a draft, whatever its source has."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from redraft.core.entries import Entry, PartOfSpeech
from redraft.core.spans import Span
from redraft.core.words import longest_first, token_key
from redraft.languages.language import Language
from redraft.terms.matching import Term

# No inflection changes more than the last three letters of a long noun or adjective, beside its accents.
_LONGEST_ENDING = 3
_LONGEST_SHORT_WORD = 5


class ForbiddenForm(NamedTuple):
    """`term` has all the entries for its source. It `is_disputed` if another term forbids it too, for another word."""

    span: Span
    entry: Entry
    term: Term
    is_disputed: bool = False


class ForbiddenWords:
    def __init__(self, entries: Iterable[Entry]) -> None:
        by_source: dict[tuple[str, ...], list[Entry]] = {}
        for entry in entries:
            by_source.setdefault(token_key(entry.source), []).append(entry)
        terms = (Term(tuple(group), ()) for group in by_source.values())
        self._words = [(entry, term) for term in terms for entry in term.entries if entry.forbidden]
        self._stems: dict[Language, list[str]] = {}

    def forms_in(self, draft: str, language: Language) -> Iterator[ForbiddenForm]:
        if language not in self._stems:
            self._stems[language] = [_stem(entry, language) for entry, _ in self._words]
        bare = _without_accents(draft) if self._words else ""
        for stem, (entry, term) in zip(self._stems[language], self._words, strict=True):
            if stem in bare:
                yield from (ForbiddenForm(span, entry, term) for span in language.find(entry, draft))


def forbidden_forms(
    layers: Sequence[ForbiddenWords], draft: str, admitted: Sequence[Entry], language: Language
) -> list[ForbiddenForm]:
    """In order, without those inside a form of an admitted word. The longest form counts, and the earliest layer."""
    by_span: dict[Span, list[ForbiddenForm]] = {}
    for words in layers:
        earlier = set(by_span)
        for form in words.forms_in(draft, language):
            if form.span not in earlier:
                by_span.setdefault(form.span, []).append(form)
    forms = []
    for span in longest_first(by_span):
        rivals = by_span[span]
        allowed = (*admitted, *rivals[0].term.admitted)
        if not any(other.contains(span) for entry in allowed for other in language.find(entry, draft)):
            replacements = {form.term.preferred.target for form in rivals if form.term.admitted}
            best = next((form for form in rivals if form.term.admitted), rivals[0])
            forms.append(best._replace(is_disputed=len(replacements) > 1))
    return forms


def _stem(entry: Entry, language: Language) -> str:
    """What each form of the target has, so that most entries cost only a search for a substring."""
    if language.part_of_speech(entry) is PartOfSpeech.VERB:
        return ""
    word = _without_accents(max(token_key(entry.target), key=len, default=""))
    return word[:-_LONGEST_ENDING] if len(word) > _LONGEST_SHORT_WORD else word[:1]


def _without_accents(text: str) -> str:
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", text.casefold()))
