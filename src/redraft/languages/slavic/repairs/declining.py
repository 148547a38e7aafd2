"""Spelling a noun term in a case and number."""

from redraft.core.words import fold
from redraft.languages.agreement.paradigms import Features, Form, only
from redraft.languages.agreement.terms import Spelled, with_capitals_of
from redraft.languages.slavic.lexicon.forms import is_attribute
from redraft.languages.slavic.lexicon.paradigms import SlavicParadigms
from redraft.languages.slavic.lexicon.terms import Term
from redraft.languages.slavic.reading.counting import DIRECT_CASES, Counting


class Decliner:
    def __init__(self, paradigms: SlavicParadigms, counting: Counting) -> None:
        self._paradigms, self._counting = paradigms, counting

    def spelled(self, term: Term, features: Features, preposition: str | None = None) -> Spelled | None:
        """The term in a phrase with these features. None if it has no such form."""
        of_adjective = self._counting.of_attribute(features, after_numeral=True)[0]
        # "два новых рабочих", like the adjective that it was.
        is_adjectival_noun = self._paradigms.declines_like_adjective(term.head)
        of_noun = only(of_adjective if is_adjectival_noun else self._counting.of_noun(features), ("Case", "Number"))
        head = self._declined(term.head, of_noun)
        if term.plural and self._is_like_nominative_plural(term, head, of_noun):
            return Spelled(term.plural)
        forms = {term.head_index: head and self._paradigms.dictionary.after_preposition(head, preposition)}
        for index, form in term.followers.items():
            forms[index] = self._declined(form, of_adjective if is_attribute(form) else of_noun)
        words, guessed = list(term.words), []
        for index, new in forms.items():
            if new is None:
                return None
            if new.text != fold(words[index]):
                words[index] = with_capitals_of(words[index], new.text)
                guessed += [words[index]] * new.is_guess
        return Spelled(" ".join(words), tuple(guessed))

    def has_singular(self, noun: Form) -> bool:
        return self._declined(noun, {"Number": "Sing"}) is not None

    def _declined(self, form: Form, features: Features) -> Form | None:
        return next(iter(self._paradigms.with_features(form, features)), None)

    def _is_like_nominative_plural(self, term: Term, head: Form | None, features: Features) -> bool:
        """The glossary's own plural serves for those."""
        if features["Number"] != "Plur" or features["Case"] not in DIRECT_CASES:
            return False
        nominative = self._declined(term.head, {"Case": "Nom", "Number": "Plur"})
        return not (head and nominative) or head.text == nominative.text
