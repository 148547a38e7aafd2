"""Which form an old verb has. Its spelling often allows several, and the parser has seen few commands."""

from enum import Enum, auto

from redraft.core.ports import Site
from redraft.languages.agreement.evidence import doubt_of_features
from redraft.languages.agreement.paradigms import Form, only
from redraft.languages.romance.sentence import STOPS, Sentence

# In nats.
_WRONG_MOOD, _UNUSUAL, _SOMEWHAT_UNUSUAL = 4.0, 2.5, 0.5
_PARSER_WEIGHT = 0.4
_TRIGGER_DISTANCE = 3


class Clause(Enum):
    """What a verb's surroundings call for."""

    COMMAND = auto()
    STATEMENT = auto()
    SUBJUNCTIVE = auto()
    FUTURE_SUBJUNCTIVE = auto()
    INFINITIVE = auto()
    PARTICIPLE = auto()


def before_verb(sentence: Sentence, verb: int) -> int:
    """The first word before a verb's pronouns and adverbs."""
    index = sentence.before(verb)
    while (
        sentence.is_in(index, "clitics")
        and not sentence.is_in(index, "prepositions")
        and sentence.chance(index, "SCONJ") < 0.5
    ):
        index = sentence.before(index)
    return index


def clause_of(sentence: Sentence, verb: int) -> Clause:
    before = before_verb(sentence, verb)
    word = sentence.lower(before)
    if sentence.auxiliary_of(verb) is not None and sentence.adjectives(verb):
        return Clause.PARTICIPLE
    if sentence.is_in(before, "sequencers") or not word[:1].isalnum():
        has_subject = any(sentence.is_in(at, "clitics") for at in range(before + 1, verb))
        is_aside = word in (",", ")", "»", "”", "￼") and sentence.is_noun(_subject(sentence, verb))
        return Clause.STATEMENT if has_subject or is_aside or _has_stating_partner(sentence, verb) else Clause.COMMAND
    if sentence.is_in(before, "prepositions") or (sentence.is_verb(before) and sentence.is_verb(verb, "Inf")):
        return Clause.INFINITIVE
    if sentence.is_in(before, "coordinators"):
        earlier = (
            at for at in range(before - 1, -1, -1) if sentence.is_verb(at, "Fin") or (at == 0 and sentence.verbs(at))
        )
        head = sentence.tree.tokens[verb].head
        first = head if head is not None and head < before and sentence.verbs(head) else next(earlier, None)
        return Clause.COMMAND if first is None else clause_of(sentence, first)
    return _subordinate_clause(sentence, verb)


def is_command(sentence: Sentence, index: int) -> bool:
    """Whether a word that may be a participle is a finite verb with its object: "imposta la larghezza"."""
    is_present = any(form.features.get("Tense") == "Pres" for form in sentence.verbs(index))
    has_object = sentence.opens_bare_phrase(sentence.after(index))
    return is_present and has_object and clause_of(sentence, index) is Clause.COMMAND


def _has_stating_partner(sentence: Sentence, verb: int) -> bool:
    """The second verb of "mostra la licenza ed esce" is no command, so neither is the first."""
    for index in range(verb + 1, len(sentence.tree.tokens)):
        if sentence.lower(index) in STOPS or sentence.is_in(index, "subordinators"):
            break
        if sentence.is_in(index - 1, "coordinators") and sentence.is_verb(index, "Fin"):
            return all(form.features.get("Mood") == "Ind" for form in sentence.verbs(index))
    return False


def _subject(sentence: Sentence, verb: int) -> int:
    token = sentence.tree.tokens[verb]
    subject = token.agrees_with
    is_own = subject is not None and subject < verb and sentence.tree.tokens[subject].head == verb
    return (
        subject if is_own and subject is not None and sentence.tree.tokens[subject].relation.startswith("nsubj") else -1
    )


def _subordinate_clause(sentence: Sentence, verb: int) -> Clause:
    for index in range(verb - 1, -1, -1):
        if sentence.is_in(index, "subjunctive") and not sentence.is_noun(index):
            return Clause.SUBJUNCTIVE
        is_pronoun = sentence.is_in(index, "clitics") and sentence.chance(index, "PRON") > 0.5
        if sentence.is_in(index, "subordinators") and not is_pronoun:
            return _opened_by(sentence, index, verb)
        if sentence.lower(index) in ".,;:" or sentence.is_verb(index, "Fin"):
            break
    # "Para continuar pulse Intro" has no subject either.
    has_opening = sentence.is_in(0, "prepositions") and _subject(sentence, verb) < 0
    return Clause.COMMAND if has_opening and sentence.has_trait("null-subjects") else Clause.STATEMENT


