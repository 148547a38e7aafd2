"""Telling the words that stand for a noun: pronouns, and determiners without one of their own."""

from collections.abc import Sequence
from typing import NamedTuple

from redraft.core.stand_ins import PLACEHOLDER
from redraft.languages.agreement.paradigms import Features, Form
from redraft.languages.romance.sentence import Sentence


class Reference(NamedTuple):
    """A word that stands for a noun. `clitic` is its place among the pronouns on a verb's end."""

    form: Form
    is_subject: bool = False
    verb: int | None = None
    clitic: int | None = None
    is_relative: bool = False
    is_vague: bool = False


def reference_at(sentence: Sentence, index: int, features: Features) -> Reference | None:
    """If the word is, or ends in, a pronoun with these features."""
    word = sentence.lower(index)
    for host in sentence.paradigms.hosts(word) if sentence.is_verb(index) else ():
        for place, clitic in enumerate(host.clitics):
            if form := _fitting(sentence.paradigms.readings(clitic), "PRON", features):
                return _of_verb(sentence, form, index, index)._replace(clitic=place)
    form = _fitting(sentence.sounds.pronoun_readings(word), "PRON", features)
    if not form or sentence.is_in(index, "relatives"):
        return _headless(sentence, index, features)
    verb = index + 1
    while sentence.is_in(verb, "clitics") or sentence.is_in(verb, "negations"):
        verb += 1
    if form.lemma in sentence.words("object pronouns"):
        is_pronoun = _is_object_of(sentence, index, verb)
        return _of_verb(sentence, form, index, verb) if is_pronoun else _headless(sentence, index, features)
    if sentence.is_in(index - 1, "prepositions") or form.lemma not in sentence.words("subject pronouns"):
        # Before a verb, the French "lui" is of either gender.
        is_dative = sentence.is_in(index, "clitics") and not sentence.preposition(index - 1)
        return None if is_dative else Reference(form, is_relative="quel" in word)
    return _of_verb(sentence, form, index, verb)


def _is_object_of(sentence: Sentence, index: int, verb: int) -> bool:
    """The object pronouns are spelled like articles, and the Portuguese "a" like a preposition too."""
    chance = sentence.chance(index, "PRON")
    if sentence.is_verb(verb, "Inf"):
        return not sentence.is_in(index, "prepositions") and (chance > 0.3 or not sentence.is_noun(verb))
    is_only_verb = all(form.pos == "VERB" for form in sentence.readings(verb))
    return sentence.is_verb(verb, "Fin", "Ger") and (chance > 0.3 or (is_only_verb and not sentence.is_noun(verb)))


def _of_verb(sentence: Sentence, form: Form, index: int, verb: int) -> Reference:
    if form.lemma in sentence.words("object pronouns"):
        main = sentence.after(verb) if sentence.is_perfect_with_have(sentence.after(verb)) else verb
        return Reference(form, verb=verb, is_vague=sentence.is_form_of(main, "vague object"))
    # The French "il" of "il y a", "il faut" and "il est possible de".
    is_vague = "y" in (sentence.lower(index + 1), sentence.lower(index + 2)) or sentence.is_form_of(verb, "impersonal")
    while sentence.is_verb(verb) and not is_vague:
        verb = sentence.after(verb)
        is_vague = is_impersonal(sentence, verb) or sentence.is_form_of(verb, "impersonal")
    return Reference(form, is_subject=True, is_vague=is_vague and sentence.lower(index).endswith("il"))


def _headless(sentence: Sentence, index: int, features: Features) -> Reference | None:
    """A determiner without its noun: "cree una nueva", "la que", "il quale"."""
    form = _fitting([*sentence.readings(index), *sentence.determiners(index)], "DET", features)
    if not form or (lemma := form.lemma.split()[-1]) not in sentence.words("headless"):
        return None
    if sentence.is_in(index + 1, "after headless"):
        is_relative = sentence.is_in(index + 1, "relatives")
        has_noun = not is_relative and not sentence.preposition(index + 1) and sentence.is_noun(index + 2)
        picks = lemma in sentence.words("picking") and sentence.preposition(index + 1)
        return None if has_noun or picks else Reference(form, is_relative=is_relative)
    following, is_article = sentence.after(index), lemma == sentence.paradigms.definite_article
    is_plain = any(one.lemma in sentence.words("prenominal") for one in sentence.adjectives(following))
    is_compared = is_plain and sentence.is_in(index - 1, "that")
    if sentence.adjective_chance(following) > 0.5 or is_compared or (is_plain and not is_article):
        is_vague = is_article and not is_compared
        return Reference(form, is_vague=is_vague) if _ends_phrase(sentence, following) else None
    is_alone = not (sentence.is_noun(following) or sentence.determiners(following))
    is_picking = sentence.preposition(following) in sentence.words("of") and lemma in sentence.words("picking")
    if is_article or is_picking or not is_alone or sentence.chance(index, "PRON") < 0.4:
        return None
    return Reference(form, is_vague=lemma not in sentence.words("picking") or sentence.is_in(following, "that"))


def _ends_phrase(sentence: Sentence, adjective: int) -> bool:
    """Otherwise its noun is to come, or it is a noun itself."""
    index = adjective + 1
    is_nominal = sentence.is_noun(index) or sentence.adjectives(index) or sentence.lower(index) == PLACEHOLDER
    return not (is_nominal or sentence.preposition(index) or sentence.is_in(index, "coordinators"))


def is_impersonal(sentence: Sentence, index: int) -> bool:
    """Whether an adjective is said of a clause, or of the reader: "es necesario que", "¿está seguro de salir?"."""
    if sentence.auxiliary_of(index) is None or not sentence.adjectives(index):
        return False
    following = index + 1 + (sentence.is_in(index + 1, "of") and not sentence.is_verb(index, "Part"))
    is_before_clause = sentence.is_in(following, "that") or sentence.is_verb(following, "Inf")
    is_before_clause &= not (sentence.is_in(following, "that") and sentence.is_in(index - 1, "comparative"))
    return is_before_clause or (sentence.is_in(index, "impersonal") and sentence.is_in(index + 1, "of"))


def _fitting(forms: Sequence[Form], pos: str, features: Features) -> Form | None:
    return next((form for form in forms if form.pos == pos and form.fits(features)), None)
