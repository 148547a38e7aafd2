"""Reading a glossary's target: which word is its head, and which words agree with that."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache

from redraft.core.entries import Entry, Gender, PartOfSpeech
from redraft.core.words import fold, has_inner_capital
from redraft.languages.agreement.paradigms import Features, Form, only
from redraft.languages.agreement.terms import InflectingTerm
from redraft.languages.slavic.paradigms import (
    AGREEING,
    INHERENT,
    NOUNS,
    SlavicParadigms,
    as_noun,
    indeclinable,
    is_adjectival,
    is_attribute,
    is_infinitive,
)

_GENDERS = {Gender.MASCULINE: "Masc", Gender.FEMININE: "Fem", Gender.NEUTER: "Neut"}
_NOMINATIVE = {"Case": "Nom"}
_LONGEST_ACRONYM = 4
# In nats, for each reading of a word after the first.
_LATER_READING = 0.5


@dataclass(frozen=True, slots=True)
class Term(InflectingTerm):
    """`inherent` is what other words agree with, which the glossary may set against the dictionary.

    `animacies` has those of all its readings: an "оператор" is a person or a thing. The `words` of a reflexive verb
    lack its particle, whose place the sentence decides.
    """

    inherent: Features = field(default_factory=dict)
    is_plural: bool = False
    animacies: frozenset[str | None] = frozenset()
    is_reflexive: bool = False


class TermReader:
    def __init__(self, paradigms: SlavicParadigms) -> None:
        self._paradigms, self._tables = paradigms, paradigms.tables
        self.terms_of = lru_cache(maxsize=20_000)(self._terms_of)

    def _terms_of(self, entry: Entry) -> list[Term]:
        words = entry.target.split()
        if entry.source == entry.target and not entry.target.islower():
            return [self._undeclined(entry, words, 0)]
        if entry.target.isupper() and len(words[0]) > _LONGEST_ACRONYM and self._is_known(words[0]):
            words = entry.target.lower().split()
        readers = {
            PartOfSpeech.NOUN: self._nouns,
            PartOfSpeech.VERB: self._verbs,
            PartOfSpeech.ADJECTIVE: self._adjectives,
        }
        terms = [term for pos, read in readers.items() if entry.pos in (None, pos) for term in read(entry, words)]
        return [term for term in terms if not term.head.is_guess] or terms

    def _readings(self, word: str) -> Sequence[Form]:
        return self._paradigms.readings(fold(word))

    def _is_known(self, word: str) -> bool:
        return any(not form.is_guess for form in self._readings(word))

    def _is_foreign(self, word: str) -> bool:
        """An acronym, a name such as "PowerPoint", or a word that no model fits."""
        return has_inner_capital(word.rpartition("-")[2]) or all(form.pos == "X" for form in self._readings(word))

    def _before_preposition(self, words: Sequence[str]) -> Sequence[str]:
        is_end = (fold(word) in self._tables["prepositions"] and not word.isupper() for word in words)
        return words[: next((index for index, ends in enumerate(is_end) if ends), len(words))]

    # Nouns

    def _nouns(self, entry: Entry, words: Sequence[str]) -> list[Term]:
        opening = self._before_preposition(words)
        for index, word in enumerate(opening):
            heads = self._heads(entry, word)
            if self._modifies_later(entry, opening, index):
                continue
            if heads:
                return list(self._noun_terms(entry, words, index, heads))
            if self._is_foreign(word) or (not self._is_known(word) and entry.pos is PartOfSpeech.NOUN):
                return [self._undeclined(entry, words, index)]
            adjectives = [form for form in self._readings(word) if is_attribute(form) and form.fits(_NOMINATIVE)]
            if adjectives and self._stands_for_noun(entry, adjectives[0], opening[index + 1 :]):
                return list(self._noun_terms(entry, words, index, [as_noun(adjectives[0])]))
            if not any(
                form.pos in ("ADV", "CCONJ", "PART", "NUM") or is_attribute(form) for form in self._readings(word)
            ):
                return [] if self._is_known(word) or adjectives else [self._undeclined(entry, words, index)]
        return []

    def _stands_for_noun(self, entry: Entry, adjective: Form, rest: Sequence[str]) -> bool:
        """As "переменная" does. An entry for an adjective is in the masculine."""
        if rest and not any(form.pos in NOUNS for form in self._readings(rest[0])):
            return False
        return entry.pos is PartOfSpeech.NOUN or bool(rest) or adjective.features.get("Gender") != "Masc"

    def _heads(self, entry: Entry, word: str) -> list[Form]:
        """The nouns that the word is the nominative of, one form of each."""
        if self._is_foreign(word):
            return []
        forms = [form for form in self._readings(word) if form.pos in NOUNS and form.fits(_NOMINATIVE)]
        lemmas = [form for form in forms if self._paradigms.plain(fold(form.lemma)) == self._paradigms.plain(form.text)]
        if forms and forms[0].is_guess:
            plurals = [form for form in forms if form.fits({"Number": "Plur"})]
            lemmas = plurals[:1] if plurals and entry.source.endswith("s") else lemmas
        elif not lemmas:
            lemmas = forms
        distinct: dict[tuple[str | None, ...], Form] = {}
        for form in sorted(lemmas, key=lambda form: (form.pos != "NOUN", form.features.get("Number") != "Sing")):
            distinct.setdefault((fold(form.lemma), *map(form.features.get, INHERENT)), form)
        return list(distinct.values())

    def _modifies_later(self, entry: Entry, words: Sequence[str], index: int) -> bool:
        readings = self._readings(words[index])
        is_thing = any(form.pos in NOUNS and not form.is_guess and form.fits({"Animacy": "Inan"}) for form in readings)
        adjectives = [form for form in readings if is_attribute(form) and form.fits(_NOMINATIVE)]
        for position, word in enumerate(words[index + 1 :]):
            heads = self._heads(entry, word)
            may_be_genitive = any(form.features.get("Case") == "Gen" for form in self._readings(word))
            if any(form.fits(only(head.features, AGREEING)) for form in adjectives for head in heads):
                return not (is_thing and may_be_genitive)
            if adjectives and self._is_foreign(word) and not is_thing:
                return True
            # "pull request", "API ключ"
            if heads and not position and (self._is_foreign(words[index]) or not self._is_known(words[index])):
                return not may_be_genitive or not self._is_known(word)
        return False

    def _noun_terms(self, entry: Entry, words: Sequence[str], index: int, heads: Sequence[Form]) -> Iterator[Term]:
        gender = _GENDERS.get(entry.gender) if entry.gender else None
        of_gender = [head for head in heads if head.features.get("Gender") == gender] if gender else heads
        if heads[0].is_guess and (entry.plural == entry.target or not of_gender):
            yield self._undeclined(entry, words, index)
            return
        agreeing = [(head, self._followers(words, index, head)) for head in of_gender or heads]
        most = max(len(followers) for _, followers in agreeing)
        agreeing = [(head, followers) for head, followers in agreeing if len(followers) == most]
        # Polish has many a thing as an animal too, in colloquial use.
        agreeing.sort(key=lambda item: item[0].features.get("Animacy") == "Nhum")
        for rank, (head, followers) in enumerate(agreeing):
            yield Term(
                words,
                index,
                head,
                followers,
                entry.plural,
                rank * _LATER_READING,
                inherent={**only(head.features, INHERENT), **({"Gender": gender} if gender else {})},
                is_plural=head.features.get("Number") == "Plur",
                animacies=frozenset(other.features.get("Animacy") for other, _ in agreeing),
            )

    def _undeclined(self, entry: Entry, words: Sequence[str], index: int) -> Term:
        """Its gender is the glossary's, its adjective's or the dictionary's, and else the masculine."""
        adjectives = (form for word in words[:index] for form in self._readings(word) if is_attribute(form))
        nouns = (form for form in self._readings(words[index]) if form.pos in NOUNS and not form.is_guess)
        genders = [form.features.get("Gender") for form in (*adjectives, *nouns) if form.fits(_NOMINATIVE)]
        gender = (entry.gender and _GENDERS.get(entry.gender)) or next(filter(None, genders), "Masc")
        inherent = {"Gender": gender, "Animacy": "Inan"}
        head = indeclinable(fold(words[index]), inherent)
        followers = self._followers(words, index, head) if entry.source != entry.target else {}
        return Term(words, index, head, followers, entry.plural, inherent=inherent)

    def _followers(self, words: Sequence[str], index: int, head: Form) -> dict[int, Form]:
        features = {**_NOMINATIVE, "Number": "Sing", **only(head.features, AGREEING)}
        followers = {}
        for at, word in enumerate(self._before_preposition(words)):
            readings = [] if at == index or self._is_foreign(word) else self._readings(word)
            adjectives = [form for form in readings if is_attribute(form) and form.fits(features)]
            nouns = [form for form in readings if form.pos == "NOUN" and not form.is_guess]
            may_be_genitive = any(form.features.get("Case") == "Gen" for form in nouns)
            # "права и обязанности", "lekarz specjalista"
            is_joined = at > index and fold(words[at - 1]) in self._tables.words("coordinators")
            is_joined &= at - 2 == index
            if adjectives and (at < index or not may_be_genitive):
                followers[at] = adjectives[0]
            elif is_joined or (at == index + 1 and not may_be_genitive and word.islower()):
                followers.update((at, form) for form in reversed(nouns) if form.fits(_NOMINATIVE))
        return followers

    # Verbs and adjectives

    def _verbs(self, entry: Entry, all_words: Sequence[str]) -> Iterator[Term]:
        words = [word for word in all_words if fold(word) not in self._tables.words("reflexive")]
        index = self._after_adverbs(words)
        readings = self._readings(words[index]) if words else []
        # A label for a button may be entered as an imperative, which many nouns look like.
        is_only_verb = all(form.pos == "VERB" for form in readings) or entry.pos is PartOfSpeech.VERB
        imperatives = [form for form in readings if form.features.get("Mood") == "Imp" and not form.is_guess]
        if heads := list(filter(is_infinitive, readings)) or imperatives * is_only_verb:
            yield Term(words, index, heads[0], self._object(words, index), is_reflexive=len(words) < len(all_words))

    def _object(self, words: Sequence[str], index: int) -> dict[int, Form]:
        """The words of a verb's own object, as in "выполнять поиск"."""
        found = {}
        for at, word in enumerate(self._before_preposition(words)):
            forms = [form for form in self._readings(word) if form.features.get("Case") == "Acc"]
            if at > index and forms:
                found[at] = forms[0]
                if forms[0].pos in NOUNS:
                    break
        return found

    def _adjectives(self, entry: Entry, words: Sequence[str]) -> Iterator[Term]:
        index = self._after_adverbs(words)
        if len(self._before_preposition(words)) != index + 1 or self._is_foreign(words[index]):
            return
        forms = [form for form in self._readings(words[index]) if is_adjectival(form) and form.fits(_NOMINATIVE)]
        forms = [form for form in forms if not form.is_guess or form.lemma == form.text]
        # "удалённый" is an adjective and a participle, whose short forms differ.
        for pos in dict.fromkeys(form.pos for form in forms):
            yield Term(words, index, next(form for form in forms if form.pos == pos))

    def _after_adverbs(self, words: Sequence[str]) -> int:
        is_adverb = (any(form.pos in ("ADV", "PART") for form in self._readings(word)) for word in words[:-1])
        return next((index for index, skipped in enumerate(is_adverb) if not skipped), max(len(words) - 1, 0))

    def verbal_noun(self, term: Term, lemma: str) -> Term | None:
        """The verb's term with this noun for its head. The verb's own object becomes a genitive."""
        heads = [form for form in self._readings(lemma) if form.pos == "NOUN" and form.fits(_NOMINATIVE)]
        if not heads or term.head_index:
            return None
        words = [lemma, *term.words[1:]]
        for at, form in term.followers.items():
            genitive = self._paradigms.agreeing(form, {**only(form.features, AGREEING), "Case": "Gen"})
            words[at] = genitive.text if genitive else words[at]
        return replace(term, words=words, head=heads[0], followers={}, inherent=only(heads[0].features, INHERENT))
