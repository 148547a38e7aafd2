"""Reading a target as a noun phrase: which word is its head, and which words agree with that."""

from collections.abc import Sequence

from redraft.core.entries import Entry, Gender, PartOfSpeech
from redraft.core.words import fold
from redraft.languages.agreement.paradigms import Form, only
from redraft.languages.slavic.lexicon.forms import AGREEING, INHERENT, NOUNS, as_noun, has, indeclinable, is_attribute
from redraft.languages.slavic.lexicon.paradigms import SlavicParadigms
from redraft.languages.slavic.lexicon.terms import NOMINATIVE, Term, TermWord, opening_of

_GENDERS: dict[Gender | None, str] = {Gender.MASCULINE: "Masc", Gender.FEMININE: "Fem", Gender.NEUTER: "Neut"}
# In nats, for each reading of a word after the first.
_LATER_READING = 1.0


class NounTermReader:
    def __init__(self, entry: Entry, words: Sequence[str], paradigms: SlavicParadigms) -> None:
        self._entry, self._words, self._paradigms = entry, words, paradigms
        self._opening, self._gender = opening_of(words, paradigms), _GENDERS.get(entry.gender)

    def terms(self) -> list[Term]:
        for index, word in enumerate(self._opening):
            if self._modifies_later(index):
                continue
            if heads := self._heads(word):
                return self._declined(index, heads)
            if word.is_foreign or (not word.is_known and self._entry.pos is PartOfSpeech.NOUN):
                return [self.undeclined(index)]
            if self._stands_for_noun(index):
                return self._declined(index, [as_noun(word.attributes()[0])])
            if not (word.may_be("ADV", "CCONJ", "PART", "NUM") or any(map(is_attribute, word.readings))):
                return [] if word.is_known else [self.undeclined(index)]
        return []

    def undeclined(self, index: int) -> Term:
        """Its gender is the glossary's, its adjective's or the dictionary's, and else the masculine."""
        adjectives = [form for word in self._opening[:index] for form in word.attributes()]
        readings = self._paradigms.readings(fold(self._words[index]))
        nouns = [form for form in readings if form.pos in NOUNS and not form.is_guess and form.fits(NOMINATIVE)]
        genders = [form.features["Gender"] for form in (*adjectives, *nouns) if "Gender" in form.features]
        inherent = {"Gender": self._gender or next(iter(genders), "Masc"), "Animacy": "Inan"}
        head = indeclinable(fold(self._words[index]), inherent)
        followers = self._followers(index, head) if self._entry.source != self._entry.target else {}
        return Term(self._words, index, head, followers, self._entry.plural, inherent=inherent)

    def _declined(self, index: int, heads: Sequence[Form]) -> list[Term]:
        of_gender = [head for head in heads if not self._gender or has(head, "Gender", self._gender)]
        if heads[0].is_guess and (self._entry.plural == self._entry.target or not of_gender):
            return [self.undeclined(index)]
        followers = [(head, self._followers(index, head)) for head in of_gender or heads]
        most = max(len(own) for _, own in followers)
        best = [(head, own) for head, own in followers if len(own) == most]
        return [
            Term(
                self._words,
                index,
                head,
                own,
                self._entry.plural,
                rank * _LATER_READING,
                inherent=only(head.features, INHERENT) | ({"Gender": self._gender} if self._gender else {}),
                animacies=frozenset(other.features.get("Animacy") for other, _ in best),
            )
            for rank, (head, own) in enumerate(best)
        ]

    def _heads(self, word: TermWord) -> list[Form]:
        """The nouns that the word is the nominative of, one form of each, the likeliest first."""
        forms = [form for form in word.readings if form.pos in NOUNS and form.fits(NOMINATIVE)]
        if word.is_foreign or not forms:
            return []
        plain = self._paradigms.plain
        heads = [form for form in forms if plain(fold(form.lemma)) == plain(form.text)]
        if not forms[0].is_guess:
            heads = heads or forms
        elif self._entry.source.endswith("s"):
            heads = [form for form in forms if has(form, "Number", "Plur")][:1] or heads
        distinct: dict[tuple[str | None, ...], Form] = {}
        for form in sorted(heads, key=self._unusualness):
            distinct.setdefault((fold(form.lemma), *map(form.features.get, INHERENT)), form)
        # Polish has many a thing and many a man as an animal too, in colloquial use.
        return [form for form in distinct.values() if not has(form, "Animacy", "Nhum")] or list(distinct.values())

    def _unusualness(self, noun: Form) -> tuple[bool, ...]:
        """Polish has many a title as a woman's too, which does not decline."""
        declines = any(other.text != noun.text for other in self._paradigms.paradigm(noun))
        return noun.pos != "NOUN", not has(noun, "Number", "Sing"), not declines

    def _modifies_later(self, index: int) -> bool:
        word = self._opening[index]
        nouns = (form for form in word.readings if form.pos in NOUNS and not form.is_guess)
        is_thing = any(form.fits({"Animacy": "Inan"}) for form in nouns)
        for position, later in enumerate(self._opening[index + 1 :]):
            heads = self._heads(later)
            if any(word.attributes(only(head.features, AGREEING)) for head in heads):
                # "простой машины" and "dane osobowe" open with their nouns.
                may_follow_noun = later.may_be_genitive or bool(later.attributes())
                return not (is_thing and may_follow_noun)
            if word.attributes() and later.is_foreign and not is_thing:
                return True
            # "pull request", "API ключ"
            if heads and position == 0 and (word.is_foreign or not word.is_known):
                return not (later.may_be_genitive and later.is_known)
        return False

    def _stands_for_noun(self, index: int) -> bool:
        """As "переменная" does. An entry for an adjective is in the masculine."""
        adjectives, rest = self._opening[index].attributes(), self._opening[index + 1 :]
        if not adjectives or (rest and not rest[0].may_be(*NOUNS)):
            return False
        return self._entry.pos is PartOfSpeech.NOUN or bool(rest) or not has(adjectives[0], "Gender", "Masc")

    def _followers(self, index: int, head: Form) -> dict[int, Form]:
        features = {**NOMINATIVE, "Number": "Sing", **only(head.features, AGREEING)}
        followers = {}
        for at, word in enumerate(self._opening):
            if at == index or word.is_foreign:
                continue
            nouns = [form for form in word.readings if form.pos == "NOUN" and not form.is_guess]
            is_genitive = at > index and word.is_known and word.may_be_genitive
            # "права и обязанности", "lekarz specjalista"
            is_joined = at == index + 2 and fold(self._words[at - 1]) in self._paradigms.tables.words("coordinators")
            is_apposed = at == index + 1 and word.text.islower() and not is_genitive
            if (adjectives := word.attributes(features)) and not is_genitive:
                followers[at] = adjectives[0]
            elif (is_joined or is_apposed) and (noun := next((one for one in nouns if one.fits(NOMINATIVE)), None)):
                followers[at] = noun
        return followers
