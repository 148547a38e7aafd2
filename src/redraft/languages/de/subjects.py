"""Telling a German clause's subject from its object."""

import re

from redraft.languages.de import nouns
from redraft.languages.de.clauses import BECOMING, BEING, HAVING, MODALS, Clause, conjuncts_at, ends_clause
from redraft.languages.de.conjugation import Form, forms_of, looks_plural
from redraft.languages.de.declension import CONTRACTIONS, DETERMINERS, PREPOSITIONS, Case, M
from redraft.languages.de.sentence import COORDINATORS, Sentence

# In nats.
RULED_OUT = 9.0
UNLIKELY = 5.0
LESS_LIKELY = 2.0
_SUBJECTS = frozenset("ich du er wir man wer".split())
_OBJECTS = frozenset("ihn mich dich".split())
_EITHER = frozenset("sie es dies das was nichts etwas alles beides".split())
_STAYING = frozenset("bleibt bleiben blieb heißt lautet".split())
# Verbs that take no accusative, and whose subject often follows them.
_INTRANSITIVE = re.compile(
    r"(?:fehl|erschein|existier|besteh|entsteh|befinde|folg|erfolg|gil|lieg|steh|funktionier|genüg|tritt|schein|komm)t?"
    r"|fehlgeschlagen|aufgetreten|vorhanden|fehlte|erschien|bestand|entstand|befand|folgte|erfolgte|lag|stand|trat|kam"
)


def can_be_attribute(sentence: Sentence, first: int) -> bool:
    before = sentence.lower(first - 1)
    if before == ")":
        return True
    if before in COORDINATORS:
        return any(sentence.lower(index) in ("des", "eines") for index in range(max(first - 5, 0), first))
    return (
        sentence.is_noun(first - 1)
        or sentence.is_label(first - 1)
        or sentence.tag(first - 1).startswith(("PI", "CARD"))
    )


def governor(sentence: Sentence, noun: int) -> int | None:
    """The preposition before the phrase that ends in this word."""
    index = sentence.start_of_label(noun) - 1
    while sentence.tag(index) in ("ADJ(A)", "CARD", "PIAT") or sentence.is_label(index):
        index = sentence.start_of_label(index) - 1
    index -= sentence.lower(index) in DETERMINERS
    return index if sentence.lower(index) in PREPOSITIONS or sentence.lower(index) in CONTRACTIONS else None


def is_argument(sentence: Sentence, noun: int) -> bool:
    """Whether a noun is a subject or an object: no preposition governs it, and it is no other noun's attribute."""
    index = sentence.start_of_label(noun) - 1
    while sentence.tag(index) == "ADJ(A)":
        index -= 1
    is_genitive = sentence.lower(index) in DETERMINERS and sentence.lower(index).endswith(("er", "es"))
    is_attribute = can_be_attribute(sentence, index) if is_genitive else sentence.is_noun(index)
    return not is_attribute and governor(sentence, noun) is None


def other_arguments(clause: Clause, first: int, last: int) -> list[int]:
    """The nouns and pronouns beside a phrase that may be the clause's subject or object, without its conjuncts."""
    sentence = clause.sentence

    def is_nominal(index: int) -> bool:
        is_pronoun = sentence.lower(index) in _SUBJECTS | _OBJECTS | _EITHER and sentence.tag(index) != "ART"
        is_relative = (
            index == clause.indices[0] and sentence.lower(index) in ("der", "die", "das") and clause.may_be_relative
        )
        return sentence.is_noun(index) or is_pronoun or is_relative or sentence.tag(index) in ("PRELS", "PDS")

    def is_conjunct(index: int) -> bool:
        between = range(index + 1, first) if index < first else range(last + 1, index)
        is_listed = any(sentence.lower(other) in (",", "als", "wie", *COORDINATORS) for other in between)
        starts_anew = sentence.lower(between[0] if between else index) in ("die", "das", "den", "ein", "eine", "einen")
        return is_listed and not starts_anew and not any(other in clause.verbs for other in between)

    others = (index for index in clause.indices if not first <= index <= last and is_nominal(index))
    return [index for index in others if is_argument(sentence, index) and not is_conjunct(index)]


def _marked_case(sentence: Sentence, noun: int) -> Case | None:
    """The case of a subject or object, if its own words show it."""
    word, index = sentence.lower(noun), noun - 1
    while sentence.tag(index) == "ADJ(A)":
        index -= 1
    determiner = sentence.lower(index) if sentence.lower(index) in DETERMINERS and sentence.is_noun(noun) else word
    may_be_masculine = determiner == word or any(
        one.gender is M and (one.lemma == word or one.adjectival) for one in nouns.analyse(word)
    )
    if word in _SUBJECTS or (determiner in ("der", "dieser", "jeder", "welcher") and may_be_masculine):
        return Case.NOMINATIVE
    if word in _OBJECTS or (determiner in DETERMINERS and determiner.endswith("en")):
        return Case.ACCUSATIVE
    return Case.DATIVE if determiner in DETERMINERS and determiner.endswith(("em", "er")) else None


