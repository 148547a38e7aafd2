"""What a language's own dictionary must tell."""

from abc import ABC, abstractmethod

from redraft.languages.agreement.paradigms import Form
from redraft.languages.slavic.lexicon.tables import Tables


class Dictionary(ABC):
    """Words go in and come out in lower case. One that it lacks has no readings and no forms."""

    def __init__(self, tables: Tables) -> None:
        self.tables = tables

    @abstractmethod
    def readings(self, word: str) -> list[Form]: ...

    @abstractmethod
    def forms(self, lemma: str) -> list[Form]:
        """Those of all words with this lemma, the usual variants first."""

    @abstractmethod
    def is_transitive(self, lemma: str) -> bool: ...

    @abstractmethod
    def verbal_nouns(self, lemma: str) -> list[str]:
        """The lemmas of the nouns that name what a verb does, the usual one first."""

    def aspect_of_noun(self, lemma: str) -> str | None:
        """For a language whose verbal nouns keep their verb's aspect."""
        return None

    def after_preposition(self, noun: Form, preposition: str | None) -> Form:
        """For a language in which some prepositions ask for a special form."""
        return noun

    def plain(self, word: str) -> str:
        """Without the differences in spelling that are the writer's choice."""
        return word

    def derived(self, lemma: str, table: str, pos: str) -> list[Form]:
        """The words that a table of endings makes of the lemma, by its longest ending first."""
        rules = sorted(self.tables[table].items(), key=lambda rule: -len(rule[0]))
        words = (lemma.removesuffix(old) + new for old, news in rules if lemma.endswith(old) for new in news)
        return [
            form
            for word in map(self.plain, words)
            for form in self.readings(word)
            if form.pos == pos and self.plain(form.lemma) == word
        ]
