"""Polish, as a source and as a target."""

import logging
from collections.abc import Iterable

from redraft.core.ports import Analyser, Grammar
from redraft.languages.agreement.paradigms import Form
from redraft.languages.language import Language
from redraft.languages.pl.counting import PolishCounting
from redraft.languages.pl.dictionary import PolishDictionary
from redraft.languages.pl.verbs import PolishVerbs
from redraft.languages.slavic.grammar import SlavicGrammar
from redraft.languages.slavic.language import SlavicLanguage
from redraft.languages.slavic.lexicon.tables import Tables
from redraft.languages.slavic.reading.syntax import Syntax

_log = logging.getLogger(__name__)


def polish(code: str) -> Language:
    """Without its dictionary, Polish is treated like a language that has no folder."""
    try:
        return Polish(code)
    except ImportError:
        _log.warning(
            "Polish terms are checked but not repaired, since the package morfeusz2 is missing. It has wheels for "
            "macOS, and for Linux and Windows on x86-64; elsewhere, build it from http://morfeusz.sgjp.pl/download/"
        )
        return Language(code)


class Polish(SlavicLanguage):
    def __init__(self, code: str) -> None:
        super().__init__(code, PolishDictionary(Tables(__package__)))

    def grammar(self, analyser: Analyser) -> Grammar:
        syntax = Syntax(PolishCounting(), self.frames, genitive_of_negation=True, postposes=True, subject_dropping=0.6)
        verbs = PolishVerbs(self.paradigms, self.aspects, self.frames)
        return SlavicGrammar(self.code, analyser, self.terms, syntax, verbs)

    def spellings(self, form: Form) -> Iterable[str]:
        if form.pos != "NOUN" or not (form.is_guess or "Case" not in form.features):
            return super().spellings(form)
        # Writers decline a foreign name too, and give a loanword either genitive: "Slacka", "commita", "commitu".
        declined = {other.text for other in self.paradigms.forms_of(form.lemma) if other.pos == "NOUN"}
        return {*super().spellings(form), *declined, f"{form.lemma}a", f"{form.lemma}u"}
