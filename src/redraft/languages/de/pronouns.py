"""Words away from a German noun that follow its gender or number: pronouns, possessives and the finite verb."""

from collections.abc import Iterator
from itertools import dropwhile

from redraft.core.entries import Gender
from redraft.core.ports import Repair
from redraft.languages.de.clauses import BECOMING, BEING, clause_at
from redraft.languages.de.conjugation import looks_plural, other_number
from redraft.languages.de.declension import ARTICLE, DER_WORD, DETERMINERS, PREPOSITIONS, Case, CaseForm, F, M, N, table
from redraft.languages.de.noun_phrases import NounPhrase
from redraft.languages.de.punctuation import QUOTES, SENTENCE_ENDS
from redraft.languages.de.references import (
    CERTAIN,
    LIKELY,
    Choice,
    has_gender,
    is_plural_subject,
    pronoun_choice,
)
from redraft.languages.de.sentence import Sentence
from redraft.languages.de.subjects import is_argument, other_arguments, subject_or_object

_RELATIVE = table("der den dem dessen", "die die der deren", "das das dem dessen", "die die denen deren")
_WHICH = {slot: "welch" + ending for slot, ending in DER_WORD.items() if slot.case is not Case.GENITIVE}
_THIS = {slot: "dies" + ending for slot, ending in DER_WORD.items() if slot.case is not Case.GENITIVE}
_PERSONAL = table("er ihn ihm -", "sie sie ihr -", "es es ihm -", "sie sie ihnen -")
_THAT_ONES = table("- - - dessen", "- - - deren", "- - - dessen", "- - - deren")
_POSSESSIVE = {M: "sein", F: "ihr", N: "sein", None: "ihr"}
# Beside these, "es" refers to nothing.
_IMPERSONAL = frozenset(
    "gibt gab geben handelt handeln regnet schneit friert dauert gilt möglich nötig notwendig wichtig sinnvoll ratsam "
    "versuchen versuche denn".split()
)


def distant_choices(phrase: NounPhrase, last: int, old: CaseForm, new: CaseForm) -> tuple[Choice, ...]:
    """The choices that open when the phrase ending at word `last` goes from one slot to another."""
    if old.gender is new.gender:
        return ()
    choices = [*_relative(phrase, last, old.gender, new.gender), *_anaphors(phrase, last, old.gender, new.gender)]
    if old.case is Case.NOMINATIVE and None in (old.gender, new.gender):
        choices += _finite_verb(phrase, last)
    return tuple(sorted(choices, key=lambda choice: choice[-1].changes))


def has_relative_clause(sentence: Sentence, last: int) -> bool:
    index = _after_preposition(sentence, last + 2)
    return sentence.word(last + 1) == "," and sentence.lower(index) in _RELATIVE.values()


def _after_preposition(sentence: Sentence, index: int) -> int:
    return index + (sentence.lower(index) in PREPOSITIONS)


