"""How well each case suits a noun that has no preposition: as a subject, an object, a genitive or an item of a list."""

from collections.abc import Callable, Sequence
from functools import cache

from redraft.languages.agreement.paradigms import Features, Form, only
from redraft.languages.slavic.lexicon.forms import CASES, GENDER_AND_NUMBER, NOUNS, has
from redraft.languages.slavic.reading.counting import COUNTED, DIRECT_CASES
from redraft.languages.slavic.reading.sentence import Sentence
from redraft.languages.slavic.reading.syntax import IMPOSSIBLE, LESS_USUAL, UNLIKELY, UNUSUAL, Syntax
from redraft.languages.slavic.reading.words import QUOTES, SENTENCE_ENDS, Word

# How far "such" may stand from "as".
_SUCH_AS = 6
_LIKELY_CASE = 0.4


class Roles:
    """`chance_of_case` tells of the nouns that come before the one in question."""

    def __init__(self, sentence: Sentence, syntax: Syntax, chance_of_case: Callable[[Word, str], float]) -> None:
        self._sentence, self._syntax, self._chance_of_case = sentence, syntax, chance_of_case
        self._object_cases, self._cases_of_list = cache(self._object_cases_of), cache(self._cases_of_list_before)

    def doubt(self, word: Word, features: Features) -> float:
        sentence, case = self._sentence, features["Case"]
        if sentence.is_label(word) and word.best.pos != "PRON":
            return IMPOSSIBLE * (case != "Nom")
        if cases := self._cases_of_list(word):
            return 0.0 if case in cases else UNLIKELY + UNUSUAL * (case == "Loc")
        if case == "Loc":
            return IMPOSSIBLE
        if self._follows_such_as(word):
            return UNLIKELY * (case != "Nom")
        verb = sentence.verb_before(word)
        is_object = verb is not None and case in self._object_cases(verb)
        if case == "Gen":
            return 0.0 if is_object else self._as_genitive(word)
        doubt = UNUSUAL * (word.is_noun and self._follows_noun(word)) + UNUSUAL * sentence.is_possessive(word)
        if case in DIRECT_CASES:
            return doubt + self._as_subject_or_object(word, features, verb)
        if is_object:
            return doubt
        # Polish "którą" is far more often an object than an instrument.
        if case == "Ins" and sentence.is_relative(word):
            return UNLIKELY
        return doubt + (UNUSUAL if case == "Dat" else LESS_USUAL)

    def _follows_noun(self, word: Word) -> bool:
        before = self._sentence.before_phrase(word)
        if before.text in QUOTES or (before.is_attribute and self._syntax.postposes):
            before = self._sentence.before(before)
        return before.is_noun or before.is_in("genitive_governors")

    def _follows_such_as(self, word: Word) -> bool:
        before = self._sentence.before_phrase(word)
        return before.is_in("as") and any(one.is_in("such") for one in self._sentence.earlier(before)[-_SUCH_AS:])

    def _as_genitive(self, word: Word) -> float:
        sentence = self._sentence
        if self._follows_noun(word) or sentence.is_possessive(word):
            return 0.0
        # "osoby, których konta wygasły"
        if self._syntax.postposes and sentence.is_relative(word) and sentence.after(word).is_noun:
            return 0.0
        negations = [one for one in sentence.clause(word) if one.is_in("negations")]
        if not negations:
            return UNLIKELY
        return LESS_USUAL if negations[0].index < word.index else UNUSUAL

    # Subjects and objects

    def _object_cases_of(self, verb: Word) -> list[str]:
        cases = [frame.case for frame in self._syntax.frames.of(verb.best.lemma) if not frame.preposition]
        has_particle = any(word.is_in("reflexive") for word in self._sentence.clause(verb))
        if verb.has("Voice", "Pass") or (has_particle and verb.has("Mood", "Ind") and not verb.has("Person", "0")):
            return [case for case in cases if case != "Acc"]
        if self._syntax.genitive_of_negation and self._sentence.is_negated(verb):
            return ["Gen" if case == "Acc" else case for case in cases]
        return cases

    def _as_subject_or_object(self, word: Word, features: Features, verb: Word | None) -> float:
        sentence, is_object = self._sentence, features["Case"] == "Acc"
        predicates = sentence.predicates_of(word)
        if not (predicates or verb):
            # A heading is in the nominative, but a clause may have been cut off from its verb.
            if not is_object:
                return 0.0
            is_cut_off = sentence.before(sentence.clause(word)[0]).text in (",", "(", ")")
            return LESS_USUAL if is_cut_off and sentence.predicates(sentence.earlier(word)) else UNLIKELY + UNUSUAL
        governors = [verb] if verb and not verb.is_in("copulas") else []
        governors += [other for other in predicates if other.index > word.index and other.best.pos == "VERB"]
        can_be_object = any("Acc" in self._object_cases(other) for other in governors)
        can_be_subject = any(self._can_have_subject(other, word, features) for other in predicates)
        if is_object and not can_be_object:
            return UNLIKELY + UNUSUAL * (can_be_subject or bool(governors))
        if is_object:
            return UNUSUAL * (can_be_subject and not verb)
        doubt = UNLIKELY * (bool(governors) and not can_be_subject)
        return doubt + (self._lack_of_object(verb, word) if verb else 0.0)

    def _lack_of_object(self, verb: Word, subject: Word) -> float:
        """The doubt of a subject that stands after a transitive verb, where its object is expected."""
        if "Acc" not in self._object_cases(verb) or verb.is_in("subject_after"):
            return 0.0
        sentence = self._sentence
        if not verb.has("Mood", "Ind", "Cnd") or sentence.before(verb).text in SENTENCE_ENDS:
            return UNLIKELY
        earlier = (word for word in sentence.clause(subject) if word.index < subject.index)
        nominals = (word for word in earlier if sentence.is_noun_like(word))
        has_object = any(self._chance_of_case(word, "Acc") > _LIKELY_CASE for word in nominals)
        return 0.0 if has_object else UNUSUAL

    def _can_have_subject(self, predicate: Word, noun: Word, features: Features) -> bool:
        clause, counting = self._sentence.clause(noun), self._syntax.counting
        forms = [form for form in predicate.forms if "Number" in form.features and "Case" not in form.features]
        forms = [form for form in forms if not has(form, "Mood", "Imp")]
        is_one_of_several = any(word.is_in("coordinators") for word in clause[1:])
        if is_one_of_several and any(form.fits({"Number": "Plur", "Person": "3"}) for form in forms):
            return True
        # "найдено пять ошибок"
        if COUNTED in features and any(form.fits({"Number": "Sing", "Gender": "Neut"}) for form in forms):
            return True
        if not any(form.fits(counting.of_predicate(features, form)) for form in forms):
            return False
        rivals = (word for word in clause if word is not noun and word.is_nominal and not is_one_of_several)
        return not any(self._is_plainly_subject(rival, predicate, forms, noun) for rival in rivals)

    def _is_plainly_subject(self, word: Word, predicate: Word, predicate_forms: Sequence[Form], rival: Word) -> bool:
        """By its spelling, or by standing before the verb when its rival stands after it."""
        sentence = self._sentence
        if sentence.preposition(word) or sentence.is_label(word):
            return False
        forms = [form for form, doubt in word.readings if form.pos in (*NOUNS, "PRON") and doubt < UNUSUAL]
        subjects = [only(form.features, ("Person", *GENDER_AND_NUMBER)) for form in forms if has(form, "Case", "Nom")]
        if not any(form.fits({"Person": "3", **subject}) for subject in subjects for form in predicate_forms):
            return False
        is_first = word.index < predicate.index < rival.index and not sentence.before_phrase(word).is_noun
        return is_first or not any(has(form, "Case", "Acc", "Gen") for form in forms)

    # Lists

    def _cases_of_list_before(self, word: Word) -> set[str]:
        """If the word continues a list, the cases of the nouns that it may be joined to."""
        sentence = self._sentence
        joint = sentence.before_phrase(word)
        if not (joint.is_coordinator and word.is_noun):
            return set()
        previous = sentence.before(joint)
        while previous.text in QUOTES or previous.is_attribute:
            previous = sentence.before(previous)
        if not previous.is_noun or self._opens_clause(word, previous):
            return set()
        # From left to right, so that a long list makes no deep recursion.
        for earlier in sentence.earlier(previous):
            if earlier.is_noun:
                self._cases_of_list(earlier)
        cases: set[str] = set()
        # In "имя файла и размер", it may be joined to either noun.
        while previous.is_noun:
            cases |= {case for case in CASES if self._chance_of_case(previous, case) > _LIKELY_CASE}
            previous = sentence.before_phrase(previous)
            if previous.is_preposition:
                previous = sentence.before(previous)
        return cases

    def _opens_clause(self, word: Word, previous: Word) -> bool:
        sentence = self._sentence
        own, earlier = sentence.clause(word), sentence.clause(previous)
        if own is earlier or not sentence.predicates(earlier):
            return False
        return bool(sentence.predicates(sentence.later(word) if sentence.is_subordinate(earlier) else own))
