"""The ways to read a glossary entry's target."""

import re
from dataclasses import dataclass
from functools import lru_cache

from redraft.core.entries import Entry, PartOfSpeech
from redraft.core.words import fold, has_inner_capital
from redraft.languages.agreement.terms import Spelled, with_capitals_of
from redraft.languages.en.lexicon import Slot, inflected, is_listed, readings
from redraft.languages.en.tables import words

_TABLE_NAMES = {PartOfSpeech.NOUN: "noun", PartOfSpeech.VERB: "verb", PartOfSpeech.ADJECTIVE: "adj"}
_VERB_ENDING = re.compile(r".{3}(?:i[sz]e|ify|ate)$")
# In these terms the first word is the head: "attorney general", "passer-by".
_AFTER_HEAD = frozenset(["general", "public", "payable", "receivable", "martial"])


@dataclass(frozen=True, slots=True)
class Term:
    """`words[head]` inflects, as a word of the table's `pos`. If `is_plural`, the glossary gives it in the plural."""

    words: tuple[str, ...]
    head: int
    pos: str
    is_plural: bool = False
    own_plural: str | None = None
    is_name: bool = False

    @property
    def lemma(self) -> str:
        return fold(self.words[self.head])

    @property
    def is_mass(self) -> bool:
        return not (self.own_plural or self.is_plural) and self.lemma in words("mass nouns")

    @property
    def is_listed(self) -> bool:
        return self.is_plural or is_listed(self.lemma.rpartition("-")[2], self.pos)

    def with_head(self, form: str) -> str:
        head = with_capitals_of(self.words[self.head], form)
        return " ".join([*self.words[: self.head], head, *self.words[self.head + 1 :]])

    def spelled(self, slot: Slot) -> Spelled:
        if slot is Slot.PLURAL and (self.own_plural or self.is_plural or self.is_name):
            return Spelled(self.own_plural or " ".join(self.words))
        head = self.words[self.head]
        if slot is Slot.PLURAL and head.isupper():
            return Spelled(self.with_head(self.lemma + "s"))
        form, is_guess = inflected(self.lemma, slot)
        return Spelled(self.with_head(form), (form,) * is_guess)


def target_of(entry: Entry) -> str:
    """Some glossaries capitalise every entry. A word that the table has then loses its capital."""
    first, *rest = entry.target.split()
    is_plain = first.istitle() and not has_inner_capital(first) and all(word.islower() for word in rest)
    is_word = any(readings(fold(first), pos) for pos in ("noun", "verb", "adj"))
    is_free = entry.source[0].isupper() and entry.source != entry.target and not entry.case_sensitive
    return entry.target[0].lower() + entry.target[1:] if is_plain and is_word and is_free else entry.target


@lru_cache(maxsize=20_000)
def terms_of(entry: Entry) -> tuple[Term, ...]:
    """English words change their part of speech freely, so the draft decides among those that the table allows."""
    own, pos = tuple(target_of(entry).split()), entry.pos or (PartOfSpeech.NOUN if entry.plural else None)
    if len(own) > 1 and own[0] == "to" and pos in (None, PartOfSpeech.VERB) and is_listed(own[1], "verb"):
        own, pos = own[1:], PartOfSpeech.VERB
    terms = [_noun_term(entry, own), Term(own, 0, "verb"), Term(own, len(own) - 1, "adj")]
    if pos:
        return tuple(term for term in terms if term.pos == _TABLE_NAMES.get(pos))
    noun, verb, adjective = terms
    if own[-1].isupper():
        return (noun,)
    is_phrasal = len(own) > 1 and own[-1] in words("particles", "particles or prepositions", "prepositions")
    is_verb = (verb.is_listed or bool(_VERB_ENDING.search(verb.lemma))) and not noun.is_name
    is_adjective = adjective.is_listed or any(one.slot is Slot.PARTICIPLE for one in readings(adjective.lemma, "verb"))
    is_noun = not is_phrasal and (noun.is_listed or not (is_adjective or (is_verb and len(own) == 1)))
    is_adverb = is_listed(fold(own[-1]), "adv") and own[-1].endswith("ly")
    # A capital that only the source has is a German noun's, unless that is an infinitive.
    if is_noun and entry.source.istitle() and entry.target.islower() and not entry.source.endswith(("en", "ln", "rn")):
        return (noun,)
    fits = (is_noun and not is_adverb, is_verb, is_adjective and not is_phrasal)
    return tuple(term for term, is_fitting in zip(terms, fits, strict=True) if is_fitting)


def _noun_term(entry: Entry, own: tuple[str, ...]) -> Term:
    ends = (at for at, word in enumerate(own) if at and (word in words("prepositions") | _AFTER_HEAD or word[0] == "("))
    head = next(ends, len(own)) - 1
    word = fold(own[head])
    found = readings(word, "noun")
    is_plural = any(slot is Slot.PLURAL and lemma != word for lemma, slot in found) and word not in words("mass nouns")
    is_plural |= word in words("plural nouns") or (not found and bool(re.search("[^isu']s$", word)))
    is_name = (own[head].istitle() and not found) or not word[-1].isalpha()
    is_name |= entry.source == entry.target and not (entry.target.islower() or entry.target.isupper())
    is_plural &= not (word in words("singular nouns") or is_name or own[head].isupper())
    return Term(own, head, "noun", is_plural, entry.plural, is_name)


def singular_of(entry: Entry) -> str | None:
    for term in terms_of(entry):
        if term.is_plural and term.lemma not in words("plural nouns"):
            lemmas = (
                lemma for lemma, slot in readings(term.lemma, "noun") if slot is Slot.PLURAL and lemma != term.lemma
            )
            return next(map(term.with_head, lemmas), None)
    return None
