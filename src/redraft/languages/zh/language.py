"""Chinese behind the interface that matching and editing use."""

from redraft.core.entries import Entry
from redraft.core.ports import Analyser, Grammar
from redraft.core.spans import Span
from redraft.languages.language import Language, WordPart
from redraft.languages.unspaced.lattice import Kind
from redraft.languages.unspaced.scripts import is_native
from redraft.languages.zh.grammar import ChineseGrammar
from redraft.languages.zh.segmenting import words_of
from redraft.languages.zh.terms import term_of


class Chinese(Language):
    def find(self, entry: Entry, text: str) -> list[Span]:
        found = term_of(entry.target, entry.pos).find(text)
        if self.is_name(entry) and not is_native(entry.target):
            return [span for span in found if span.of(text).isupper() or entry.target.split()[0] in span.of(text)]
        return found

    def units(self, text: str, analyser: Analyser) -> list[WordPart]:
        words = (word for word in words_of(text, analyser) if word.kind is not Kind.SPACE)
        return [WordPart(word.span, word.is_content) for word in words]

    def grammar(self, analyser: Analyser) -> Grammar:
        return ChineseGrammar(analyser)
