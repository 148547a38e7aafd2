"""How usual it is for a word to agree with a noun, by where the two stand. Only the ratios of the weights matter."""

from redraft.core.stand_ins import PLACEHOLDER
from redraft.languages.agreement.paradigms import Features, Form
from redraft.languages.slavic.lexicon.forms import has, is_attribute, is_infinitive
from redraft.languages.slavic.reading.cases import CaseReader
from redraft.languages.slavic.reading.words import QUOTES, Word

# An attribute
_MODIFIER, _POSTPOSED, _APPOSED = 12.0, 6.0, 2.0
_LATER_IN_CLAUSE, _IN_LATER_CLAUSE = 3.0, 1.5
_FAR_PARTICIPLE, _FAR_ADJECTIVE = 4.0, 0.5
# A relative pronoun, a predicate, and an adjective that is said of an object
_ANTECEDENT = 4.0
_SUBJECT, _SUBJECT_OF_EARLIER_CLAUSE, _SUBJECT_OF_LATER_CLAUSE = 6.0, 2.0, 0.02
_OBJECT, _OTHER_NOUN = 1.0, 0.2

# The share of its weight that a link keeps for each noun, clause or sentence that it passes.
_PAST_NOUN, _PAST_CLAUSE, _PAST_SENTENCE = 0.55, 0.8, 0.6
# The share that it keeps where something speaks against it.
_NO_ARGUMENT, _SELDOM, _RARELY, _HARDLY = 0.3, 0.2, 0.1, 0.02
_CLEAR = 0.8
# How far "было необходимо" may stand from its infinitive.
_NEAR = 3


