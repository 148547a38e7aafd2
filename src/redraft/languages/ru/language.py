"""Russian, as a source and as a target."""

from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache

from redraft.core.entries import Entry
from redraft.core.ports import Analyser, Grammar
from redraft.core.spans import Span
from redraft.languages.agreement.paradigms import Form
from redraft.languages.ru.counting import RussianCounting
from redraft.languages.ru.dictionary import RussianDictionary
from redraft.languages.ru.grammar import WITHOUT_DOTS, RussianGrammar
from redraft.languages.ru.verbs import RussianVerbs, reflexive_of
from redraft.languages.slavic.language import SlavicLanguage
from redraft.languages.slavic.lexicon.tables import Tables
from redraft.languages.slavic.reading.syntax import Syntax


class Russian(SlavicLanguage):
    def __init__(self, code: str) -> None:
        self._dictionary = RussianDictionary(Tables(__package__))
        super().__init__(code, self._dictionary)

    def grammar(self, analyser: Analyser) -> Grammar:
        syntax = Syntax(
            RussianCounting(), self.frames, genitive_of_negation=False, postposes=False, subject_dropping=0.1
        )
        verbs = RussianVerbs(self.paradigms, self.aspects, self.frames)
        return RussianGrammar(self.code, analyser, self.terms, syntax, verbs)

    def find(self, entry: Entry, text: str) -> list[Span]:
        return super().find(_without_dots(entry), text.translate(WITHOUT_DOTS))

    def spellings(self, form: Form) -> Iterable[str]:
        second_locative = self._dictionary.second_locative(form.lemma) or form.text
        return map(self.paradigms.plain, (*super().spellings(form), second_locative))

    def related_verbs(self, lemma: str) -> list[str]:
        """The passive of a transitive verb is its reflexive."""
        verbs = super().related_verbs(lemma)
        return verbs + [reflexive_of(verb) for verb in verbs if self._dictionary.is_transitive(verb)]


@lru_cache(maxsize=20_000)
def _without_dots(entry: Entry) -> Entry:
    plural = entry.plural and entry.plural.translate(WITHOUT_DOTS)
    return replace(entry, target=entry.target.translate(WITHOUT_DOTS), plural=plural)
