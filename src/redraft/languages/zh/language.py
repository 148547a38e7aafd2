"""Chinese behind the interface that matching and editing use."""

from redraft.core.entries import Entry
from redraft.core.ports import Analyser, Grammar
from redraft.core.spans import Span
from redraft.languages.language import WordPart
from redraft.languages.unspaced.language import UnspacedLanguage
from redraft.languages.unspaced.lattice import Kind
from redraft.languages.zh.grammar import ChineseGrammar
from redraft.languages.zh.lexicon import LISTS
from redraft.languages.zh.segmenting import words_of
from redraft.languages.zh.terms import term_of


class Chinese(UnspacedLanguage):
    def stem_of(self, term: str) -> str:
        return term_of(term).word

    def is_use_of(self, entry: Entry, text: str, span: Span) -> bool:
        return any(found.start == span.start for found in term_of(entry.source).find(text))

    def forms_in(self, entry: Entry, text: str) -> list[Span]:
        term = term_of(entry.target, entry.pos)
        # With most affixes a single character makes another word.
        if len(term.word) == 1:
            return term.find(text, LISTS["negative prefix"], LISTS["coverb"])
        return term.find(text, LISTS["clear prefix"], LISTS["clear suffix"])

    def units(self, text: str, analyser: Analyser) -> list[WordPart]:
        words = (word for word in words_of(text, analyser) if word.kind is not Kind.SPACE)
        return [WordPart(word.span, word.is_content) for word in words]

    def grammar(self, analyser: Analyser) -> Grammar:
        return ChineseGrammar(analyser)
