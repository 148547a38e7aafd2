"""Finding a glossary's terms in a source text."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from redraft.core.entries import Entry, PartOfSpeech
from redraft.core.language_tags import Languages
from redraft.core.spans import Span
from redraft.core.words import folded_tokens, has_inner_capital, token_key, tokenize
from redraft.languages.language import FormFinder, Inflection, Language
from redraft.languages.lookup import language_for

_INFLECTIONS = {
    PartOfSpeech.NOUN: {Inflection.PLURAL},
    PartOfSpeech.VERB: {Inflection.PLURAL, Inflection.VERBAL},
    PartOfSpeech.ADJECTIVE: {Inflection.DEGREE},
    PartOfSpeech.OTHER: set(),
    None: {Inflection.PLURAL, Inflection.VERBAL},
}
_UNINFLECTED: frozenset[Inflection] = frozenset()


class Occurrence(NamedTuple):
    span: Span
    plural: bool | None = None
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
        return tuple([entry for entry in self.entries if not entry.forbidden])

    @property
    def preferred(self) -> Entry:
        return self.entries[0] if not self.entries[0].forbidden else (self.admitted or self.entries)[0]

    def includes(self, other: "Term") -> bool:
        """Whether this term's source has all the other's words, and more."""
        return set(token_key(other.preferred.source)) < set(token_key(self.preferred.source))


# The first and last word that spell an entry, the entry, and how they inflect it.
Hit = tuple[int, int, Entry, frozenset[Inflection]]


@dataclass(slots=True)
class _Node:
    """The entries whose source ends here, and the tokens that may come next."""

    entries: list[Entry] = field(default_factory=list)
    following: dict[str, "_Node"] = field(default_factory=dict)


class TermIndex:
    """Entries in a tree of their sources' tokens. A lookup costs the same however many there are."""

    def __init__(self, entries: Iterable[Entry]) -> None:
        self._root = _Node()
        self._tokens: set[str] = set()
        self._finders: dict[Language, FormFinder] = {}
        for entry in entries:
            key = token_key(entry.source)
            # Glossaries often mark a verb by its "to".
            if len(key) > 1 and key[0] == "to" and entry.pos in (None, PartOfSpeech.VERB) and " " not in entry.target:
                key = key[1:]
            node = self._root
            for token in key:
                node = node.following.get(token) or node.following.setdefault(token, _Node())
            node.entries.append(entry)
            self._tokens.update(key)

    def __bool__(self) -> bool:
        return bool(self._tokens)

    def entries_for(self, source: str) -> Sequence[Entry]:
        node = self._root
        for token in token_key(source):
            node = node.following.get(token) or _Node()
        return node.entries

    def forms(self, words: Iterable[str], language: Language) -> list[dict[str, Inflection]]:
        """For each lower-case word, the headwords that it may be a form of."""
        if language not in self._finders:
            self._finders[language] = language.form_finder(self._tokens)
        return list(map(self._finders[language], words))

    def hits(self, forms: Sequence[dict[str, Inflection]]) -> list[Hit]:
        found: list[Hit] = []
        start = self._root.following
        # The terms that have begun, and could go on with the next word.
        begun: list[tuple[int, dict[str, _Node], frozenset[Inflection]]] = []
        for last, options in enumerate(forms):
            paths, begun = [*begun, (last, start, _UNINFLECTED)], []
            for first, following, inflections in paths:
                # An entry that is spelled as in the text comes before one that the text inflects.
                for form in reversed(options):
                    if node := following.get(form):
                        seen = inflections if options[form] is Inflection.NONE else inflections | {options[form]}
                        for entry in node.entries:
                            found.append((first, last, entry, seen))
                        if node.following:
                            begun.append((first, node.following, seen))
        return found


@dataclass(frozen=True, slots=True)
class Matcher:
    source_language: Language
    target_language: Language

    def match(self, source: str, indexes: Sequence[TermIndex]) -> list[Term]:
        """The terms of a source without markup, in order. The longest entry wins; earlier indexes are preferred."""
        words, spans = folded_tokens(source)
        hits: dict[tuple[int, int], dict[Entry, None]] = {}
        forms: list[dict[str, Inflection]] = []
        for index in filter(None, indexes):
            forms = index.forms(words, self.source_language)
            for first, last, entry, inflections in index.hits(forms):
                if self._fits(entry, inflections, source, spans[first][0], spans[last][1]):
                    hits.setdefault((first, last), {})[entry] = None

        taken: dict[int, Entry] = {}
        found: dict[tuple[tuple[Entry, ...], str | None], list[Occurrence]] = {}
        for first, last in sorted(hits, key=lambda hit: (hit[0] - hit[1], hit[0])):
            used_as = self.source_language.used_as(words, first, last)
            entries = tuple(hits[first, last])
            suited = tuple(entry for entry in entries if self._suits(entry, used_as)) if used_as else entries
            reason = None
            if covered := [taken[word] for word in range(first, last + 1) if word in taken]:
                reason = f"the longer term '{covered[0].source}' applies"
            elif not suited:
                reason = f"the source uses it as a {used_as}"
            elif not all(entry.forbidden for entry in suited):
                taken.update(dict.fromkeys(range(first, last + 1), suited[0]))
            plural = self.source_language.is_plural(forms[last].values())
            span = Span(spans[first][0], spans[last][1])
            found.setdefault((suited or entries, reason), []).append(Occurrence(span, plural, used_as))
        terms = [Term(entries, tuple(sorted(places)), reason) for (entries, reason), places in found.items()]
        return sorted(terms, key=lambda term: term.occurrences[0].span)

    def _fits(self, entry: Entry, inflections: frozenset[Inflection], source: str, start: int, end: int) -> bool:
        """Whether words that have the entry's tokens are really a form of it."""
        # "mail" is not in "e-mail", nor "won" in "won't".
        if source[start - 1 : start] == "-" and len(source[max(start - 3, 0) : start - 1].strip()) == 1:
            return False
        if source[end : end + 2].lower() in ("'t", "’t"):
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
        pos = self.target_language.part_of_speech(entry)
        if used_as is PartOfSpeech.VERB:
            return pos is not PartOfSpeech.NOUN
        return used_as is None or entry.pos is not PartOfSpeech.VERB


def matcher_for(languages: Languages) -> Matcher:
    return Matcher(*map(language_for, languages))


@lru_cache(maxsize=50_000)
def _demands(entry: Entry, language: Language) -> tuple[set[Inflection], bool]:
    """The inflections that a source may give the entry, and whether it must keep its capitals."""
    is_name = language.is_name(entry)
    allowed = {Inflection.PLURAL} if is_name else _INFLECTIONS[language.part_of_speech(entry)]
    by_default = is_name or has_inner_capital(entry.source)
    return allowed | {Inflection.UNKNOWN}, by_default if entry.case_sensitive is None else entry.case_sensitive
