"""Which case and number a noun has, of those that its spelling allows.

This weighs the parser's chances with what the noun's own phrase demands. `Roles` adds what its clause does.
"""

import math
from collections.abc import Iterator
from functools import cache
from itertools import product
from typing import NamedTuple

from redraft.core.stand_ins import PLACEHOLDER
from redraft.core.trees import ABSENT
from redraft.languages.agreement.evidence import surprise
from redraft.languages.agreement.paradigms import Features, Form, only
from redraft.languages.slavic.lexicon.forms import AGREEING, CASES, FOREIGN, INHERENT, NOUNS, has
from redraft.languages.slavic.reading.counting import COUNTED, DIRECT_CASES, Size
from redraft.languages.slavic.reading.roles import Roles
from redraft.languages.slavic.reading.sentence import Sentence
from redraft.languages.slavic.reading.syntax import IMPOSSIBLE, LESS_USUAL, UNLIKELY, UNUSUAL, Syntax
from redraft.languages.slavic.reading.words import Word

# The parser is sometimes sure and wrong, so a rule that is sure must outweigh it.
_MOST_DOUBT = 2.8
_PARSER_WEIGHTS = {"Case": 1.0, "Number": 0.7, "Gender": 0.4, "Animacy": 0.3}


class Reading(NamedTuple):
    """The features of a noun's whole phrase, and the chance that it has them."""

    form: Form
    features: Features
    chance: float