def _relative(phrase: NounPhrase, last: int, old: Gender | None, new: Gender | None) -> Iterator[Choice]:
    sentence, enclosure = phrase.sentence, phrase.sentence.enclosure(phrase.first)
    after = [index for index in range(last + 1, len(sentence)) if sentence.enclosure(index) in (enclosure, None)]
    comma = next((index for index in after if sentence.word(index) in (",", *SENTENCE_ENDS)), len(sentence))
    index = _after_preposition(sentence, comma + 1)
    word = sentence.lower(index)
    if sentence.word(comma) != "," or word not in (*_RELATIVE.values(), *_WHICH.values()):
        return
    before_noun = sentence.is_noun(index + 1) or sentence.tag(index + 1) == "ADJ(A)"
    before_noun = before_noun or sentence.word(index + 1) in QUOTES or sentence.is_label(index + 1)
    if word in (*ARTICLE.values(), *_WHICH.values()) and before_noun and not _may_be_pronoun(sentence, index):
        return
    if old and word in ("die", "welche") and is_plural_subject(sentence, index):
        return
    # In "der Name der Liste, die ..." the noun before is a rival too.
    attribute_of = phrase.first - 1 - (sentence.lower(phrase.first - 1) in PREPOSITIONS)
    may_be_plural = word in ("die", "deren", "welche") and not _has_singular_verb(sentence, index)
    # The name in "der Dialog Suche, in dem ..." is none.
    between = list(dropwhile(sentence.is_noun, (other for other in after if other < comma)))
    has_nearer_rival = any(has_gender(sentence, other, old, may_be_plural) for other in between)
    has_earlier_rival = has_gender(sentence, attribute_of, old, may_be_plural)
    keeping = -LIKELY / 2 if has_nearer_rival else LIKELY / 2 if has_earlier_rival else CERTAIN
    # "der" is far more often a masculine subject than a feminine dative.
    if word == "der" and old is F and index == comma + 1 and any(has_gender(sentence, one, M) for one in range(comma)):
        keeping = -LIKELY
    if word in ARTICLE.values() and before_noun and sentence.tag(index) != "PRELS":
        keeping = min(keeping, LIKELY)
    for forms in (_RELATIVE, _WHICH):
        for choice in pronoun_choice(sentence, index, forms, old, new, keeping):
            yield choice
            # A second clause on the same noun: "..., die alt ist und die ...".
            for other in range(index + 2, len(sentence)):
                if sentence.word(other) in SENTENCE_ENDS:
                    break
                joined = sentence.lower(other - 1 - (sentence.lower(other - 1) in PREPOSITIONS)) in ("und", "oder")
                if joined and not sentence.is_noun(other + 1) and sentence.tag(other + 1) != "ADJ(A)":
                    yield from pronoun_choice(sentence, other, forms, old, new, min(keeping, LIKELY))


def _may_be_pronoun(sentence: Sentence, index: int) -> bool:
    """Before a noun the word is its article, unless the clause ends in a finite verb."""
    clause = clause_at(sentence, index)
    if not clause.verbs or clause.verbs[0] < index or clause.has_zu_infinitive:
        return False
    return clause.may_be_relative


def _has_singular_verb(sentence: Sentence, index: int) -> bool:
    """Whether a relative pronoun is the subject of a verb in the singular."""
    clause = clause_at(sentence, index)
    is_singular = bool(clause.verbs) and not looks_plural(sentence.lower(clause.verbs[-1]))
    nominative, accusative = subject_or_object(clause, index, index)
    return is_singular and index == clause.indices[0] and nominative < accusative


def _finite_verb(phrase: NounPhrase, last: int) -> Iterator[Choice]:
    """A subject that changes its number takes the verb along."""
    sentence = phrase.sentence
    clause = clause_at(sentence, phrase.first)
    finite = [verb for verb in clause.verbs if sentence.is_finite(verb) and not phrase.first <= verb <= last]
    is_one_of_several = "und" in (sentence.lower(phrase.first - 1), sentence.lower(last + 1))
    for index in finite[-1:] if clause.is_subordinate else finite[:1]:
        if (forms := other_number(sentence.lower(index))) and not is_one_of_several:
            yield Repair((), 2 * LIKELY), *(Repair((sentence.rewrite(index, form),)) for form in forms)


