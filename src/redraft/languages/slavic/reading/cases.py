"""Which case and number a noun has, of those that its spelling allows.

The parser's chances are weighed with what the words around it demand. All doubts are in nats.
"""

import math
from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from redraft.core.stand_ins import PLACEHOLDER
from redraft.core.trees import ABSENT
from redraft.languages.agreement.paradigms import Features, Form, only
from redraft.languages.slavic.lexicon.forms import AGREEING, INHERENT, NOUNS, is_attribute
from redraft.languages.slavic.lexicon.frames import DIRECT, Frame, Frames
from redraft.languages.slavic.reading.counting import COUNTED, DIRECT_CASES, Counting
from redraft.languages.slavic.reading.sentence import QUOTES, Sentence, Word

_IMPOSSIBLE, _UNLIKELY, _UNUSUAL, _LESS_USUAL = 7.0, 3.5, 1.7, 0.7
# The parser is sometimes sure and wrong, so a rule that is sure must outweigh it.
_LEAST_CHANCE = 0.03
_CASES = ("Nom", "Acc", "Gen", "Dat", "Ins", "Loc")


class Reading(NamedTuple):
    """The features of a noun's whole phrase, and the chance that it has them."""

    form: Form
    features: Features
    chance: float


class Syntax(NamedTuple):
    """Where the languages differ in how words depend on each other."""

    counting: Counting
    frames: Frames
    # Whether a negated verb must have its object in the genitive.
    genitive_of_negation: bool
    # How usual it is for an adjective to follow its noun, and for a clause to leave its subject out. From 0 to 1.
    postposing: float
    subject_dropping: float