def _opened_by(sentence: Sentence, subordinator: int, verb: int) -> Clause:
    if sentence.is_in(subordinator, "that"):
        for at in range(subordinator - 1, subordinator - 1 - _TRIGGER_DISTANCE, -1):
            if sentence.is_in(at, "subjunctive before that") or sentence.is_form_of(at, "subjunctive before that"):
                return Clause.SUBJUNCTIVE
            if sentence.is_noun(at):
                break
    if not sentence.words("future subjunctive"):
        return Clause.STATEMENT
    # Most verbs spell it like their infinitive, which has no subject: "como usar", "tem que usar".
    has_subject = before_verb(sentence, verb) > subordinator
    is_relative = sentence.is_in(subordinator, "that") and sentence.is_noun(subordinator - 1)
    is_called_for = any(sentence.is_in(at, "future subjunctive") for at in (subordinator, subordinator - 1))
    return Clause.FUTURE_SUBJUNCTIVE if has_subject or is_relative or is_called_for else Clause.STATEMENT


def doubt_of_reading(sentence: Sentence, index: int, form: Form, clause: Clause, site: Site) -> float:
    token, features = sentence.tree.tokens[index], form.features
    doubt = _PARSER_WEIGHT * doubt_of_features(token, only(features, ["Mood", "Tense", "Person", "Number"]))
    if clause is Clause.COMMAND:
        doubt *= _PARSER_WEIGHT
    doubt += _UNUSUAL * (form.lemma in sentence.words("rare verbs"))
    if features["VerbForm"] == "Part":
        return (
            0.0 if clause is Clause.PARTICIPLE else _SOMEWHAT_UNUSUAL + doubt_of_features(token, {"VerbForm": "Part"})
        )
    if features["VerbForm"] != "Fin":
        return doubt + _WRONG_MOOD * (clause is Clause.FUTURE_SUBJUNCTIVE)
    doubt += _doubt_of_person(sentence, index, form, clause) + _doubt_of_mood(sentence, form, clause, site)
    return doubt + _PARSER_WEIGHT * doubt_of_features(token, {"VerbForm": "Fin"})


def _doubt_of_person(sentence: Sentence, index: int, form: Form, clause: Clause) -> float:
    before, person = before_verb(sentence, index), form.features["Person"]
    if sentence.is_in(before, "first person") or sentence.is_in(before, "second person"):
        return _WRONG_MOOD * (person != ("1" if sentence.is_in(before, "first person") else "2"))
    if form.features["Number"] == "Plur" or person == "3":
        return 0.0
    if person == "1" or not sentence.has_trait("null-subjects"):
        return _UNUSUAL
    if form.features["Mood"] == "Imp":
        return 0.0 if sentence.has_trait("familiar-commands") else _SOMEWHAT_UNUSUAL
    return _SOMEWHAT_UNUSUAL if _subject(sentence, index) < 0 else _UNUSUAL


def _doubt_of_mood(sentence: Sentence, form: Form, clause: Clause, site: Site) -> float:
    mood, tense = form.features["Mood"], form.features["Tense"]
    if (mood, tense) == ("Sub", "Fut"):
        return _WRONG_MOOD * (clause is not Clause.FUTURE_SUBJUNCTIVE)
    if clause is Clause.COMMAND:
        # "Saves the file" describes, and is no command.
        if mood == "Ind":
            describes = site.plural or not sentence.has_trait("null-subjects")
            return _UNUSUAL * ((not describes) + (tense == "Imp"))
        is_polite = mood == "Sub" and form.features["Person"] == "3" and sentence.has_trait("null-subjects")
        return _UNUSUAL * bool(site.plural) + (
            0.0 if mood == "Imp" else _SOMEWHAT_UNUSUAL if is_polite else _WRONG_MOOD
        )
    if clause in (Clause.PARTICIPLE, Clause.INFINITIVE) or mood == "Imp":
        return _WRONG_MOOD
    if clause is Clause.SUBJUNCTIVE:
        return _WRONG_MOOD * (mood != "Sub")
    return _UNUSUAL * (mood == "Sub") + _SOMEWHAT_UNUSUAL * (tense == "Past")
