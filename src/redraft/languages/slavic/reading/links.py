"""Which noun a word agrees with, and making words follow a noun whose features change.

A word's spelling rules most nouns out. Among the rest, its position and the parser's chances decide.
"""

from collections.abc import Iterator, Sequence
from enum import Enum, auto

from redraft.core.trees import POS
from redraft.languages.agreement.evidence import surprise
from redraft.languages.agreement.paradigms import Features, Form, only
from redraft.languages.agreement.wording import Wording
from redraft.languages.slavic.lexicon.forms import AGREEING, INHERENT, NOUNS, is_attribute
from redraft.languages.slavic.reading.cases import CaseReader
from redraft.languages.slavic.reading.counting import COUNTED
from redraft.languages.slavic.reading.sentence import Word

# Weights of a link: that which it has without the parser's support, and that of a word agreeing with no noun at all.
_UNPARSED = 0.25
_NO_NOUN = 0.02
# The share of its weight that a link keeps for each noun or clause that it passes.
_PASSING = 0.55
# In nats.
NO_SUCH_FORM = 7.0
_GENDER_AND_NUMBER = ("Number", *INHERENT)


class Role(Enum):
    ATTRIBUTE = auto()
    # An adjective with a case of its own: "оставьте поле пустым".
    LOOSE = auto()
    PREDICATE = auto()
    RELATIVE = auto()


