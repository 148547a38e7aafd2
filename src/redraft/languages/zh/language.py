"""Chinese behind the interface that matching and editing use."""

from collections.abc import Container
from functools import cached_property

from redraft.core.entries import Entry, PartOfSpeech
from redraft.core.ports import Analyser, Grammar
from redraft.core.spans import Span
from redraft.languages.language import WordPart, Words
from redraft.languages.phrasing import Phrasing
from redraft.languages.unspaced.language import UnspacedLanguage
from redraft.languages.unspaced.lattice import Kind, compound_ends
from redraft.languages.zh.grammar import ChineseGrammar
from redraft.languages.zh.lexicon import LISTS, UNKNOWN, WORDS, are_in_two_scripts, simplified
from redraft.languages.zh.phrasing import ChinesePhrasing
from redraft.languages.zh.segmenting import words_of
from redraft.languages.zh.terms import term_of


class Chinese(UnspacedLanguage):
    def stem_of(self, term: str) -> str:
        return simplified(term_of(term).word)

    def source_words(self, text: str, headwords: Container[str]) -> Words:
        return super().source_words(simplified(text), headwords)

    def is_use_of(self, entry: Entry, text: str, span: Span) -> bool:
        return any(found.start == span.start for found in term_of(entry.source).find(text))

    def part_of_speech(self, entry: Entry) -> PartOfSpeech | None:
        return entry.pos or (PartOfSpeech.NOUN if term_of(entry.target).is_only_noun else None)

    def forms_in(self, entry: Entry, text: str) -> list[Span]:
        """A spelling in the other script counts only if the rest of the text is in that script too."""
        word = self.stem_of(entry.target)
        found = term_of(entry.target, entry.pos).find(text, _is_clear_in)
        for form in LISTS.get(f"form of {word}", ()):
            found += (span for span in term_of(form).find(text) if not any(map(span.overlaps, found)))
        for short in LISTS.get(f"short for {word}", ()):
            ends = compound_ends(simplified(text), words_of(text), short)
            found += (span for span in ends if not any(map(span.overlaps, found)))
        return [
            span
            for span in sorted(found)
            if not are_in_two_scripts(entry.target, span.of(text))
            or are_in_two_scripts(entry.target, text[: span.start] + text[span.end :])
        ]

    def units(self, text: str, analyser: Analyser) -> list[WordPart]:
        words = (word for word in words_of(text, analyser) if word.kind is not Kind.SPACE)
        return [WordPart(word.span, word.is_content) for word in words]

    @cached_property
    def phrasing(self) -> Phrasing:
        return ChinesePhrasing(self.code)

    def grammar(self, analyser: Analyser) -> Grammar:
        return ChineseGrammar(analyser)


def _is_clear_in(before: str, term: str, after: str) -> bool:
    word = WORDS.get(before + term + after, UNKNOWN)
    if (word.has_clear_start and not before) or (word.has_clear_end and not after):
        return True
    # A 工具栏 is a 栏.
    if len(before) > 1 and before in WORDS and not after and term not in LISTS["bound suffix"]:
        return True
    # With most affixes a single character makes another word.
    names = ("negative prefix", "clear after character") if len(term) == 1 else ("clear prefix", "clear suffix")
    prefixes, suffixes = (LISTS[name] for name in names)
    return before in ("", *prefixes) and after in ("", *suffixes)
