"""A glossary's entries, arranged for looking up the words of a source."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from redraft.core.entries import Entry
from redraft.languages.compounding import Piece
from redraft.languages.forms import Inflection
from redraft.languages.language import Language

_UNINFLECTED: frozenset[Inflection] = frozenset()


class Hit(NamedTuple):
    """The first and last word that spell an entry, and how they inflect it."""

    first: int
    last: int
    entry: Entry
    inflections: frozenset[Inflection]


@dataclass(slots=True)
class _Node:
    """The entries whose source ends here, and the tokens that may come next."""

    entries: list[Entry] = field(default_factory=list)
    following: dict[str, "_Node"] = field(default_factory=dict)


class Lookup:
    """Entries in a tree of their sources' tokens. A lookup costs the same however many there are."""

    def __init__(self, entries: Iterable[Entry], language: Language) -> None:
        self._language, self._root = language, _Node()
        self.headwords: set[str] = set()
        self._in_compounds: set[str] = set()
        compounding = language.compounding
        for entry in entries:
            node, key = self._root, language.source_key(entry)
            for token in key:
                node = node.following.get(token) or node.following.setdefault(token, _Node())
            node.entries.append(entry)
            self.headwords.update(key)
            # In an irregular compound only a forbidden translation shows that the part is the term.
            if compounding and len(key) == 1 and (compounding.is_regular or entry.forbidden):
                self._in_compounds.update(key)
        self.forms = language.form_finder(self.headwords)
        self._pieces_of = lru_cache(maxsize=50_000)(self._find_pieces)

    def entries_for(self, key: Iterable[str]) -> Sequence[Entry]:
        node = self._root
        for token in key:
            node = node.following.get(token) or _Node()
        return node.entries

    def hits(self, words: Iterable[str]) -> list[Hit]:
        found: list[Hit] = []
        start = self._root.following
        # The terms that have begun, and could go on with the next word.
        begun: list[tuple[int, dict[str, _Node], frozenset[Inflection]]] = []
        for last, options in enumerate(map(self.forms, words)):
            paths, begun = [*begun, (last, start, _UNINFLECTED)], []
            for first, following, inflections in paths:
                # An entry that is spelled as in the text comes before one that the text inflects.
                for form in reversed(options):
                    if node := following.get(form):
                        seen = inflections if options[form] is Inflection.NONE else inflections | {options[form]}
                        for entry in node.entries:
                            found.append(Hit(first, last, entry, seen))
                        if node.following:
                            begun.append((first, node.following, seen))
        return found

    def pieces(self, words: Sequence[str]) -> list[tuple[int, Piece]]:
        """The headwords inside compounds, each with the index of its word."""
        if not self._in_compounds:
            return []
        return [(index, piece) for index, word in enumerate(words) for piece in self._pieces_of(word)]

    def _find_pieces(self, word: str) -> list[Piece]:
        compounding = self._language.compounding
        return compounding.pieces(word, self.forms, self._in_compounds) if compounding else []


class TermIndex:
    """The lookup for a source language is built when it is first needed."""

    def __init__(self, entries: Iterable[Entry]) -> None:
        self._entries = tuple(entries)
        self._lookups: dict[Language, Lookup] = {}

    def __bool__(self) -> bool:
        return bool(self._entries)

    def lookup(self, language: Language) -> Lookup:
        if language not in self._lookups:
            self._lookups[language] = Lookup(self._entries, language)
        return self._lookups[language]