class Positions:
    def __init__(self, reader: CaseReader) -> None:
        self._reader, self._sentence, self._syntax = reader, reader.sentence, reader.syntax

    def of_attribute(self, word: Word, form: Form, noun: Word, features: Features) -> float:
        sentence = self._sentence
        if word in sentence.modifiers(noun):
            return 0.0 if self._is_pronoun(word, features) else _MODIFIER
        if sentence.sentences_between(word, noun) or word.is_in("pronouns") or self._follows_copula(word):
            return 0.0
        between, is_in_clause = sentence.between(word, noun), noun in sentence.clause(word)
        passed = _PAST_NOUN ** sum(other.is_noun for other in between)
        passes_verb = bool(sentence.predicates([other for other in between if other in sentence.clause(word)]))
        if word.index < noun.index:
            # "выбранная на прошлом шаге папка"
            weight = _FAR_PARTICIPLE if form.pos == "VERB" else _FAR_ADJECTIVE
            is_near = is_in_clause and not passes_verb and sentence.preposition(noun) not in between
            return weight * passed if is_near else 0.0
        if self._belongs_to_later_words(word, form):
            return 0.0
        if all(other.is_attribute for other in between):
            return (_POSTPOSED if self._syntax.postposes else _APPOSED) * self._standing(noun)
        if passes_verb:
            passed *= _RARELY
        return (_LATER_IN_CLAUSE if is_in_clause else _IN_LATER_CLAUSE) * passed * self._standing(noun)

    def of_complement(self, word: Word, form: Form, noun: Word, features: Features) -> float:
        sentence = self._sentence
        own_noun = sentence.modified(word)
        if (own_noun and word.agrees_with(own_noun)) or self._belongs_to_later_words(word, form):
            return 0.0
        clause = sentence.clause(word)
        # "оставьте поле пустым"
        if not has(form, "Case", "Nom") and noun in clause and features["Case"] != "Nom":
            return _OBJECT if features["Case"] == "Acc" and not sentence.preposition(noun) else _OTHER_NOUN
        # Otherwise it is said of a subject, and in the nominative only by a copula.
        weight = self.of_predicate(word, form, noun, features) / 2
        verbs = [other for other in sentence.predicates(clause) if other.is_verb]
        if verbs and has(form, "Case", "Nom") and not any(verb.is_in("copulas") for verb in verbs):
            return weight * _RARELY
        return weight if verbs or noun in clause else weight * _SELDOM

    def of_predicate(self, word: Word, form: Form, noun: Word, features: Features) -> float:
        sentence = self._sentence
        weight, distance = self._standing(noun), sentence.clauses_between(noun, word)
        # In "это было окно" the verb agrees with the noun.
        if (noun.is_in("pronouns") and word.is_in("copulas")) or self._is_impersonal(word, form):
            weight *= _HARDLY
        if features["Case"] != "Nom" or sentence.sentences_between(word, noun):
            # The later clause would leave its subject out. After "and" it keeps the one before.
            if distance <= 0 or self._has_subject(word) or sentence.clause(word)[0].is_in("coordinators"):
                return 0.0
            weight *= self._syntax.subject_dropping * self.salience(noun, word)
            return weight if "Gender" in form.features or is_attribute(form) else weight * _SELDOM
        if distance == 0:
            return _SUBJECT * weight * _PAST_CLAUSE ** sum(one.is_noun for one in sentence.between(word, noun))
        if distance < 0:
            return _SUBJECT_OF_LATER_CLAUSE * weight
        # A subject serves the verbs that "and" or "but" joins, and its own after an inserted clause.
        own = sentence.clause(word)
        goes_on = own[0].is_coordinator or own[0].is_in("adversatives")
        if sentence.is_subordinate(own) or (sentence.is_subordinate(sentence.clause(noun)) and not goes_on):
            weight *= _SELDOM
        if self._has_subject(word):
            weight *= _SELDOM
        return _SUBJECT_OF_EARLIER_CLAUSE * weight * _PAST_CLAUSE**distance

    def of_relative(self, word: Word, form: Form, noun: Word, features: Features) -> float:
        sentence = self._sentence
        if sentence.clauses_between(noun, word) <= 0 or sentence.sentences_between(word, noun):
            return 0.0
        passed = _PAST_NOUN ** sum(other.is_noun for other in sentence.between(word, noun))
        return _ANTECEDENT * passed * self._standing(noun)

    def salience(self, noun: Word, later: Word) -> float:
        """How much the noun is in the reader's mind at a later word, from 0 to 1."""
        sentence = self._sentence
        if sentence.preposition(noun) or sentence.before_phrase(noun).is_noun:
            weight = _NO_ARGUMENT
        else:
            weight = 1.0 - self._reader.chance(noun, "Dat", "Ins") / 2
        weight *= _PAST_CLAUSE ** max(sentence.clauses_between(noun, later) - 1, 0)
        return weight * _PAST_SENTENCE ** sentence.sentences_between(noun, later) * self._standing(noun)

    def _standing(self, noun: Word) -> float:
        """Words agree with the noun that has a name, and not with the name."""
        return _RARELY if self._sentence.is_name_of_another(noun) else 1.0

    def _belongs_to_later_words(self, adjective: Word, form: Form) -> bool:
        """As a determiner does, or an adjective with a preposition of its own. In "za szeroka" that word is "too"."""
        if adjective.is_determiner:
            # "jaki jest wynik", "ból minął sam"
            opens_question = self._sentence.after(adjective).is_in("copulas") and not adjective.is_in("pronouns")
            return not (opens_question or adjective.is_in("floating"))
        if self._sentence.own_case(adjective):
            return False
        before, after = self._sentence.before(adjective), self._sentence.after(adjective)
        # "ошибка: неожиданная «)»"
        if before.text == ":" and (after.text in QUOTES or after.text == PLACEHOLDER):
            return True
        while before.is_attribute:
            before = self._sentence.before(before)
        return has(form, "Case", *self._sentence.tables["prepositions"].get(before.text, ()))

    def _has_subject(self, predicate: Word) -> bool:
        sentence = self._sentence
        nouns = (word for word in sentence.clause(predicate) if word is not predicate and sentence.is_noun_like(word))
        return any(self._reader.chance(word, "Nom") > _CLEAR and not sentence.is_label(word) for word in nouns)

    def _follows_copula(self, word: Word) -> bool:
        earlier = (other for other in reversed(self._sentence.clause(word)) if other.index < word.index)
        nearest = next((other for other in earlier if other.is_noun or other.is_verb), None)
        return nearest is not None and nearest.is_in("copulas")

    def _is_impersonal(self, word: Word, form: Form) -> bool:
        """As in "не удалось открыть" and "было необходимо удалить"."""
        if not (word.is_in("impersonal") and has(form, "Gender", "Neut")):
            return False
        return any(is_infinitive(other.best) for other in self._sentence.later(word)[:_NEAR])

    def _is_pronoun(self, word: Word, features: Features) -> bool:
        """As in "Это новое окно", which is "This is a new window", and in "если…, то окно…"."""
        sentence, before = self._sentence, self._sentence.before(word)
        if word.text not in sentence.tables.words("pronouns") or features["Case"] != "Nom" or word.is_in("totals"):
            return False
        if word.is_in("then") and before.text == ",":
            return any(one.is_in("conditions") for one in sentence.earlier(word))
        if before.is_noun or before.text in ("—", "–") or before.is_in("copulas"):
            return True
        clause = sentence.clause(word)
        main = [
            one for one in sentence.later(word) if one in clause or not sentence.is_subordinate(sentence.clause(one))
        ]
        return not sentence.predicates([*clause, *main])
