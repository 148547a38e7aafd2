"""A Slavic `Language`, in which a verb's term is also found in the other aspect and as a verbal noun."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache

from redraft.core.entries import Entry
from redraft.languages.agreement.language import InflectingLanguage
from redraft.languages.agreement.paradigms import Form, only
from redraft.languages.forms import FormFinder, Inflection
from redraft.languages.phrasing import Phrasing
from redraft.languages.slavic.lexicon.aspects import Aspects
from redraft.languages.slavic.lexicon.dictionary import Dictionary
from redraft.languages.slavic.lexicon.forms import PARTICIPLE, is_adjectival, is_infinitive
from redraft.languages.slavic.lexicon.frames import Frames
from redraft.languages.slavic.lexicon.paradigms import SlavicParadigms
from redraft.languages.slavic.lexicon.term_reader import TermReader
from redraft.languages.slavic.lexicon.terms import Term
from redraft.languages.slavic.phrasing import SlavicPhrasing


class SlavicLanguage(InflectingLanguage):
    paradigms: SlavicParadigms

    def __init__(self, code: str, dictionary: Dictionary) -> None:
        super().__init__(code)
        self.paradigms = SlavicParadigms(dictionary)
        self.terms, self.aspects = TermReader(self.paradigms), Aspects(self.paradigms)
        self.frames, tables = Frames(self.paradigms, self.aspects), dictionary.tables
        classes = ("coordinators", "subordinators", "adversatives", "negations", "reflexive", "function_words")
        self.function_words = frozenset(tables["prepositions"]).union(*map(tables.words, classes))
        self.interruptions = tables.words("reflexive")

    @cached_property
    def phrasing(self) -> Phrasing:
        return SlavicPhrasing(self.code, self.paradigms, self.aspects)

    def terms_of(self, entry: Entry) -> Sequence[Term]:
        return self.terms.terms_of(entry)

    def spellings(self, form: Form) -> Iterable[str]:
        if is_adjectival(form):
            kind = only(form.features, PARTICIPLE)
            forms = [other for other in self.paradigms.paradigm(form) if only(other.features, PARTICIPLE) == kind]
            return {other.text for other in (*forms, *self.paradigms.dictionary.derived(form.lemma, "adverbs", "ADV"))}
        if form.pos != "VERB":
            return {other.text for other in self.paradigms.paradigm(form)}
        verbs = self.related_verbs(form.lemma)
        nouns = {noun for verb in verbs for noun in self.paradigms.dictionary.verbal_nouns(verb)}
        related = [(lemma, "VERB") for lemma in verbs] + [(lemma, "NOUN") for lemma in nouns]
        return {other.text for lemma, pos in related for other in self.paradigms.forms_of(lemma) if other.pos == pos}

    def related_verbs(self, lemma: str) -> list[str]:
        """Those that count as the same verb."""
        return list(dict.fromkeys([lemma, *(form.lemma for form in self.aspects.partners(lemma))]))

    def form_finder(self, headwords: Iterable[str]) -> FormFinder:
        by_key: dict[tuple[str, str], dict[str, None]] = {}
        for headword in headwords:
            for key in self._keys_of_headword(headword):
                by_key.setdefault(key, {})[headword] = None

        @lru_cache(maxsize=50_000)
        def forms(word: str) -> dict[str, Inflection]:
            keys = (key for form in self.paradigms.readings(word) for key in (_key(form), (form.lemma, form.pos)))
            found = {
                headword: Inflection.UNKNOWN for key in keys for headword in by_key.get(key, ()) if headword != word
            }
            return found | {word: Inflection.NONE}

        return forms

    def _keys_of_headword(self, headword: str) -> Iterator[tuple[str, str]]:
        """An entry is in the nominative or the infinitive, so "печать" is no form of "печь" there."""
        readings = self.paradigms.readings(headword)
        entered = [form for form in readings if is_infinitive(form) or form.features.get("Case") == "Nom"]
        entered = [form for form in entered if not form.is_guess or form.lemma == headword]
        for form in entered or readings:
            if form.pos == "VERB" and not is_adjectival(form):
                yield from ((verb, "VERB") for verb in self.related_verbs(form.lemma))
            elif entered or not form.is_guess:
                yield _key(form)


def _key(form: Form) -> tuple[str, str]:
    """An entry for a participle does not hold for the rest of its verb."""
    is_participle = form.features.get("VerbForm") == "Part"
    return form.lemma, form.features["Voice"] if is_participle else form.pos
