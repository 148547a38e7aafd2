"""What Japanese and Chinese do alike behind the interface that matching and editing use."""

from abc import ABC, abstractmethod
from collections.abc import Container, Iterable

from redraft.core.entries import Entry
from redraft.core.spans import Span
from redraft.core.words import folded_tokens
from redraft.languages.language import FormFinder, Inflection, Language, Words
from redraft.languages.unspaced.scripts import is_native, narrowed

# Writers differ on these, so the index leaves them out.
_OPTIONAL = ("ー", "・")


class UnspacedLanguage(Language, ABC):
    """A source is looked up character by character, and only a hit is checked against the text's words."""

    @abstractmethod
    def stem_of(self, term: str) -> str:
        """What all forms of the term begin with."""

    @abstractmethod
    def forms_in(self, entry: Entry, text: str) -> list[Span]:
        """The forms of the entry's target, whatever their capitals."""

    def source_key(self, entry: Entry) -> tuple[str, ...]:
        return tuple(_characters(self.stem_of(entry.source))[0])

    def source_words(self, text: str, headwords: Container[str]) -> Words:
        return _characters(text)

    def form_finder(self, headwords: Iterable[str]) -> FormFinder:
        return lambda word: {word: Inflection.NONE}

    def find(self, entry: Entry, text: str) -> list[Span]:
        found = self.forms_in(entry, text)
        if not self.is_name(entry) or is_native(entry.target):
            return found
        return [span for span in found if span.of(text).isupper() or entry.target.split()[0] in span.of(text)]


def _characters(text: str) -> Words:
    words: list[str] = []
    spans: list[tuple[int, int]] = []
    for word, (start, end) in zip(*folded_tokens(narrowed(text)), strict=True):
        if word not in _OPTIONAL or not words:
            words.append(word)
            spans.append((start, end))
        elif word == "ー":
            spans[-1] = spans[-1][0], end
    return words, spans
