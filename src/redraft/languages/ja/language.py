"""Japanese behind the interface that matching and editing use."""

import re
from collections.abc import Container, Sequence
from functools import cached_property

from redraft.core.entries import Entry, PartOfSpeech
from redraft.core.ports import Analyser, Grammar
from redraft.core.spans import Span
from redraft.languages.ja.grammar import JapaneseGrammar
from redraft.languages.ja.lexicon import LISTS, Tag, tags_of
from redraft.languages.ja.phrasing import JapanesePhrasing
from redraft.languages.ja.segmenting import words_of
from redraft.languages.ja.terms import term_of
from redraft.languages.language import WordPart, Words
from redraft.languages.phrasing import Phrasing
from redraft.languages.unspaced.language import UnspacedLanguage
from redraft.languages.unspaced.lattice import Kind, compound_ends
from redraft.languages.unspaced.scripts import is_katakana

_SURU = re.compile("し[てたまなよ、]|す[るれべ]|さ[れせ]|せず|でき")


class Japanese(UnspacedLanguage):
    def stem_of(self, term: str) -> str:
        known = term_of(term)
        stems = (known.word, known.verb and known.verb.stem, known.adjective, known.phrase)
        return min((stem for stem in stems if stem), key=len, default=term)

    def source_words(self, text: str, headwords: Container[str]) -> Words:
        """An occurrence that ends in a word's stem has that word's ending too."""
        words, spans = super().source_words(text, headwords)
        inflected = [
            word.span for word in words_of(text) if word.is_content and "ぁ" <= text[word.span.end - 1] <= "ん"
        ]
        ends = {offset: span.end for span in inflected for offset in range(*span)}
        return words, [(start, ends.get(start, end)) for start, end in spans]

    def is_use_of(self, entry: Entry, text: str, span: Span) -> bool:
        return any(found.start == span.start for found in term_of(entry.source).find(text))

    def used_as(self, words: Sequence[str], first: int, last: int) -> PartOfSpeech | None:
        return PartOfSpeech.VERB if _SURU.match("".join(words[last + 1 : last + 3])) else None

    def part_of_speech(self, entry: Entry) -> PartOfSpeech | None:
        term = term_of(entry.target, entry.pos)
        # A noun that makes a verb serves as that too.
        if entry.pos is PartOfSpeech.NOUN and term.verb and not term.is_verb_guessed:
            return None
        return entry.pos or term.part_of_speech

    def forms_in(self, entry: Entry, text: str) -> list[Span]:
        found = term_of(entry.target, entry.pos).find(text, _is_clear_in)
        for short in LISTS.get(f"short for {entry.target}", ()):
            found += compound_ends(text, words_of(text), short)
        return sorted(found)

    def units(self, text: str, analyser: Analyser) -> list[WordPart]:
        def is_gap(span: Span) -> bool:
            """A middle dot between loanwords stands for a space."""
            return span.of(text) == "・" and bool(is_katakana(text[span.start - 1] + text[span.end : span.end + 1]))

        words = (word for word in words_of(text) if word.kind is not Kind.SPACE and not is_gap(word.span))
        return [WordPart(word.span, word.is_content) for word in words]

    @cached_property
    def phrasing(self) -> Phrasing:
        return JapanesePhrasing(self.code)

    def grammar(self, analyser: Analyser) -> Grammar:
        return JapaneseGrammar()


def _is_clear_in(before: str, term: str, after: str) -> bool:
    tags = tags_of(before + term + after)
    if (Tag.CLEAR_START in tags and not before) or (Tag.CLEAR_END in tags and not after):
        return True
    rest = before + after
    # A rare compound of two everyday words is just what they say. データベース is not rare.
    if len(rest) > 1 and not (before and after) and Tag.COMMON in tags_of(rest) and Tag.COMMON not in tags:
        return len(term) > 1 or not after
    # With most affixes a single character makes another word.
    prefixes, suffixes = (("お", "ご", "各"), ()) if len(term) == 1 else (LISTS["clear prefix"], LISTS["clear suffix"])
    return before in ("", *prefixes) and after in ("", *suffixes)
