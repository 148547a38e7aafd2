"""Each way to read a glossary's target: as a noun, a verb or an adjective."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

from redraft.core.entries import Entry, PartOfSpeech
from redraft.core.words import fold
from redraft.languages.agreement.paradigms import Form, only
from redraft.languages.slavic.lexicon.forms import AGREEING, INHERENT, NOUNS, has, is_adjectival, is_infinitive
from redraft.languages.slavic.lexicon.noun_terms import NounTermReader
from redraft.languages.slavic.lexicon.paradigms import SlavicParadigms
from redraft.languages.slavic.lexicon.terms import NOMINATIVE, Term, TermWord, opening_of

_LONGEST_ACRONYM = 4


class TermReader:
    def __init__(self, paradigms: SlavicParadigms) -> None:
        self._paradigms = paradigms
        self.terms_of = lru_cache(maxsize=20_000)(self._terms_of)

    def verbal_noun(self, term: Term, lemma: str) -> Term | None:
        """The verb's term with this noun for its head. The verb's own object becomes a genitive."""
        heads = [form for form in self._paradigms.readings(lemma) if form.pos == "NOUN" and form.fits(NOMINATIVE)]
        if not heads or term.head_index:
            return None
        words = [lemma, *term.words[1:]]
        for at, form in term.followers.items():
            genitive = self._paradigms.agreeing(form, {**only(form.features, AGREEING), "Case": "Gen"})
            words[at] = genitive.text if genitive else words[at]
        return replace(term, words=words, head=heads[0], followers={}, inherent=only(heads[0].features, INHERENT))

    def _terms_of(self, entry: Entry) -> list[Term]:
        words = entry.target.split()
        if entry.source == entry.target and not entry.target.islower():
            return [NounTermReader(entry, words, self._paradigms).undeclined(0)]
        if entry.target.isupper() and len(words[0]) > _LONGEST_ACRONYM and self._paradigms.knows(fold(words[0])):
            words = entry.target.lower().split()
        terms = []
        if entry.pos in (None, PartOfSpeech.NOUN):
            terms += NounTermReader(entry, words, self._paradigms).terms()
        if entry.pos in (None, PartOfSpeech.VERB):
            terms += self._verbs(entry, words)
        if entry.pos in (None, PartOfSpeech.ADJECTIVE):
            terms += self._adjectives(words)
        return [term for term in terms if not term.head.is_guess] or terms

    def _verbs(self, entry: Entry, all_words: Sequence[str]) -> Iterator[Term]:
        words = [word for word in all_words if fold(word) not in self._paradigms.tables.words("reflexive")]
        if not (opening := opening_of(words, self._paradigms)):
            return
        index = _after_adverbs(opening)
        readings = opening[index].readings
        heads = list(filter(is_infinitive, readings))
        # A label for a button may be entered as an imperative, which many nouns look like.
        if entry.pos is PartOfSpeech.VERB or all(form.pos == "VERB" for form in readings):
            heads += [form for form in readings if has(form, "Mood", "Imp") and not form.is_guess]
        if heads:
            yield Term(words, index, heads[0], _object(opening, index), is_reflexive=len(words) < len(all_words))

    def _adjectives(self, words: Sequence[str]) -> Iterator[Term]:
        opening = opening_of(words, self._paradigms)
        index = _after_adverbs(opening)
        if len(opening) != index + 1 or opening[index].is_foreign:
            return
        forms = [form for form in opening[index].readings if is_adjectival(form) and form.fits(NOMINATIVE)]
        forms = [form for form in forms if not form.is_guess or form.lemma == form.text]
        # "удалённый" is a participle and an adjective, whose short forms differ.
        for pos in ("VERB", "ADJ"):
            if head := next((form for form in forms if form.pos == pos), None):
                yield Term(words, index, head)


def _after_adverbs(words: Sequence[TermWord]) -> int:
    last = max(len(words) - 1, 0)
    return next((index for index, word in enumerate(words[:last]) if not word.may_be("ADV", "PART")), last)


def _object(words: Sequence[TermWord], verb: int) -> dict[int, Form]:
    """The words of a verb's own object, as in "выполнять поиск"."""
    found = {}
    for at, word in enumerate(words[verb + 1 :], verb + 1):
        if accusatives := [form for form in word.readings if has(form, "Case", "Acc")]:
            found[at] = accusatives[0]
            if accusatives[0].pos in NOUNS:
                break
    return found