def _anaphors(phrase: NounPhrase, last: int, old: Gender | None, new: Gender | None) -> Iterator[Choice]:
    sentence = phrase.sentence
    sentences_passed = 0
    for index in range(last + 1, len(sentence)):
        sentences_passed += sentence.word(index) in (".", "!", "?")
        if sentences_passed > 1:
            break
        word = sentence.lower(index)
        determiner = DETERMINERS.get(word)
        possessive = determiner and determiner.stem == _POSSESSIVE[old] and sentence.tag(index) == "PPOSAT"
        demonstrative = word in _THIS.values() and not _is_before_noun(sentence, index)
        that_ones = word in _THAT_ONES.values() and sentence.word(index - 1) != "," != sentence.word(index - 2)
        if not (possessive or demonstrative or that_ones or word in _PERSONAL.values()):
            continue
        # A pronoun for a noun of its own clause would be "sich".
        is_beside_noun = not (possessive or that_ones) and last in clause_at(sentence, index).indices
        if is_beside_noun or _refers_to_no_such_noun(sentence, index, old):
            continue
        keeping = _cost_of_keeping(phrase, last, index, old)
        if not possessive:
            forms = next(forms for forms in (_PERSONAL, _THIS, _THAT_ONES) if word in forms.values())
            yield from pronoun_choice(sentence, index, forms, old, new, keeping)
        elif _POSSESSIVE[old] != _POSSESSIVE[new]:
            form = _POSSESSIVE[new] + word.removeprefix(_POSSESSIVE[old])
            yield Repair((), max(keeping, 0.0)), Repair((sentence.rewrite(index, form),), max(-keeping, 0.0))


def _is_before_noun(sentence: Sentence, index: int) -> bool:
    return sentence.tag(index) != "PDS" or (sentence.is_noun(index + 1) and sentence.word(index + 1) != "Sie")


def _refers_to_no_such_noun(sentence: Sentence, index: int, old: Gender | None) -> bool:
    word = sentence.lower(index)
    # Capitalised, "Sie" and "Ihr" address the reader.
    is_polite = sentence.word(index)[0].isupper() and word.startswith(("sie", "ihr", "ihnen"))
    if is_polite and sentence.word(index - 1) not in SENTENCE_ENDS:
        return True
    if sentence.word(index) == "Sie" and old and looks_plural(sentence.lower(index + 1)):
        return True
    if word in ("sie", "diese"):
        return bool(old) and is_plural_subject(sentence, index)
    if word != "es":
        return False
    clause = clause_at(sentence, index)
    # "Es wurde kein Gerät gefunden" has its subject.
    has_subject = index == clause.indices[0] and clause.has(BECOMING) and other_arguments(clause, index, index)
    return bool(has_subject) or not _IMPERSONAL.isdisjoint(sentence.lower(index + step) for step in (-2, -1, 1, 2, 3))


def _cost_of_keeping(phrase: NounPhrase, last: int, pronoun: int, old: Gender | None) -> float:
    """A pronoun most often takes up a subject or an object, and of several the nearest."""
    sentence, word = phrase.sentence, phrase.sentence.lower(pronoun)
    if sentence.word(pronoun).startswith("Ihr"):
        return -LIKELY / 2
    may_be_plural = old is F and not _has_singular_subject(sentence, pronoun)
    others = (index for index in range(pronoun) if not phrase.first <= index <= last)
    rivals = [index for index in others if has_gender(sentence, index, old, may_be_plural)]
    if word in _PERSONAL.values() or word in _THIS.values():
        rivals = [index for index in rivals if index not in clause_at(sentence, pronoun).indices]
    if not rivals:
        # As a subject, "es" often refers to no noun at all.
        nominative, accusative = subject_or_object(clause_at(sentence, pronoun), pronoun, pronoun)
        return LIKELY if word == "es" and nominative <= accusative else 3 * LIKELY
    is_prominent, prominent = is_argument(sentence, last), [one for one in rivals if is_argument(sentence, one)]
    if is_prominent != bool(prominent):
        return LIKELY if is_prominent else -LIKELY / 2
    return LIKELY / 2 if max(prominent or rivals) < last else -LIKELY / 4


def _has_singular_subject(sentence: Sentence, pronoun: int) -> bool:
    clause = clause_at(sentence, pronoun)
    is_singular = any(not looks_plural(sentence.lower(verb)) for verb in clause.verbs if sentence.is_finite(verb))
    return is_singular and sentence.lower(pronoun) == "sie" and clause.has(BEING | BECOMING)
