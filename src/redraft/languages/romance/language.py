"""A Romance language, as a source and as a target."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache

from redraft.core.entries import Entry
from redraft.core.ports import Analyser, Grammar
from redraft.core.spans import Span
from redraft.core.words import fold
from redraft.languages.agreement.language import InflectingLanguage
from redraft.languages.agreement.paradigms import Form
from redraft.languages.agreement.terms import InflectingTerm
from redraft.languages.language import FormFinder, Inflection
from redraft.languages.phrasing import Phrasing
from redraft.languages.romance.clitics import Enclitics
from redraft.languages.romance.grammar import RomanceGrammar
from redraft.languages.romance.paradigms import RomanceParadigms
from redraft.languages.romance.phrasing import RomancePhrasing
from redraft.languages.romance.sounds import Sounds
from redraft.languages.romance.targets import Targets

_LOOK_BACK = 16


class RomanceLanguage(InflectingLanguage):
    paradigms: RomanceParadigms
    enclitics: Enclitics

    def __init__(self, code: str) -> None:
        super().__init__(code)
        self.paradigms = RomanceParadigms(f"redraft.languages.{code}", self.enclitics)
        self.sounds, self._words = Sounds(self.paradigms), self.paradigms.tables.words
        self.function_words, self.interruptions = self._words("function"), self._words("interruptions")
        self._terms = lru_cache(maxsize=20_000)(Targets(self.paradigms, self.sounds).terms)

    @cached_property
    def phrasing(self) -> Phrasing:
        return RomancePhrasing(self.code, self.paradigms)

    def grammar(self, analyser: Analyser) -> Grammar:
        return RomanceGrammar(self.code, analyser, self.paradigms, self.sounds, self._terms)

    def terms_of(self, entry: Entry) -> Sequence[InflectingTerm]:
        return self._terms(entry)

    def knows(self, word: str) -> bool:
        return self.paradigms.is_known(word)

    def singular_of(self, entry: Entry) -> str | None:
        for term in self.terms_of(entry):
            if term.head.pos == "NOUN" and term.head.features["Number"] == "Plur":
                singular = term.spelled(self.paradigms, {"Number": "Sing"}, ("Number",))
                return singular.text if singular else None
        return None

    def spellings(self, form: Form) -> Iterator[str]:
        for other in self.paradigms.paradigm(form):
            yield other.text
            if other.pos == "VERB":
                yield from self._with_clitics(other)
            elif other.pos == "ADJ":
                yield from self.sounds.variants(other.text)
        if form.pos == "PROPN":
            yield form.text + "s"
        elif form.pos == "NOUN":
            if form.is_guess or form.lemma not in self.paradigms.lexicon.nouns:
                yield from self.paradigms.declension.plurals(form.lemma, form.features.get("Gender"))
            if form.lemma in self._words("persons"):
                yield from self.paradigms.declension.agreeing(form.lemma)

    def form_finder(self, headwords: Iterable[str]) -> FormFinder:
        forms = super().form_finder(headwords)
        # A hyphen ends a token, so "guardá" comes without its "-lo".
        completed = self.enclitics.completed
        return lambda word: forms(word) if (whole := completed(word)) == word else forms(whole) | forms(word)

    def inflection(self, word: Form, headword: Form) -> Inflection | None:
        if "Gender" in headword.features and headword.pos in ("ADJ", "VERB"):
            # The feminine of an adjective is often a noun of its own: an entry for "política" is none for "político".
            agrees = word.features.get("Gender") == headword.features["Gender"]
            is_masculine = headword.features["Gender"] == "Masc" and "Gender" in word.features
            is_plural = agrees and (word.features["Number"], headword.features["Number"]) == ("Plur", "Sing")
            return Inflection.PLURAL if is_plural else Inflection.UNKNOWN if agrees or is_masculine else None
        return super().inflection(word, headword)

    def is_use_of(self, entry: Entry, text: str, span: Span) -> bool:
        is_verb = fold(entry.source) in self.paradigms.lexicon.stem_changes
        return not (is_verb and fold(span.of(text)) != fold(entry.source) and self._is_noun_at(text, span))

    def find(self, entry: Entry, text: str) -> list[Span]:
        found = super().find(entry, text)
        if found and (terms := self.terms_of(entry)) and all(term.head.pos == "VERB" for term in terms):
            return [span for span in found if not self._is_noun_at(text, span)]
        return found

    def _with_clitics(self, verb: Form) -> Iterable[str]:
        # A hyphen ends a token, so of "guardá-lo" only the verb is looked for.
        for clitics in self.enclitics.usual:
            if not (whole := self.enclitics.attached(verb, clitics)):
                break
            yield whole.partition("-")[0] if "-" not in verb.text else whole

    def _is_noun_at(self, text: str, span: Span) -> bool:
        """Whether a noun that is spelled like a verb's form stands there: "el archivo" is not of "archivar"."""
        readings = self.paradigms.readings(fold(span.of(text)))
        nouns = [form for form in readings if form.pos == "NOUN"]
        if not nouns or any(form.features.get("VerbForm") in ("Inf", "Part") for form in readings):
            return False
        *_, before = ["", *fold(text[max(span.start - _LOOK_BACK, 0) : span.start]).replace("'", "' ").split()]
        determiners = (form for form in self.sounds.attribute_readings(before, span.of(text)) if form.pos == "DET")
        is_article = any(noun.fits(form.features) for form in determiners for noun in nouns)
        return before in self._words("prepositions") - self._words("clitics") or (
            is_article and before not in self._words("clitics")
        )