class Links:
    def __init__(self, reader: CaseReader) -> None:
        self.reader, self.sentence, self._syntax = reader, reader.sentence, reader.syntax
        self._paradigms = self.sentence.paradigms

    def follow(self, wording: Wording, noun: Word, old: Features, new: Features) -> float:
        """Rewrite all that agrees with the noun. The result is the doubt of that, in nats."""
        if old == new:
            return 0.0
        words = (word for word in self.sentence.words if word is not noun and word not in self.sentence.inside)
        return sum(self._follow_word(wording, word, noun, old, new) for word in words)

    def rewrite(self, wording: Wording, word: Word, form: Form) -> None:
        if self._paradigms.plain(form.text) != self._paradigms.plain(word.text):
            wording.spot_of(self.sentence.token(word)).rewrite(form.text)
            wording.guessed += [form.text] * form.is_guess

    def _follow_word(self, wording: Wording, word: Word, noun: Word, old: Features, new: Features) -> float:
        if self.sentence.is_numeral(word) and word in self.sentence.modifiers(noun):
            return self._follow_numeral(wording, word, old, new)
        if self._picks_from(word, noun):
            return self.follow_as_stand_in(wording, word, only(old, INHERENT), only(new, INHERENT))
        for role, form in self._roles(word):
            if not self._fits(role, form, word, noun, old):
                continue
            before, after = only(old, _GENDER_AND_NUMBER), only(new, _GENDER_AND_NUMBER)
            changed = self._paradigms.agreeing(form, self._wanted(role, form, word, noun, old, new))
            is_same = changed is not None and changed.text == form.text
            if before == after if role is Role.RELATIVE else is_same:
                return 0.0
            chance = self._chance(word, noun, old)
            if chance < 0.5:
                return surprise(1 - chance)
            if role is Role.RELATIVE:
                return surprise(chance) + self.follow_as_stand_in(wording, word, before, after)
            if changed is None:
                return NO_SUCH_FORM
            self.rewrite(wording, word, changed)
            return surprise(chance)
        return 0.0

    def _follow_numeral(self, wording: Wording, word: Word, old: Features, new: Features) -> float:
        before, after = map(self._syntax.counting.of_numeral, (old, new))
        forms = [form for form in word.forms if form.pos == "NUM" and "Case" in form.features and form.fits(before)]
        if not forms or before == after:
            return 0.0
        if not (changed := self._paradigms.agreeing(forms[0], after)):
            return NO_SUCH_FORM
        self.rewrite(wording, word, changed)
        return 0.0

    def follow_as_stand_in(self, wording: Wording, word: Word, old: Features, new: Features) -> float:
        """A pronoun keeps its own case, and has words that agree with it in turn."""
        readings = [reading for reading in self.reader.readings(word) if reading.form.fits(old)]
        if not readings or old == new:
            return 0.0
        own = [only(reading.features, ("Case", "Number")) for reading in readings]
        changed = [self._stand_in(word, one.form, {**case, **new}) for one, case in zip(readings, own, strict=True)]
        if changed[0] is None:
            return NO_SUCH_FORM
        self.rewrite(wording, word, changed[0])
        alike = [
            one.chance for one, form in zip(readings, changed, strict=True) if form and form.text == changed[0].text
        ]
        doubt = surprise(sum(alike) / sum(reading.chance for reading in readings))
        return doubt + self.follow(wording, word, {**own[0], **old}, {**own[0], **new})

    def _stand_in(self, word: Word, form: Form, features: Features) -> Form | None:
        if form.features.get("Person") != "3":
            return self._paradigms.agreeing(form, features)
        is_possessive = self.sentence.has(word, "possessives") and self.sentence.modified(word) is not None
        follows_preposition = self.sentence.is_preposition(self.sentence[word.index - 1]) and not is_possessive
        wanted = {
            **features,
            "PrepCase": "Pre" if follows_preposition else "Npr",
            "Variant": "Long" if follows_preposition or (is_possessive and features["Case"] == "Gen") else "Short",
        }
        return next((other for other in self._paradigms.paradigm(form) if other.fits(wanted)), None)

    def _picks_from(self, word: Word, noun: Word) -> bool:
        """As "один" in "один из файлов"."""
        sentence = self.sentence
        preposition = sentence.preposition(noun)
        if not preposition or not sentence.has(preposition, "out_of") or word.index != preposition.index - 1:
            return False
        is_picker = sentence.has(word, "pickers") or word.best.features.get("Degree") == "Sup"
        return is_picker and any(one.features["Number"] == "Plur" for one in self.reader.readings(noun)[:1])

    # What agreement asks of a word

    def _roles(self, word: Word) -> Iterator[tuple[Role, Form]]:
        if self.sentence.is_relative(word):
            yield from ((Role.RELATIVE, form) for form in word.forms if is_attribute(form))
            return
        forms = [form for form, doubt in word.readings if doubt < 4 or self.sentence.has(word, "determiners")]
        for form in forms:
            if is_attribute(form):
                yield Role.ATTRIBUTE, form
            elif form.pos in ("VERB", "ADJ") and "Number" in form.features and form.features.get("Mood") != "Imp":
                yield Role.PREDICATE, form
        if is_attribute(word.best):
            yield from ((Role.LOOSE, form) for form in forms if form.features.get("Case") in ("Ins", "Nom", "Acc"))

    def _options(self, role: Role, form: Form, word: Word, noun: Word, features: Features) -> Sequence[Features]:
        if role is Role.ATTRIBUTE:
            return self.reader.of_attribute(word, noun, features)
        if role is Role.PREDICATE and features["Case"] == "Nom":
            return [self._syntax.counting.of_predicate(features, form)]
        return [{**only(features, _GENDER_AND_NUMBER), "Person": features.get("Person", "3")}]

    def _fits(self, role: Role, form: Form, word: Word, noun: Word, features: Features) -> bool:
        return any(map(form.fits, self._options(role, form, word, noun, features)))

    def _wanted(self, role: Role, form: Form, word: Word, noun: Word, old: Features, new: Features) -> Features:
        wanted = self._options(role, form, word, noun, new)[0]
        if role is not Role.ATTRIBUTE:
            return {**only(form.features, ["Case"]), **wanted}
        if old["Number"] == new["Number"] == "Plur" and COUNTED not in old and form.features.get("Number") == "Sing":
            return {**wanted, "Number": "Sing"}
        is_before_numeral = (numeral := self.sentence.numeral(noun)) and word.index < numeral.index
        if is_before_numeral and self._fits(role, form, word, noun, new):
            return only(form.features, AGREEING)
        return wanted

    # Which noun it is

    def _chance(self, word: Word, noun: Word, features: Features) -> float:
        """That the word agrees with this noun, if that has these features."""
        token = self.sentence.token(word)
        own = self._weight(word, noun, [(features, 1.0)])
        if not own:
            return 0.0
        rivals = _NO_NOUN
        if not self.sentence.has(word, "determiners") and any(form.pos in NOUNS for form in word.forms):
            rivals += token.chance(POS, *NOUNS)
        for other in self.sentence.words:
            is_replaced = other in self.sentence.inside and noun in self.sentence.inside
            if other not in (word, noun) and not is_replaced and (other.is_nominal or self.sentence.is_relative(other)):
                rivals += self._weight(word, other, self._features(other))
        return own / (own + rivals)

    def _features(self, noun: Word) -> list[tuple[Features, float]]:
        readings = self.reader.readings(noun)
        return [({**one.features, **only(one.form.features, ["Person"])}, one.chance) for one in readings]

    def _weight(self, word: Word, noun: Word, readings: Sequence[tuple[Features, float]]) -> float:
        sentence, roles = self.sentence, list(self._roles(word))
        chances = sentence.token(word).agreement_chances
        # The parser links a relative clause's verb to the noun that the pronoun stands for.
        parsed = sum(chances[: noun.index + 1]) if sentence.is_relative(noun) else chances[noun.index]
        weight = 0.0
        for features, chance in readings:
            fitting = {role: form for role, form in roles if self._fits(role, form, word, noun, features)}
            priors = (self._prior(role, form, word, noun, features) for role, form in fitting.items())
            weight += chance * max(priors, default=0.0)
        return weight * (parsed + _UNPARSED)

    def _prior(self, role: Role, form: Form, word: Word, noun: Word, features: Features) -> float:
        """How usual the link is, by the positions of the two."""
        sentence = self.sentence
        passed = _PASSING ** sum(other.is_noun for other in sentence.between(word, noun))
        if role is Role.PREDICATE:
            return self._prior_of_subject(form, word, noun, features)
        if role is Role.ATTRIBUTE and word in sentence.modifiers(noun):
            return 0.0 if self._is_pronoun_there(word, features) else 12.0
        if role is Role.RELATIVE:
            is_earlier = sentence.clause_number(noun) < sentence.clause_number(word)
            is_earlier |= noun.index < word.index and noun not in sentence.clause(word)
            return 4.0 * passed * is_earlier * (not sentence.sentences_between(word, noun)) * self._standing(noun)
        if sentence.has(word, "determiners") or sentence.is_preposition(sentence[word.index - 1]):
            is_before = role is Role.ATTRIBUTE and word.index < noun.index and noun in sentence.clause(word)
            return 0.5 * passed * is_before * (not sentence.has(word, "pronouns"))
        is_in_clause = noun in sentence.clause(word)
        if sentence.sentences_between(word, noun):
            return 0.1 * passed * (noun.index < word.index) * self._syntax.subject_dropping
        if role is Role.LOOSE:
            own_noun = sentence.modified(word)
            if (own_noun and sentence.agree(word, own_noun)) or (noun.index > word.index and not is_in_clause):
                return 0.0
            is_argument = features["Case"] in ("Nom", "Acc") and not sentence.preposition(noun)
            return (1.0 if is_in_clause else 0.4) * (1.0 if is_argument else 0.2) * self._standing(noun)
        if noun.index > word.index:
            return is_in_clause * passed * (1.5 if form.pos == "VERB" or features["Case"] == "Nom" else 0.3)
        if all(is_attribute(other.best) for other in sentence.between(noun, word)):
            return 2.0 + 6.0 * self._syntax.postposing
        # A subject keeps its predicate however many nouns stand between them.
        passed = max(passed, 0.5) if features["Case"] == "Nom" else passed
        return (3.0 if is_in_clause else 1.5) * passed * self._standing(noun)

    def _standing(self, noun: Word) -> float:
        """Words agree with the noun that a label or a foreign word is the name of."""
        is_name = noun.best.pos == "X" or (noun.is_noun and self.sentence.is_label(noun))
        return 0.1 if is_name and self.sentence.before_phrase(noun).is_noun else 1.0

    def _is_pronoun_there(self, word: Word, features: Features) -> bool:
        """As in "Это новое окно", which is "This is a new window", and in "если…, то окно…"."""
        sentence, before = self.sentence, self.sentence[word.index - 1]
        if word.text not in sentence.tables.words("pronouns") or features["Case"] != "Nom":
            return False
        if word.text in sentence.tables.words("then") and before.text == ",":
            return any(sentence.has(one, "conditions") for one in sentence.words[: word.index])
        if before.is_noun or before.text in ("—", "–") or sentence.has(before, "copulas"):
            return word.text not in sentence.tables.words("totals")
        later = [one for one in sentence.words[word.index :] if not sentence.sentences_between(word, one)]
        own = (
            one for one in later if not sentence.is_subordinate(sentence.clause(one)) or one in sentence.clause(word)
        )
        return not any(one.is_predicate for one in own) and word.text not in sentence.tables.words("totals")

    def _prior_of_subject(self, form: Form, word: Word, noun: Word, features: Features) -> float:
        sentence = self.sentence
        own, other = sentence.clause(word), sentence.clause(noun)
        distance = sentence.clause_number(word) - sentence.clause_number(noun)
        weight = self._standing(noun)
        if sentence.has(noun, "pronouns") and sentence.has(word, "copulas"):
            weight *= 0.02
        if features["Case"] != "Nom" or sentence.sentences_between(word, noun):
            # The clause leaves its subject out, unless it never has one.
            is_impersonal = form.features.get("Gender") == "Neut" or "Gender" not in form.features
            return (
                weight
                * self._syntax.subject_dropping
                * self.salience(noun, word)
                * (distance > 0)
                * (not is_impersonal)
            )
        if sentence.has(word, "impersonal") and form.features.get("Gender") == "Neut":
            following = sentence.words[word.index + 1 : word.index + 4]
            weight *= 0.01 if any(one.best.features.get("VerbForm") == "Inf" for one in following) else 1.0
        if not distance:
            return 6.0 * weight * 0.8 ** sum(one.is_noun for one in sentence.between(word, noun))
        if distance < 0:
            return 0.02 * weight
        continues = sentence.is_coordinator(own[0]) or sentence.has(own[0], "adversatives")
        if sentence.is_subordinate(own) or (sentence.is_subordinate(other) and not continues):
            weight *= 0.15
        return 2.0 * weight * 0.8**distance

    def salience(self, noun: Word, later: Word) -> float:
        """How much the noun is in the reader's mind at a later word, from 0 to 1."""
        sentence = self.sentence
        is_argument = not sentence.preposition(noun) and not sentence.before_phrase(noun).is_noun
        weight = 1.0 - 0.5 * self.reader.chance(noun, "Dat", "Ins") if is_argument else 0.3
        distance = sentence.clause_number(later) - sentence.clause_number(noun)
        return (
            weight
            * self._standing(noun)
            * 0.75 ** max(distance - 1, 0)
            * 0.6 ** sentence.sentences_between(noun, later)
        )
