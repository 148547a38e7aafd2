"""Which noun a word agrees with. Its spelling rules most out; among the rest, its position and the parser decide."""

import math
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from functools import cache
from typing import NamedTuple

from redraft.languages.agreement.paradigms import Features, Form, only
from redraft.languages.slavic.lexicon.forms import GENDER_AND_NUMBER, NOUNS, has, is_attribute
from redraft.languages.slavic.reading.cases import CaseReader
from redraft.languages.slavic.reading.positions import Positions
from redraft.languages.slavic.reading.words import Word

# A position's weight counts in full with the parser's support, and this much without it.
_UNPARSED = 0.25
# The weight of a word agreeing with no noun at all. A link that only the parser sees has less, so it just adds doubt.
_NO_NOUN, _ONLY_PARSED = 0.02, 0.018
# A reading of a word is not tried with this much doubt of its part of speech, in nats.
_RULED_OUT = 4.0


class Role(Enum):
    ATTRIBUTE = auto()
    # An adjective with a case of its own: "оставьте поле пустым", "pole jest puste".
    COMPLEMENT = auto()
    PREDICATE = auto()
    RELATIVE = auto()


class Link(NamedTuple):
    """A word has this form and role if it agrees with the noun."""

    role: Role
    form: Form
    weight: float


class Links:
    def __init__(self, reader: CaseReader) -> None:
        self.reader, self.sentence, self.syntax = reader, reader.sentence, reader.syntax
        self.positions = positions = Positions(reader)
        self._by_position = {
            Role.ATTRIBUTE: positions.of_attribute,
            Role.COMPLEMENT: positions.of_complement,
            Role.PREDICATE: positions.of_predicate,
            Role.RELATIVE: positions.of_relative,
        }
        self._roles = cache(lambda word: list(self._roles_of(word)))

    def link(self, word: Word, noun: Word, features: Features) -> Link | None:
        """The likeliest way for the word to agree with the noun, if that has these features."""
        links = [
            Link(role, form, weight * self._weight(word, role, form, noun, features))
            for role, form, weight in self._roles(word)
            if any(map(form.fits, self.demands(word, role, form, noun, features)))
        ]
        return max((link for link in links if link.weight), key=lambda link: link.weight, default=None)

    def chance(self, word: Word, noun: Word, link: Link) -> float:
        """That the word agrees with this noun, and not with another or with none."""
        sentence, rivals = self.sentence, _NO_NOUN
        # It may be a word that does not agree: "подробно" is an adverb too.
        others = [doubt for form, doubt in word.readings if form.pos in (*NOUNS, "ADV")]
        rivals += math.exp(-min(others, default=math.inf)) / 2
        replaced = sentence.inside if noun in sentence.inside else [noun]
        for other in sentence.words:
            if other is not word and other not in replaced and sentence.is_noun_like(other):
                for reading in self.reader.readings(other):
                    features = {**reading.features, **only(reading.form.features, ["Person"])}
                    if reading.chance > 0.01 and (rival := self.link(word, other, features)):
                        rivals += reading.chance * rival.weight
        return link.weight / (link.weight + rivals)

    def demands(self, word: Word, role: Role, form: Form, noun: Word, features: Features) -> Sequence[Features]:
        """The features that agreement with the noun allows the word, the usual first."""
        if role is Role.ATTRIBUTE:
            return self.reader.of_attribute(word, noun, features)
        person = {"Person": features.get("Person", "3")}
        if role is Role.PREDICATE and features["Case"] == "Nom":
            return [{**self.syntax.counting.of_predicate(features, form), **person}]
        return [{**only(features, GENDER_AND_NUMBER), **person}]

    def _roles_of(self, word: Word) -> Iterator[Link]:
        """With the weight of each one's part of speech."""
        if self.sentence.is_relative(word):
            yield from (Link(Role.RELATIVE, form, 1.0) for form in word.forms if is_attribute(form))
            return
        # The name of a button or a status keeps its form.
        if self.sentence.is_label(word) and not self.sentence.modified(word):
            return
        cases_of_complement = ("Nom", self.sentence.own_case(word) or "Ins")
        for form, doubt in word.readings:
            if word.is_determiner and is_attribute(form):
                doubt = 0.0
            if doubt > _RULED_OUT:
                continue
            weight = math.exp(-doubt / 2)
            if is_attribute(form):
                yield Link(Role.ATTRIBUTE, form, weight)
                if has(form, "Case", *cases_of_complement):
                    yield Link(Role.COMPLEMENT, form, weight)
            elif form.pos in ("VERB", "ADJ") and "Number" in form.features and not has(form, "Mood", "Imp"):
                yield Link(Role.PREDICATE, form, weight)

    def _weight(self, word: Word, role: Role, form: Form, noun: Word, features: Features) -> float:
        chances = self.sentence.token(word).agreement_chances
        # The parser links a relative clause's verb to the noun that the pronoun stands for.
        parsed = sum(chances[: noun.index + 1]) if self.sentence.is_relative(noun) else chances[noun.index]
        weight = self._by_position[role](word, form, noun, features) * (parsed + _UNPARSED)
        return max(weight, _ONLY_PARSED * parsed) if parsed > 0.5 and not word.is_in("pronouns") else weight
