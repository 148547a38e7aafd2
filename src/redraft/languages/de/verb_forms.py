"""Which form a German verb has in its clause: "verwendet" may be a present or a participle."""

from redraft.languages.de.clauses import (
    AUXILIARY_FORMS,
    BECOMING,
    BEING,
    HAVING,
    MODALS,
    clause_at,
    conjuncts_at,
    ends_clause,
    is_subordinate,
)
from redraft.languages.de.conjugation import Form, forms_of
from redraft.languages.de.declension import DETERMINERS
from redraft.languages.de.sentence import Sentence

# In nats.
_RULED_OUT = 9.0
_LESS_LIKELY = 2.5

_PERSONS = {Form.SECOND_PLURAL: "ihr", Form.SECOND: "du", Form.PAST_SECOND: "du"}
_FAMILIAR = ("dein", "dich", "dir", "du", "bitte", "!")
# After a participle in a label: "Erstellt am".
_AFTER_PARTICIPLE = frozenset("von vom am durch um seit".split())


def form_costs(sentence: Sentence, index: int, source_has_s: bool) -> dict[Form, float]:
    """The forms that the word may be, the likeliest at no cost. An English source's "uses" is no participle."""
    forms, words = forms_of(sentence.lower(index)), conjuncts_at(sentence, index).words
    costs = {form: _RULED_OUT * (form in _PERSONS and _PERSONS[form] not in words) for form in forms}
    if Form.PARTICIPLE in forms and len(forms) > 1:
        odds = _for_participle(sentence, index, Form.INFINITIVE in forms, source_has_s)
        costs = {form: cost + max(-odds if form is Form.PARTICIPLE else odds, 0.0) for form, cost in costs.items()}
    if {Form.FIRST, Form.IMPERATIVE} <= forms:
        # A program tells what it is doing in the first person, without "ich".
        is_request = "ich" not in words and any(sentence.lower(at).startswith(_FAMILIAR) for at in range(len(sentence)))
        costs[Form.FIRST if is_request else Form.IMPERATIVE] += _RULED_OUT if "ich" in words else _LESS_LIKELY / 2
    return {form: costs[form] - min(costs.values()) for form in Form if form in costs}


def has_auxiliary(sentence: Sentence, index: int, auxiliaries: frozenset[str]) -> bool:
    """A verb at the end of its clause may share the auxiliary of the clause that it is joined to."""
    clause = clause_at(sentence, index)
    if ends_clause(sentence, index) and not any(verb < index and sentence.is_finite(verb) for verb in clause.verbs):
        clause = conjuncts_at(sentence, index)
    return any(sentence.lower(verb) in auxiliaries for verb in clause.verbs)


def _for_participle(sentence: Sentence, index: int, may_be_infinitive: bool, source_has_s: bool) -> float:
    """How much likelier the participle is than the word's other forms."""
    clause, is_last = clause_at(sentence, index), ends_clause(sentence, index)
    if sentence.word(index + 1) == "Sie" or (sentence.lower(index - 1) == "zu" and may_be_infinitive):
        return -_RULED_OUT
    if has_auxiliary(sentence, index, BEING | BECOMING | HAVING):
        return _RULED_OUT if is_last and not may_be_infinitive else _LESS_LIKELY
    if may_be_infinitive:
        return -_RULED_OUT if clause.has(MODALS) else -_LESS_LIKELY
    if any(verb < index and sentence.is_finite(verb) for verb in clause.verbs):
        return _LESS_LIKELY
    if source_has_s:
        return -2 * _LESS_LIKELY
    if index == clause.indices[0] and sentence.word(index + 1) == "," and is_subordinate(sentence, index + 2):
        return -_LESS_LIKELY
    has_subject = any(word in DETERMINERS or word in ("er", "sie", "es", "man") for word in clause.words)
    if clause.is_subordinate:
        # "falls angegeben"
        has_noun = any(sentence.is_noun(other) or sentence.is_label(other) for other in clause.indices)
        return -_LESS_LIKELY if has_subject or has_noun else _LESS_LIKELY
    if not is_last:
        is_label = sentence.lower(index + 1) in _AFTER_PARTICIPLE and not has_subject
        return _LESS_LIKELY / 2 if is_label else -2 * _LESS_LIKELY
    return -_LESS_LIKELY / 2 if clause.words[0] in ("der", "die", "das", "er", "sie", "es") else _LESS_LIKELY


def for_staying_whole(sentence: Sentence, index: int, form: Form) -> float:
    """How much likelier it is that a separable verb keeps its particle here than that it leaves it at the end."""
    clause, is_last = clause_at(sentence, index), ends_clause(sentence, index)
    if sentence.word(index + 1) in ("Sie", "wir") and not conjuncts_at(sentence, index).is_subordinate:
        return -_RULED_OUT
    if conjuncts_at(sentence, index).is_subordinate and (is_last or clause.verbs == [index]):
        return _RULED_OUT
    if form is not Form.INFINITIVE:
        return -_LESS_LIKELY if is_last else -_RULED_OUT
    if has_auxiliary(sentence, index, AUXILIARY_FORMS) or any(verb < index for verb in clause.verbs):
        return _RULED_OUT
    # An instruction or a label is an infinitive: "Datei öffnen", "Speichern unter".
    if is_last:
        return _LESS_LIKELY if clause.words[0] in ("die", "wir", "sie") else _RULED_OUT
    if sentence.lower(index + 1) == "als" or not sentence.word(index + 1).isalpha():
        return -_LESS_LIKELY if clause.words[0] in ("die", "wir", "sie") else _LESS_LIKELY / 2
    is_opening = index == clause.indices[0] and sentence.word(index - 1) != ","
    return _LESS_LIKELY if is_opening and sentence.lower(index + 1) not in DETERMINERS else -_LESS_LIKELY
