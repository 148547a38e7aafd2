"""The ways to read a glossary entry's target."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from redraft.core.entries import Entry, Gender, PartOfSpeech
from redraft.core.words import fold
from redraft.languages.agreement.terms import Spelled, with_capitals_of
from redraft.languages.nl import adjectives, nouns, verbs
from redraft.languages.nl.adjectives import Adjective
from redraft.languages.nl.conjugation import Verb
from redraft.languages.nl.lexicon import Noun
from redraft.languages.nl.spelling import is_acronym, uncapitalise
from redraft.languages.nl.tables import words

_ARTICLES = {"de": "c", "het": "n"}


@dataclass(frozen=True, slots=True)
class NounTerm:
    """As in "harde | schijf | voor back-ups". If `is_plural`, the glossary gives the head in the plural."""

    before: tuple[str, ...]
    head: str
    after: tuple[str, ...]
    noun: Noun
    is_plural: bool = False
    own_plural: str | None = None
    is_name: bool = False

    @property
    def text(self) -> str:
        return " ".join([*self.before, self.head, *self.after])

    @property
    def is_mass(self) -> bool:
        return not (self.own_plural or self.is_plural) and nouns.is_mass(self.noun.lemma)

    @property
    def has_plural(self) -> bool:
        return bool(self.own_plural) or not (self.is_mass or self.is_name or not self.noun.plurals)

    def spelled(self, is_plural: bool, takes_e: bool) -> Spelled:
        if is_plural and self.own_plural:
            return Spelled(self.own_plural)
        head, guessed = self.head, False
        if is_plural and not (self.is_plural or self.is_name):
            head = with_capitals_of(head, (self.noun.plurals or nouns.guessed(head).plurals)[0])
            guessed = self.noun.is_guess or not self.noun.plurals
        attributes = [self._attribute(index, is_plural, takes_e) for index in range(len(self.before))]
        return Spelled(" ".join([*attributes, head, *self.after]), (head,) * guessed)

    def _attribute(self, index: int, is_plural: bool, takes_e: bool) -> str:
        word = self.before[index]
        adjective = None if self.is_name else adjectives.reading(fold(word))
        if not adjective or self.is_plural:
            return word
        if fold(word) == adjective.bare:
            # It is an adverb, or part of a fixed title such as "maatschappelijk werker".
            following = adjectives.reading(fold(self.before[index + 1])) if index + 1 < len(self.before) else None
            is_adverb = following and (following.is_participle or fold(self.before[index + 1]) != following.bare)
            if is_adverb or self.noun.genders == "c" or self.noun.lemma in words("with bare adjectives"):
                return word
        return with_capitals_of(word, adjective.inflected if takes_e or is_plural else adjective.bare)


@dataclass(frozen=True, slots=True)
class VerbTerm:
    """As in "zich | bekend | maken | met". A main clause moves the `complement` as it does a particle."""

    verb: Verb
    complement: str = ""
    preposition: str = ""
    is_reflexive: bool = False


@dataclass(frozen=True, slots=True)
class AdjectiveTerm:
    before: tuple[str, ...]
    adjective: Adjective


Term = NounTerm | VerbTerm | AdjectiveTerm
PARTS_OF_SPEECH = {NounTerm: PartOfSpeech.NOUN, VerbTerm: PartOfSpeech.VERB, AdjectiveTerm: PartOfSpeech.ADJECTIVE}


def target_of(entry: Entry) -> str:
    """Some glossaries capitalise every entry. A word that the table has then loses its capital."""
    first = entry.target.split()[0]
    if not entry.source[0].isupper() or entry.source == entry.target or is_acronym(first) or entry.case_sensitive:
        return entry.target
    is_plain = entry.target[len(first) :] == entry.target[len(first) :].lower()
    adjective = adjectives.reading(fold(first))
    is_known = nouns.readings(fold(first)) or verbs.listed(fold(first)) or (adjective and not adjective.is_guess)
    return uncapitalise(entry.target) if is_plain and is_known else entry.target


@lru_cache(maxsize=20_000)
def terms_of(entry: Entry) -> tuple[Term, ...]:
    """Guesses count only if the table has no reading. A target with none, such as "ten minste", does not inflect."""
    own = target_of(entry).split()
    pos = entry.pos or (PartOfSpeech.NOUN if entry.gender or entry.plural else None)
    if pos is PartOfSpeech.OTHER:
        return ()
    terms: list[Term] = [*_verb_terms(own, pos), *_adjective_terms(own, pos), *_noun_terms(entry, own)]
    terms = [term for term in terms if pos in (None, PARTS_OF_SPEECH[type(term)])]
    return tuple([term for term in terms if not is_guess(term)] or terms)


def is_guess(term: Term) -> bool:
    if isinstance(term, NounTerm):
        return term.noun.is_guess
    return term.verb.is_guess if isinstance(term, VerbTerm) else term.adjective.is_guess


def _noun_terms(entry: Entry, own: list[str]) -> Iterator[NounTerm]:
    genders = ""
    if len(own) > 1 and own[0] in _ARTICLES:
        genders, own = _ARTICLES[own[0]], own[1:]
    if entry.gender:
        genders = "n" if entry.gender is Gender.NEUTER else "c"
    ends = (at for at, word in enumerate(own) if word in words("prepositions") or word.startswith("("))
    if not (stop := next(ends, len(own))):
        return
    before, head, after = tuple(own[: stop - 1]), own[stop - 1], tuple(own[stop:])
    is_name = not is_acronym(head) and head[0].isupper() and "-" not in head
    is_name |= (entry.source == entry.target and not entry.target.islower() and not head.isupper()) or not head[
        -1
    ].isalpha()
    found = nouns.readings(fold(head))
    if not found and (infinitive := verbs.listed(fold(head))) and entry.pos is PartOfSpeech.NOUN:
        found = [nouns.NounReading(Noun(infinitive.lemma, "n", ()), False)]
    looks_plural = entry.source.endswith("s") and bool(nouns.possible_singulars(fold(head))) and not is_name
    noun, is_plural = found[0] if found else (nouns.guessed(head), looks_plural and not entry.plural)
    if len(found) > 1 and looks_plural:
        noun, is_plural = found[1]
    if head.isupper() and noun.plurals[:1] != nouns.guessed(head).plurals:
        noun, is_plural = nouns.guessed(head), False
    if not (noun.genders or is_name):
        noun = noun._replace(genders=nouns.guessed(noun.lemma).genders)
    # An adjective without -e shows a het-word.
    attribute = adjectives.reading(fold(before[-1])) if before and not (noun.genders or is_name) else None
    if attribute and attribute.bare != attribute.inflected:
        noun = noun._replace(genders="n" if fold(before[-1]) == attribute.bare else "c")
    yield NounTerm(
        before, head, after, noun._replace(genders=genders or noun.genders), is_plural, entry.plural, is_name
    )


def _verb_terms(own: list[str], pos: PartOfSpeech | None) -> Iterator[VerbTerm]:
    is_reflexive = own[0] in ("zich", "(zich)") and len(own) > 1
    own = own[is_reflexive:]
    preposition = own.pop() if len(own) > 1 and own[-1] in words("prepositions") else ""
    *complement, infinitive = own
    verb = verbs.listed(fold(infinitive) if pos else infinitive)
    if not verb and infinitive.endswith("en") and len(infinitive) > 4 and infinitive.islower():
        verb = verbs.guessed(infinitive)
    attribute = adjectives.reading(fold(complement[-1])) if complement else None
    is_noun_phrase = attribute and fold(complement[-1]) != attribute.bare and not pos
    if verb and not is_noun_phrase:
        yield VerbTerm(verb, " ".join(complement), preposition, is_reflexive)


def _adjective_terms(own: list[str], pos: PartOfSpeech | None) -> Iterator[AdjectiveTerm]:
    *before, last = own
    adjective = adjectives.reading(last) or (adjectives.guessed(last) if pos else None)
    is_phrase = not words("prepositions").isdisjoint(before)
    if adjective and not is_phrase and (pos or last == adjective.bare):
        yield AdjectiveTerm(tuple(before), adjective._replace(lemma=adjective.bare, degree=adjectives.Degree.POSITIVE))
