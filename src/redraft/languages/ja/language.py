"""Japanese behind the interface that matching and editing use."""

from redraft.core.entries import Entry, PartOfSpeech
from redraft.core.ports import Analyser, Grammar
from redraft.core.spans import Span
from redraft.languages.ja.grammar import JapaneseGrammar
from redraft.languages.ja.segmenting import words_of
from redraft.languages.ja.terms import term_of
from redraft.languages.language import Language, WordPart
from redraft.languages.unspaced.lattice import Kind
from redraft.languages.unspaced.scripts import is_katakana, is_native


class Japanese(Language):
    def part_of_speech(self, entry: Entry) -> PartOfSpeech | None:
        return entry.pos or term_of(entry.target).part_of_speech

    def find(self, entry: Entry, text: str) -> list[Span]:
        found = term_of(entry.target, entry.pos).find(text)
        if self.is_name(entry) and not is_native(entry.target):
            return [span for span in found if span.of(text).isupper() or entry.target.split()[0] in span.of(text)]
        return found

    def units(self, text: str, analyser: Analyser) -> list[WordPart]:
        def is_gap(span: Span) -> bool:
            """A middle dot between loanwords stands for a space."""
            return span.of(text) == "・" and bool(is_katakana(text[span.start - 1] + text[span.end : span.end + 1]))

        words = (word for word in words_of(text) if word.kind is not Kind.SPACE and not is_gap(word.span))
        return [WordPart(word.span, word.is_content) for word in words]

    def grammar(self, analyser: Analyser) -> Grammar:
        return JapaneseGrammar()
