"""Finding a glossary's terms in a source text."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

from redraft.core.entries import Entry, PartOfSpeech
from redraft.core.language_tags import Languages
from redraft.core.spans import Span
from redraft.core.words import has_inner_capital, rest_of_word, token_key, tokenize
from redraft.languages.forms import Inflection
from redraft.languages.language import Language
from redraft.languages.lookup import language_for
from redraft.terms.habits import Habit
from redraft.terms.index import Lookup, TermIndex

_INFLECTIONS = {
    PartOfSpeech.NOUN: {Inflection.PLURAL},
    PartOfSpeech.VERB: {Inflection.PLURAL, Inflection.VERBAL},
    PartOfSpeech.ADJECTIVE: {Inflection.DEGREE},
    PartOfSpeech.OTHER: set(),
    None: {Inflection.PLURAL, Inflection.VERBAL},
}


class Occurrence(NamedTuple):
    """One that `only_forbids` asks for no admitted word: it is a part of a word that may have a sense of its own."""

    span: Span
    plural: bool | None = None
    used_as: PartOfSpeech | None = None
    only_forbids: bool = False


@dataclass(frozen=True, slots=True)
class Term:
    """The entries for one source term, preferred first, and the places where they hold.

    A term with a `skip_reason` is in the source, but binds nothing there. `is_right_elsewhere` says that the
    draft has it in another branch of the same message. `habit` is what the rest of the file makes of it.
    """

    entries: tuple[Entry, ...]
    occurrences: tuple[Occurrence, ...]
    skip_reason: str | None = None
    is_right_elsewhere: bool = False
    habit: Habit | None = None

    @property
    def admitted(self) -> tuple[Entry, ...]:
        return tuple([entry for entry in self.entries if not entry.forbidden])

    @property
    def preferred(self) -> Entry:
        return self.entries[0] if not self.entries[0].forbidden else (self.admitted or self.entries)[0]

    def includes(self, other: "Term") -> bool:
        """Whether this term's source has all the other's words, and more."""
        return set(token_key(other.preferred.source)) < set(token_key(self.preferred.source))


class _Spelling(NamedTuple):
    """A stretch of the source that spells entries. `words` are the indices of those that it touches."""

    occurrence: Occurrence
    words: range


@dataclass(frozen=True, slots=True)
class Matcher:
    source_language: Language
    target_language: Language

    def match(self, source: str, indexes: Sequence[TermIndex]) -> list[Term]:
        """The terms of a source without markup, in order. The longest entry wins; earlier indexes are preferred."""
        spelled: dict[Span, tuple[_Spelling, dict[Entry, None]]] = {}
        for index in filter(None, indexes):
            for spelling, entry in self._spellings(source, index.lookup(self.source_language)):
                spelled.setdefault(spelling.occurrence.span, (spelling, {}))[1][entry] = None

        taken: dict[int, list[tuple[Span, Entry]]] = {}
        found: dict[tuple[tuple[Entry, ...], str | None], list[Occurrence]] = {}
        for (occurrence, words), entries in sorted(spelled.values(), key=lambda item: _precedence(item[0])):
            span, used_as = occurrence.span, occurrence.used_as
            suited = tuple(entry for entry in entries if self._suits(entry, used_as))
            reason = None
            if covered := [entry for word in words for other, entry in taken.get(word, ()) if other.overlaps(span)]:
                # A compound may come apart in several ways, of which the others are not worth a mention.
                if _is_part_of_compound(self.source_language, source, span):
                    continue
                reason = f"the longer term '{covered[0].source}' applies"
            elif not suited:
                reason = f"the source uses it as a {used_as}"
            elif not all(entry.forbidden for entry in suited):
                for word in words:
                    taken.setdefault(word, []).append((span, suited[0]))
            found.setdefault((suited or tuple(entries), reason), []).append(occurrence)
        terms = [Term(entries, tuple(sorted(places)), reason) for (entries, reason), places in found.items()]
        return sorted(terms, key=lambda term: term.occurrences[0].span)

    def _spellings(self, source: str, lookup: Lookup) -> Iterator[tuple[_Spelling, Entry]]:
        language = self.source_language
        words, spans = language.source_words(source, lookup.headwords)
        for first, last, entry, inflections in lookup.hits(words):
            span, used_as = Span(spans[first][0], spans[last][1]), language.used_as(words, first, last)
            if Inflection.SINGULAR in inflections:
                has_own_entry = bool(lookup.entries_for(words[first : last + 1]))
                singular = used_as is PartOfSpeech.NOUN and not has_own_entry and self._singular(entry, span.of(source))
                if not singular:
                    continue
                entry, inflections = singular, inflections - {Inflection.SINGULAR}
            if self._fits(entry, inflections, source, span):
                plural = language.is_plural(lookup.forms(words[last]).values())
                # Where a draft cannot show both numbers, the plural serves for "file(s)".
                plural = source.startswith(("(s)", "(es)"), span.end) or plural
                yield _Spelling(Occurrence(span, plural, used_as), range(first, last + 1)), entry

        only_forbids = not (language.compounding and language.compounding.is_regular)
        for index, piece in lookup.pieces(words):
            start, end = spans[index]
            span = piece.span.shifted(start)
            # A word that was put together from two places has no pieces in the text.
            if end - start != len(words[index]):
                continue
            plural = language.is_plural([piece.inflection]) if span.end == end else False
            for entry in lookup.entries_for([piece.headword]):
                if self._fits(entry, frozenset([piece.inflection]) - {Inflection.NONE}, source, span):
                    yield _Spelling(Occurrence(span, plural, None, only_forbids), range(index, index + 1)), entry

    def _singular(self, entry: Entry, written: str) -> Entry | None:
        """A glossary that has only the plural of a term means its singular too."""
        target = None if self.target_language.is_name(entry) else self.target_language.singular_of(entry)
        if not target or has_inner_capital(entry.source):
            return None
        return replace(entry, source=written.lower(), target=target, plural=entry.target)

    def _fits(self, entry: Entry, inflections: frozenset[Inflection], source: str, span: Span) -> bool:
        """Whether words that have the entry's tokens are really a form of it."""
        start, end = span
        # A single letter and a hyphen make another word: "e-mail" is no "mail".
        if source[start - 1 : start] == "-" and len(source[max(start - 3, 0) : start - 1].strip()) == 1:
            return False
        if not self.source_language.is_use_of(entry, source, span):
            return False
        allowed, is_case_sensitive = _demands(entry, self.target_language)
        if not inflections <= allowed:
            return False
        if not is_case_sensitive:
            return True
        written, spelled = tokenize(source[start:end]), tokenize(entry.source)
        return all(
            word.text.startswith(wanted.text[: len(word.text) - 2 * bool(inflections)])
            or (word.text.isupper() and not entry.case_sensitive)
            for word, wanted in zip(reversed(written), reversed(spelled), strict=False)
        )

    def _suits(self, entry: Entry, used_as: PartOfSpeech | None) -> bool:
        if used_as is PartOfSpeech.VERB:
            return self.target_language.part_of_speech(entry) is not PartOfSpeech.NOUN
        return used_as is None or entry.pos is not PartOfSpeech.VERB


def _precedence(spelling: _Spelling) -> tuple[int, int, int]:
    """More words come first. Within one word, so does the longer part."""
    return -len(spelling.words), spelling.words[0], -spelling.occurrence.span.length


def _is_part_of_compound(language: Language, source: str, span: Span) -> bool:
    return language.compounding is not None and any(rest_of_word(source, span))


def matcher_for(languages: Languages) -> Matcher:
    return Matcher(*map(language_for, languages))


@lru_cache(maxsize=50_000)
def _demands(entry: Entry, language: Language) -> tuple[set[Inflection], bool]:
    """The inflections that a source may give the entry, and whether it must keep its capitals."""
    is_name = language.is_name(entry)
    allowed = {Inflection.PLURAL} if is_name else _INFLECTIONS[language.part_of_speech(entry)]
    by_default = is_name or has_inner_capital(entry.source)
    return allowed | {Inflection.UNKNOWN}, by_default if entry.case_sensitive is None else entry.case_sensitive
