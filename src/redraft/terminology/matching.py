"""Finding a glossary's terms in a source text."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from redraft.segment import Entry, PartOfSpeech, Span
from redraft.terminology.language import FormFinder, Inflection, Language
from redraft.terminology.words import Word, fold, has_inner_capital, token_key, tokenize

_INFLECTIONS = {
    PartOfSpeech.NOUN: {Inflection.PLURAL},
    PartOfSpeech.VERB: {Inflection.PLURAL, Inflection.VERBAL},
    PartOfSpeech.ADJECTIVE: {Inflection.DEGREE},
    PartOfSpeech.OTHER: set(),
    None: {Inflection.PLURAL, Inflection.VERBAL},
}


class Occurrence(NamedTuple):
    span: Span
    plural: bool = False
    used_as: PartOfSpeech | None = None


@dataclass(frozen=True, slots=True)
class Term:
    """The entries for one source term, preferred first, and the places where they hold.

    A term with a `skip_reason` is in the source, but binds nothing there.
    """

    entries: tuple[Entry, ...]
    occurrences: tuple[Occurrence, ...]
    skip_reason: str | None = None

    @property
    def admitted(self) -> tuple[Entry, ...]:
        return tuple(entry for entry in self.entries if not entry.forbidden)

    @property
    def preferred(self) -> Entry:
        return (self.admitted or self.entries)[0]

    def includes(self, other: "Term") -> bool:
        """Whether this term's source has all the other's words, and more."""
        return set(token_key(other.preferred.source)) < set(token_key(self.preferred.source))


class TermIndex:
    """Entries by the tokens of their source. A lookup costs the same however many there are."""

    def __init__(self, entries: Iterable[Entry]) -> None:
        self._entries: dict[tuple[str, ...], list[Entry]] = {}
        self._prefixes: set[tuple[str, ...]] = set()
        self._finders: dict[Language, FormFinder] = {}
        for entry in entries:
            key = token_key(entry.source)
            # Glossaries often mark a verb by its "to".
            if len(key) > 1 and key[0] == "to" and entry.pos in (None, PartOfSpeech.VERB) and " " not in entry.target:
                key = key[1:]
            self._entries.setdefault(key, []).append(entry)
            self._prefixes.update(key[:length] for length in range(1, len(key)))

    def entries_for(self, source: str) -> Sequence[Entry]:
        return self._entries.get(token_key(source), ())

    def form_finder(self, language: Language) -> FormFinder:
        if language not in self._finders:
            self._finders[language] = language.form_finder({token for key in self._entries for token in key})
        return self._finders[language]

    def starting_at(
        self, forms: Sequence[dict[str, Inflection]], first: int
    ) -> Iterator[tuple[int, Entry, frozenset[Inflection]]]:
        """The last word of each entry that starts at `first`, and how the text inflects the entry."""
        paths: list[tuple[tuple[str, ...], frozenset[Inflection]]] = [((), frozenset())]
        for last in range(first, len(forms)):
            paths = [((*key, form), seen | {how}) for key, seen in paths for form, how in forms[last].items()]
            # An entry that is spelled as in the text comes before one that the text inflects.
            for key, seen in reversed(paths):
                yield from ((last, entry, seen - {Inflection.NONE}) for entry in self._entries.get(key, ()))
            if not (paths := [path for path in paths if path[0] in self._prefixes]):
                return


@dataclass(frozen=True, slots=True)
class Matcher:
    source_language: Language
    target_language: Language

    def match(self, source: str, indexes: Sequence[TermIndex]) -> list[Term]:
        """The terms of a source without markup, in order. The longest entry wins; earlier indexes are preferred."""
        words = tokenize(source)
        folded = [fold(word.text) for word in words]
        hits: dict[tuple[int, int], dict[Entry, frozenset[Inflection]]] = {}
        for index in indexes:
            forms = list(map(index.form_finder(self.source_language), folded))
            for first in range(len(words)):
                for last, entry, inflections in index.starting_at(forms, first):
                    if self._fits(entry, inflections, source, words[first : last + 1]):
                        hits.setdefault((first, last), {}).setdefault(entry, inflections)

        taken: dict[int, Entry] = {}
        found: dict[tuple[tuple[Entry, ...], str | None], list[Occurrence]] = {}
        for first, last in sorted(hits, key=lambda hit: (hit[0] - hit[1], hit[0])):
            used_as = self.source_language.used_as(words, first, last)
            entries = tuple(entry for entry in hits[first, last] if self._suits(entry, used_as))
            reason = None
            if longer := next((taken[word] for word in range(first, last + 1) if word in taken), None):
                reason = f"the longer term '{longer.source}' applies"
            elif not entries:
                reason = f"the source uses it as a {used_as}"
            elif not all(entry.forbidden for entry in entries):
                taken.update(dict.fromkeys(range(first, last + 1), entries[0]))
            entries = entries or tuple(hits[first, last])
            plural = Inflection.PLURAL in forms[last].values()
            span = Span(words[first].span.start, words[last].span.end)
            found.setdefault((entries, reason), []).append(Occurrence(span, plural, used_as))
        terms = [Term(entries, tuple(sorted(places)), reason) for (entries, reason), places in found.items()]
        return sorted(terms, key=lambda term: term.occurrences[0].span)

    def _fits(self, entry: Entry, inflections: frozenset[Inflection], source: str, words: Sequence[Word]) -> bool:
        """Whether words that have the entry's tokens are really a form of it."""
        start = words[0].span.start
        # "mail" is not in "e-mail", nor "won" in "won't".
        if source[start - 1 : start] == "-" and len(source[max(start - 3, 0) : start - 1].strip()) == 1:
            return False
        if fold(source[words[-1].span.end : words[-1].span.end + 2]) == "'t":
            return False
        is_name = self.target_language.is_name(entry)
        allowed = {Inflection.PLURAL} if is_name else _INFLECTIONS[self.target_language.part_of_speech(entry)]
        if not inflections <= allowed | {Inflection.UNKNOWN}:
            return False
        if not (is_name or has_inner_capital(entry.source) if entry.case_sensitive is None else entry.case_sensitive):
            return True
        return all(
            word.text.startswith(wanted.text[: len(word.text) - 2 * bool(inflections)])
            or (word.text.isupper() and not entry.case_sensitive)
            for word, wanted in zip(reversed(words), reversed(tokenize(entry.source)), strict=False)
        )

    def _suits(self, entry: Entry, used_as: PartOfSpeech | None) -> bool:
        pos = self.target_language.part_of_speech(entry)
        if used_as is PartOfSpeech.VERB:
            return pos is not PartOfSpeech.NOUN
        return used_as is None or entry.pos is not PartOfSpeech.VERB