class CaseReader:
    """`plural` is what the source says of the noun at the sentence's site."""

    def __init__(self, sentence: Sentence, syntax: Syntax, plural: bool | None = None) -> None:
        self.sentence, self.syntax, self._plural = sentence, syntax, plural
        self._readings: dict[int, list[Reading]] = {}

    def readings(self, word: Word) -> list[Reading]:
        """Of a noun, a pronoun, or an adjective that stands alone. The likeliest first."""
        if word.index not in self._readings:
            weights: dict[frozenset[tuple[str, str]], Reading] = {}
            for form, doubt in self._forms(word):
                for features in self._phrases(word, form):
                    weight = math.exp(-doubt - self._parsers_doubt(word, form) - self._doubt(word, form, features))
                    key = frozenset(features.items())
                    if key not in weights or weight > weights[key].chance:
                        weights[key] = Reading(form, features, weight)
            total = sum(reading.chance for reading in weights.values())
            readings = (reading._replace(chance=reading.chance / total) for reading in weights.values())
            self._readings[word.index] = sorted(readings, key=lambda reading: -reading.chance)
        return self._readings[word.index]

    def chance(self, word: Word, *cases: str) -> float:
        return sum(reading.chance for reading in self.readings(word) if reading.features["Case"] in cases)

    def _forms(self, word: Word) -> Iterator[tuple[Form, float]]:
        declined = [(form, doubt) for form, doubt in word.readings if "Case" in form.features and form.pos != "NUM"]
        nouns = [(form, doubt) for form, doubt in declined if form.pos in (*NOUNS, "PRON")]
        for form, doubt in nouns or declined:
            if "Number" in form.features:
                yield form, doubt + _LESS_USUAL * (form.is_guess and form.features.get("Animacy", "Inan") != "Inan")
        if any(form.pos == "X" for form in word.forms):
            for case, number, gender in product(_CASES, ("Sing", "Plur"), ("Masc", "Fem", "Neut")):
                features = {"Case": case, "Number": number, "Gender": gender, "Animacy": "Inan"}
                doubt = _UNUSUAL * (gender != "Masc") + _LESS_USUAL * (number == "Plur") + _UNUSUAL * bool(nouns)
                yield Form(word.text, word.text, "X", features), doubt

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
        for name, weight in (("Case", 1.0), ("Number", 0.7), ("Gender", 0.4), ("Animacy", 0.3)):
            if value := form.features.get(name):
                chance = token.chance(name, value, ABSENT, *(["Ptan"] if value == "Plur" else []))
                doubt -= weight * math.log(max(chance, _LEAST_CHANCE))
        return doubt

    def _doubt(self, word: Word, form: Form, features: Features) -> float:
        doubt = self._of_number(word, features) + self._of_count(word, features) + self._of_postposed(word, features)
        disagreement = self._of_modifiers(word, features)
        preposition = None if disagreement else self.preposition(word, form, features)
        if preposition:
            cases = self.sentence.tables["prepositions"][preposition.text]
            if COUNTED in features and self.sentence.has(preposition, "distributive"):
                cases = ["Acc"]
            if features["Case"] not in cases:
                return doubt + _IMPOSSIBLE
            return doubt + _LESS_USUAL * cases.index(features["Case"])
        if form.features.get("PrepCase") == "Pre":
            doubt += _IMPOSSIBLE
        return doubt + disagreement + self._of_place(word, features)

    # Within the phrase

    def _of_number(self, word: Word, features: Features) -> float:
        if word not in self.sentence.inside or self._plural in (None, features["Number"] == "Plur"):
            return 0.0
        # An English singular before another noun, as in "file list", often becomes a plural.
        return _UNLIKELY if self._plural else _UNUSUAL - _LESS_USUAL * (features["Case"] == "Gen")

    def _of_count(self, word: Word, features: Features) -> float:
        if not (numeral := self.sentence.numeral(word)):
            return 0.0
        if numeral.text == PLACEHOLDER:
            return 0.0
        if numeral.text == "1":
            return _UNUSUAL * (features["Number"] == "Plur")
        counting = self.syntax.counting
        is_sound = features["Number"] == "Plur" and (
            features["Case"] not in DIRECT_CASES
            or features.get(COUNTED) in counting.genitives(self.sentence, numeral, features)
        )
        if not numeral.text.isalpha():
            return 0.0 if is_sound else _UNUSUAL
        declines = any(form.pos == "NUM" for form in numeral.forms)
        return 0.0 if is_sound and (numeral.agrees(counting.of_numeral(features)) or not declines) else _UNLIKELY

    def _of_modifiers(self, noun: Word, features: Features) -> float:
        sentence = self.sentence
        for word in sentence.modifiers(noun):
            if is_attribute(word.best) and not any(map(word.agrees, self.of_attribute(word, noun, features))):
                # It may belong to the words before it, or govern the noun.
                is_free = sentence[word.index - 1].is_nominal or word.best.pos == "VERB"
                is_free |= sentence.has(word, "determiners") or sentence[word.index - 1].is_verb
                return _UNUSUAL if is_free else _UNLIKELY
        return 0.0

    def _of_postposed(self, noun: Word, features: Features) -> float:
        following = self.sentence[noun.index + 1]
        if not is_attribute(following.best) or self.sentence.modified(following):
            return 0.0
        agrees = any(map(following.agrees, self.of_attribute(following, noun, features)))
        return 0.0 if agrees else _UNLIKELY * self.syntax.postposing

    def of_attribute(self, word: Word, noun: Word, features: Features) -> list[Features]:
        """What an adjective may have that agrees with the noun, the usual first."""
        numeral = self.sentence.numeral(noun)
        options = self.syntax.counting.of_attribute(features, not numeral or word.index > numeral.index)
        modifiers = self.sentence.modifiers(noun)
        # "старый и новый файлы", "одна или несколько папок"
        is_one_of_several = word in modifiers and any(self.sentence.has(one, "coordinators") for one in modifiers)
        if features["Number"] == "Plur" and is_one_of_several:
            return [*options, {**only(features, AGREEING), "Number": "Sing"}]
        return options

    def preposition(self, noun: Word, form: Form, features: Features) -> Word | None:
        sentence = self.sentence
        if form.features.get("PrepCase") == "Npr":
            return None
        if preposition := sentence.preposition(noun):
            # A placeholder may be the preposition's whole object.
            is_taken = sentence[preposition.index + 1].text == PLACEHOLDER and COUNTED not in features
            is_governed = features["Case"] in sentence.tables["prepositions"][preposition.text]
            return preposition if is_governed or not is_taken else None
        # "в созданной вами папке"
        for word in reversed([one for one in sentence.clause(noun) if one.index < noun.index]):
            if is_attribute(word.best) and word.agrees(only(features, AGREEING)) and word.best.pos == "VERB":
                own_noun = sentence.modified(word)
                return None if own_noun and sentence.agree(word, own_noun) else sentence.preposition(word)
        return None

    # Within the clause

    def _of_place(self, word: Word, features: Features) -> float:
        sentence, case = self.sentence, features["Case"]
        before = sentence.before_phrase(word)
        if case == "Voc":
            return _IMPOSSIBLE
        if sentence.is_label(word) and word.best.pos != "PRON":
            return _IMPOSSIBLE * (case != "Nom")
        if cases := self._cases_of_conjunct(word):
            return _UNLIKELY * (case not in cases) + _UNUSUAL * (case == "Loc" and case not in cases)
        if case == "Loc":
            return _IMPOSSIBLE
        if self._follows_such_as(word):
            return _UNLIKELY * (case != "Nom")
        verb = sentence.verb_before(word)
        object_cases = self.object_cases(verb) if verb else []
        follows_noun = before.is_noun or (before.text in QUOTES and sentence[before.index - 1].is_noun)
        follows_noun |= sentence.has(before, "genitive_governors")
        is_possessive = sentence.has(word, "possessives") and sentence.modified(word) is not None
        if case == "Gen":
            is_licensed = follows_noun or is_possessive or "Gen" in object_cases or sentence.numeral(word)
            is_licensed = is_licensed or any(sentence.has(one, "negations") for one in sentence.clause(word))
            return 0.0 if is_licensed else _UNLIKELY
        doubt = _UNUSUAL * (follows_noun and word.is_noun) + _UNUSUAL * is_possessive
        if case in DIRECT_CASES:
            return doubt + self._of_subject_or_object(word, features, verb)
        return doubt + _LESS_USUAL * (case not in object_cases) * (1 + (case == "Dat"))

    def object_cases(self, verb: Word) -> list[str]:
        frames = self.syntax.frames.of(verb.best.lemma)
        if DIRECT in frames and self.syntax.genitive_of_negation and self.sentence.is_negated(verb):
            frames = [Frame("Gen")]
        if any(self.sentence.has(word, "reflexive") for word in self.sentence.clause(verb)):
            frames = [frame for frame in frames if frame != DIRECT or not self._is_personal(verb)]
        return [frame.case for frame in frames if not frame.preposition]

    def _is_personal(self, verb: Word) -> bool:
        return verb.best.features.get("VerbForm") == "Fin"

    def _of_subject_or_object(self, word: Word, features: Features, verb: Word | None) -> float:
        clause = self.sentence.clause(word)
        predicates = [other for other in clause if other.is_predicate]
        if not (predicates or verb):
            has_verb = any(other.is_verb for other in self.sentence.words)
            return (features["Case"] == "Acc") * (_LESS_USUAL if has_verb else _IMPOSSIBLE)
        governors = [other for other in (*predicates, verb) if other and other.best.pos == "VERB"]
        governors = [other for other in governors if other.best.features.get("Voice") != "Pass"]
        can_be_object = any("Acc" in self.object_cases(other) for other in governors)
        can_be_subject = any(self._can_have_subject(other, word, features) for other in predicates)
        if features["Case"] == "Acc":
            if not can_be_object:
                return _UNLIKELY + _UNUSUAL * can_be_subject
            return _UNUSUAL * (can_be_subject and not verb)
        if not can_be_object:
            return 0.0
        follows_governor = verb is not None and "Acc" in self.object_cases(verb) and not self._is_personal(verb)
        return _UNLIKELY * (not can_be_subject) + _UNLIKELY * follows_governor

    def _can_have_subject(self, predicate: Word, noun: Word, features: Features) -> bool:
        sentence = self.sentence
        forms = [
            form
            for form in predicate.forms
            if "Number" in form.features and "Case" not in form.features and form.features.get("Mood") != "Imp"
        ]
        is_coordinated = any(sentence.has(word, "coordinators") for word in sentence.clause(noun)[1:])
        as_subject = [features, *([{"Number": "Plur"}] if is_coordinated else [])]
        if not any(form.fits(self.syntax.counting.of_predicate(one, form)) for form in forms for one in as_subject):
            return COUNTED in features and any(form.fits({"Number": "Sing", "Gender": "Neut"}) for form in forms)
        if is_coordinated:
            return True
        rivals = (word for word in sentence.clause(noun) if word is not noun and word.is_nominal)
        return not any(self._is_plainly_subject(rival, forms, predicate, noun) for rival in rivals)

    def _is_plainly_subject(self, word: Word, predicate_forms: Sequence[Form], predicate: Word, rival: Word) -> bool:
        """By its spelling, or by standing before the verb when its rival stands after it."""
        sentence = self.sentence
        if sentence.preposition(word) or sentence.is_label(word):
            return False
        nominal = [form for form, doubt in word.readings if form.pos in (*NOUNS, "PRON") and doubt < _UNUSUAL]
        agreeing = (
            only(form.features, ("Number", "Person", *INHERENT)) for form in nominal if form.fits({"Case": "Nom"})
        )
        if not any(form.fits({"Person": "3", **features}) for features in agreeing for form in predicate_forms):
            return False
        is_first = word.index < predicate.index < rival.index and not sentence.before_phrase(word).is_noun
        return is_first or not any(form.features.get("Case") in ("Acc", "Gen") for form in nominal)

    def _cases_of_conjunct(self, word: Word) -> set[str]:
        """If the word continues a list, the cases of the nouns that it may be joined to."""
        sentence = self.sentence
        joint = sentence.before_phrase(word)
        if not sentence.is_coordinator(joint) or sentence.is_relative(word) or word.best.pos == "PRON":
            return set()
        previous = sentence[joint.index - 1 - (sentence[joint.index - 1].text in QUOTES)]
        if is_attribute(previous.best):
            previous = sentence[previous.index - 1]
        if not previous.is_noun:
            return set()
        own, earlier = sentence.clause(word), sentence.clause(previous)
        if own is not earlier:
            rest = [one for one in sentence.words[word.index :] if not sentence.sentences_between(word, one)]
            opens_clause = any(one.is_predicate for one in (rest if sentence.is_subordinate(earlier) else own))
            if opens_clause and any(one.is_predicate for one in earlier):
                return set()
        cases = set()
        while previous.is_noun:
            cases |= {reading.features["Case"] for reading in self.readings(previous) if reading.chance > 0.3}
            previous = sentence.before_phrase(previous)
            if sentence.is_preposition(previous):
                previous = sentence[previous.index - 1]
        return cases

    def _follows_such_as(self, word: Word) -> bool:
        before = self.sentence.before_phrase(word)
        earlier = self.sentence.words[max(before.index - 6, 0) : max(before.index, 0)]
        return self.sentence.has(before, "as") and any(self.sentence.has(one, "such") for one in earlier)