def subject_or_object(clause: Clause, first: int, last: int) -> tuple[float, float]:
    """The costs of the nominative and of the accusative, for a singular."""
    sentence = clause.sentence
    verbs = [sentence.lower(index) for index in clause.verbs if not first <= index <= last]
    has_subject = any(sentence.lower(index) in _SUBJECTS for index in clause.indices if index != first)
    if not verbs:
        return (UNLIKELY, 0.0) if has_subject or clause.words[0] in ("um", "siehe") else (0.0, UNLIKELY)
    has_infinitive = any(sentence.tag(index) in ("VV(INF)", "VV(IZU)") for index in clause.verbs)
    is_future = clause.has(BECOMING) and has_infinitive and not clause.has(MODALS)
    if clause.has(BEING | _STAYING) or (clause.has(BECOMING) and not is_future):
        return 0.0, RULED_OUT
    has_singular_verb = not all(looks_plural(verb) or _is_participle(clause, verb) for verb in verbs)
    is_addressed = any(sentence.word(index) == "Sie" for index in clause.indices if not first <= index <= last)
    if sentence.lower(first - 1) == "als" and not _has_object(clause, first, last):
        return 0.0, UNLIKELY
    if has_subject or (is_addressed and not has_singular_verb) or {"es", "gibt"} <= set(clause.words):
        return RULED_OUT, 0.0
    if any(map(_INTRANSITIVE.fullmatch, verbs)):
        return 0.0, UNLIKELY
    if has_singular_verb:
        return _by_word_order(clause, first, last)
    if not clause.has(HAVING | MODALS) and all(_is_participle(clause, verb) for verb in verbs):
        # "Kein Drucker gefunden", unless the auxiliary is that of the clause before.
        return (LESS_LIKELY, 0.0) if conjuncts_at(sentence, first).has(HAVING) else (0.0, 2 * LESS_LIKELY)
    # A plural verb has a singular subject only as one of several.
    neighbours = (sentence.lower(index) for index in (first - 1, last + 1) if index in clause.indices[1:])
    precedes_main_verb = last < clause.verbs[0] and not (
        clause.is_subordinate or ends_clause(sentence, clause.verbs[0])
    )
    return (0.0, LESS_LIKELY) if precedes_main_verb and COORDINATORS.intersection(neighbours) else (UNLIKELY, 0.0)


def _has_object(clause: Clause, first: int, last: int) -> bool:
    """A phrase after "als" has the case of the object, and failing that of the subject."""
    sentence = clause.sentence
    others = [index for index in clause.indices if not first <= index <= last]
    is_pronoun = any(sentence.word(index) in ("sie", "es", "dies", *_OBJECTS) for index in others[1:])
    things = (index for index in others if sentence.is_noun(index) or sentence.is_label(index))
    return is_pronoun or any(is_argument(sentence, index) for index in things)


def _is_participle(clause: Clause, verb: str) -> bool:
    index = clause.indices[clause.words.index(verb)]
    if clause.verbs == [index] and (clause.is_subordinate or Form.INFINITIVE in forms_of(verb)):
        return False
    return clause.sentence.tag(index) == "VV(PP)" and (index == clause.indices[-1] or len(clause.verbs) > 1)


def _by_word_order(clause: Clause, first: int, last: int) -> tuple[float, float]:
    """Beside a verb in the singular."""
    sentence = clause.sentence
    others = {index: _marked_case(sentence, index) for index in other_arguments(clause, first, last)}
    if Case.NOMINATIVE in others.values():
        return UNLIKELY, 0.0
    opening = next(index for index in clause.indices if sentence.lower(index) not in COORDINATORS)
    is_question = sentence.word(clause.indices[-1] + 1) == "?"
    is_condition = sentence.word(clause.indices[-1] + 1) == "," and sentence.is_finite(clause.indices[-1] + 2)
    is_condition = is_condition and sentence.tag(clause.indices[-1]) != "PTKVZ"
    # Messages and descriptions leave their subject out: "Konnte die Datei nicht öffnen", "Öffnet die Datei".
    opens_with_verb = opening in clause.verbs and opening < first
    if opens_with_verb and sentence.word(opening - 1) != "," and not (is_question or is_condition):
        return UNLIKELY, 0.0
    if Case.ACCUSATIVE in others.values() or "sich" in clause.words:
        return 0.0, UNLIKELY
    earlier = [index for index in clause.indices if index < min(first, clause.verbs[0])]
    has_earlier_rival = any(case is None and index < first for index, case in others.items())
    # A placeholder or a name may be the subject too.
    if has_earlier_rival or any(_is_name(sentence, index) and is_argument(sentence, index) for index in earlier):
        return 2 * LESS_LIKELY, 0.0
    if opens_with_verb and not any(index > last for index in others):
        return 0.0, LESS_LIKELY / 2
    return 0.0, LESS_LIKELY if others else UNLIKELY


def _is_name(sentence: Sentence, index: int) -> bool:
    return sentence.is_label(index) or sentence.tag(index) in ("XY", "NE", "FM")