class CaseReader:
    """`plural` is what the source says of the noun at the sentence's site."""

    def __init__(self, sentence: Sentence, syntax: Syntax, plural: bool | None = None) -> None:
        self.sentence, self.syntax, self._plural = sentence, syntax, plural
        self._roles = Roles(sentence, syntax, self.chance)
        self.readings = cache(self._readings)

    def chance(self, word: Word, *cases: str) -> float:
        return sum(reading.chance for reading in self.readings(word) if reading.features["Case"] in cases)

    def of_attribute(self, word: Word, noun: Word, features: Features) -> list[Features]:
        """What an adjective may have that agrees with the noun, the usual first."""
        numeral, modifiers = self.sentence.numeral(noun), self.sentence.modifiers(noun)
        options = self.syntax.counting.of_attribute(features, after_numeral=not numeral or word.index > numeral.index)
        # "старый и новый файлы", "одна или несколько папок"
        if features["Number"] == "Plur" and word in modifiers and any(one.is_in("coordinators") for one in modifiers):
            case = features["Case"]
            return [*options, {**only(features, INHERENT), "Case": case, "Number": "Sing"}]
        return options

    def _readings(self, word: Word) -> list[Reading]:
        """Of a noun, a pronoun, or an adjective that stands alone. The likeliest first."""
        best: dict[frozenset[tuple[str, str]], Reading] = {}
        for form, doubt in self._forms(word):
            for features in self._phrases(word, form):
                weight = math.exp(-doubt - self._parsers_doubt(word, form) - self._doubt(word, form, features))
                key = frozenset(features.items())
                if key not in best or weight > best[key].chance:
                    best[key] = Reading(form, features, weight)
        total = sum(reading.chance for reading in best.values())
        readings = (reading._replace(chance=reading.chance / total) for reading in best.values())
        return sorted(readings, key=lambda reading: -reading.chance)

    def _forms(self, word: Word) -> Iterator[tuple[Form, float]]:
        declined = [(form, doubt) for form, doubt in word.readings if "Case" in form.features and form.pos != "NUM"]
        nouns = [(form, doubt) for form, doubt in declined if form.pos in (*NOUNS, "PRON")]
        if word.is_attribute and word not in self.sentence.inside:
            nouns = []
        for form, doubt in nouns or declined:
            if "Number" in form.features and not has(form, "Case", "Voc"):
                yield form, doubt + LESS_USUAL * (form.is_guess and not form.fits({"Animacy": "Inan"}))
        if any(form.pos == FOREIGN for form in word.forms):
            # Such a word may be anything, but is most often a masculine singular.
            for case, number, gender in product(CASES, ("Sing", "Plur"), ("Masc", "Fem", "Neut")):
                features = {"Case": case, "Number": number, "Gender": gender, "Animacy": "Inan"}
                doubt = UNUSUAL * (gender != "Masc") + LESS_USUAL * (number == "Plur") + UNUSUAL * bool(nouns)
                yield Form(word.text, word.text, FOREIGN, features), doubt

    def _phrases(self, word: Word, form: Form) -> Iterator[Features]:
        """The features that a phrase may have whose noun has this form."""
        features = only(form.features, AGREEING)
        yield features
        if features["Case"] == "Gen" and (numeral := self.sentence.numeral(word)):
            for case in DIRECT_CASES:
                counted = {**features, "Case": case, "Number": "Plur"}
                if features["Number"] in self.syntax.counting.genitives(self.sentence, numeral, counted):
                    yield {**counted, COUNTED: features["Number"]}

    def _parsers_doubt(self, word: Word, form: Form) -> float:
        token, doubt = self.sentence.token(word), 0.0
        for name, weight in _PARSER_WEIGHTS.items():
            if value := form.features.get(name):
                chance = token.chance(name, value, ABSENT, *(["Ptan"] if value == "Plur" else []))
                doubt += weight * surprise(chance)
        return min(doubt, _MOST_DOUBT)

    def _doubt(self, word: Word, form: Form, features: Features) -> float:
        doubt = self._by_source(word, features) + self._by_numeral(word, features) + self._by_postposed(word, features)
        disagreement = self._by_modifiers(word, features)
        # An adjective that does not agree may be the preposition's whole object.
        if not disagreement and (preposition := self._preposition(word, form, features)):
            return doubt + self._by_preposition(preposition, features)
        if has(form, "PrepCase", "Pre"):
            doubt += IMPOSSIBLE
        return doubt + disagreement + self._roles.doubt(word, features)

    def _by_source(self, word: Word, features: Features) -> float:
        if word not in self.sentence.inside or self._plural in (None, features["Number"] == "Plur"):
            return 0.0
        if self._plural:
            return UNLIKELY
        # An English singular before another noun, as in "file list", often becomes a genitive plural.
        return LESS_USUAL if features["Case"] == "Gen" else UNUSUAL

    def _by_numeral(self, word: Word, features: Features) -> float:
        numeral, counting = self.sentence.numeral(word), self.syntax.counting
        if not numeral:
            return 0.0
        if numeral.text == PLACEHOLDER:
            # In Russian "%d ошибки" no number would take the nominative plural.
            is_plain_plural = (
                features["Number"] == "Plur" and features["Case"] in DIRECT_CASES and COUNTED not in features
            )
            return UNLIKELY * (is_plain_plural and counting.genitives(self.sentence, numeral, features)[0] is not None)
        if counting.size(self.sentence, numeral) is Size.ONE:
            return UNUSUAL * (features["Number"] == "Plur")
        is_sound = features["Number"] == "Plur"
        if features["Case"] in DIRECT_CASES:
            is_sound &= features.get(COUNTED) in counting.genitives(self.sentence, numeral, features)
        if not numeral.text.isalpha():
            # Figures may be a name or an ordinal.
            return 0.0 if is_sound else UNUSUAL
        if any(form.pos == "NUM" for form in numeral.forms):
            is_sound &= numeral.agrees(counting.of_numeral(features))
        return 0.0 if is_sound else UNLIKELY

    def _by_modifiers(self, noun: Word, features: Features) -> float:
        for word in self.sentence.modifiers(noun):
            if (word.is_attribute or word.is_determiner) and not self._agrees(word, noun, features):
                before = self.sentence.before(word)
                may_stand_apart = before.is_nominal or before.is_in("copulas") or word.is_in("pronouns")
                return UNUSUAL if may_stand_apart or word.best.pos == "VERB" else UNLIKELY
        return 0.0

    def _by_postposed(self, noun: Word, features: Features) -> float:
        following = self.sentence.after(noun)
        if not (self.syntax.postposes and following.is_attribute) or self.sentence.modified(following):
            return 0.0
        return 0.0 if self._agrees(following, noun, features) else UNUSUAL + LESS_USUAL

    def _agrees(self, word: Word, noun: Word, features: Features) -> bool:
        return any(map(word.agrees, self.of_attribute(word, noun, features)))

    def _by_preposition(self, preposition: Word, features: Features) -> float:
        cases = self.sentence.tables["prepositions"][preposition.text]
        if COUNTED in features and preposition.is_in("distributive"):
            cases = ["Acc"]
        return LESS_USUAL * cases.index(features["Case"]) if features["Case"] in cases else IMPOSSIBLE

    def _preposition(self, noun: Word, form: Form, features: Features) -> Word | None:
        sentence = self.sentence
        if has(form, "PrepCase", "Npr"):
            return None
        if preposition := sentence.preposition(noun):
            # A placeholder or a label may be its whole object.
            is_taken = sentence.after(preposition).text == PLACEHOLDER and COUNTED not in features
            is_governed = features["Case"] in sentence.tables["prepositions"][preposition.text]
            return preposition if is_governed or not (is_taken or sentence.is_label(noun)) else None
        # "в созданной вами папке"
        for word in reversed([one for one in sentence.clause(noun) if one.index < noun.index]):
            if word.is_attribute and word.best.pos == "VERB" and word.agrees(only(features, AGREEING)):
                own_noun = sentence.modified(word)
                return None if own_noun and word.agrees_with(own_noun) else sentence.preposition(word)
        return None
