"""Pronouns, and the chance that one stands for a given noun. The parser links none of them but the relatives."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from redraft.languages.agreement.paradigms import Features, Form
from redraft.languages.romance.declension import CELLS
from redraft.languages.romance.sentence import Sentence

# How likely a noun is to be taken up again, by its relation.
_SALIENCE = {"nsubj": 1.0, "obj": 1.0, "root": 0.8, "obl": 0.25, "conj": 0.3, "appos": 0.1}
_OTHER_RELATION, _BARE_COMPLEMENT, _SAME_ROLE = 0.12, 0.2, 2.0
# What remains of that behind each other noun that fits, and behind each stop.
_BEHIND_NOUN, _BEHIND_NOUN_OF_RELATIVE, _BEHIND_STOP = 0.6, 0.2, 0.5
_BEHIND_WORD, _FARTHEST = 0.9, 45
# The weight of standing for no noun at all.
_NO_NOUN, _NO_NOUN_IF_MASCULINE, _VAGUE = 0.01, 0.06, 3.0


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
    for host in sentence.paradigms.hosts(word) if word[:1].isalpha() and sentence.is_verb(index) else ():
        for place, clitic in enumerate(host.clitics):
            if form := _fitting(sentence.paradigms.readings(clitic), "PRON", features):
                return _of_verb(sentence, form, index, index)._replace(clitic=place)
    readings = sentence.sounds.pronoun_readings(word)
    if form := _fitting(readings, "PRON", features):
        verb = index + 1
        while sentence.is_in(verb, "clitics") or sentence.is_in(verb, "negations"):
            verb += 1
        if form.lemma in sentence.words("object pronouns"):
            is_pronoun = sentence.chance(index, "PRON") > 0.3 or not any(
                one.pos != "VERB" for one in sentence.readings(verb)
            )
            is_before_verb = sentence.is_verb(verb, "Fin") or (
                sentence.is_verb(verb) and sentence.chance(index, "PRON") > 0.5
            )
            if (
                is_pronoun
                and is_before_verb
                and not (sentence.is_in(index, "prepositions") and sentence.is_verb(verb, "Inf"))
            ):
                return _of_verb(sentence, form, index, verb)
        elif sentence.is_in(index, "clitics") and not sentence.preposition(index - 1):
            return None
        elif form.lemma in sentence.words("subject pronouns") and not sentence.is_in(index - 1, "prepositions"):
            return _of_verb(sentence, form, index, verb)
        elif not sentence.is_in(index, "relatives"):
            return Reference(form, is_relative="quel" in word)
    return _headless(sentence, index, features)


def _of_verb(sentence: Sentence, form: Form, index: int, verb: int) -> Reference:
    if form.lemma in sentence.words("object pronouns"):
        main = sentence.after(verb) if sentence.is_perfect_with_have(sentence.after(verb)) else verb
        return Reference(form, verb=verb, is_vague=sentence.is_form_of(main, "vague object"))
    is_vague = sentence.is_form_of(verb, "impersonal") or "y" in (sentence.lower(index + 1), sentence.lower(index + 2))
    while sentence.is_verb(verb) and not is_vague:
        verb = sentence.after(verb)
        is_vague = is_impersonal(sentence, verb) or sentence.is_form_of(verb, "impersonal")
    return Reference(form, is_subject=True, is_vague=is_vague and sentence.lower(index).endswith("il"))


def _headless(sentence: Sentence, index: int, features: Features) -> Reference | None:
    """A determiner without its noun: "cree una nueva", "la que", "il quale"."""
    forms = [*sentence.readings(index), *sentence.determiners(index)]
    form = _fitting(forms, "DET", features)
    if not form or form.lemma.split()[-1] not in sentence.words("headless"):
        return None
    following = sentence.after(index)
    if sentence.is_in(index + 1, "after headless"):
        is_relative = sentence.is_in(index + 1, "relatives")
        has_noun = not is_relative and not sentence.preposition(index + 1) and sentence.is_noun(index + 2)
        return None if has_noun else Reference(form, is_relative=is_relative)
    is_article = form.lemma.split()[-1] == next(iter(sentence.paradigms.tables["determiners"]))
    if sentence.adjective_chance(following) > 0.5:
        has_noun = (
            sentence.is_noun(following + 1)
            or sentence.adjectives(following + 1)
            or sentence.lower(following + 1) == "￼"
        )
        has_noun = has_noun or sentence.is_in(following + 1, "coordinators")
        return None if has_noun or sentence.preposition(following + 1) else Reference(form, is_vague=is_article)
    is_alone = not (
        sentence.is_noun(following) or sentence.determiners(following) or sentence.chance(index, "PRON") < 0.4
    )
    picks = sentence.preposition(following) in sentence.words("of") and form.lemma in sentence.words("picking")
    if is_article or picks or not is_alone:
        return None
    return Reference(form, is_vague=form.lemma not in sentence.words("picking") or sentence.is_in(following, "that"))


def is_impersonal(sentence: Sentence, index: int) -> bool:
    """Whether an adjective is said of a clause, or of the reader: "es necesario que", "¿está seguro de salir?"."""
    if sentence.auxiliary_of(index) is None or not sentence.adjectives(index):
        return False
    following = index + 1 + (sentence.is_in(index + 1, "of") and not sentence.is_verb(index, "Part"))
    is_before_clause = sentence.is_in(following, "that") or sentence.is_verb(following, "Inf")
    return is_before_clause or (sentence.is_in(index, "impersonal") and sentence.is_in(index + 1, "of"))


def antecedent_chance(
    sentence: Sentence, group: Mapping[int, float], head: int, index: int, reference: Reference
) -> float:
    """That the word at `index` stands for the noun at `head`. The words in the `group` are that noun's."""
    features = {name: reference.form.features[name] for name in CELLS[0]}
    is_masculine = features == CELLS[0]
    own, others = 0.0, (_VAGUE if reference.is_vague else _NO_NOUN_IF_MASCULINE) if is_masculine else _NO_NOUN
    nearness = 1.0
    for at in range(index - 1, max(index - _FARTHEST, 0) - 1, -1):
        nearness *= _BEHIND_STOP ** sentence.stops_between(at, at + 1)
        if at == head or (at not in group and sentence.is_noun(at) and sentence.may_have(at, features)):
            weight = nearness * (1.0 if reference.is_relative else _salience(sentence, at, reference))
            own, others = (weight, others) if at == head else (own, others + weight)
            nearness *= _BEHIND_NOUN_OF_RELATIVE if reference.is_relative else _BEHIND_NOUN
    return own / (own + others)


def likeliest_object(sentence: Sentence, verb: int) -> str:
    """The singular pronoun that an elided one before the verb is most likely to be."""
    masculine, feminine, *_ = sentence.paradigms.tables["pronouns"][min(sentence.words("object pronouns"))]
    chances = {masculine: 0.0, feminine: 0.0}
    for pronoun, cell in zip(chances, CELLS, strict=False):
        for at in range(verb):
            if sentence.is_noun(at) and sentence.may_have(at, cell):
                weight = _salience(sentence, at, Reference(Form(pronoun, pronoun, "PRON", cell), verb=verb))
                chances[pronoun] = max(chances[pronoun], weight * _BEHIND_WORD ** (verb - at))
    return max(chances, key=chances.__getitem__)


def _salience(sentence: Sentence, noun: int, reference: Reference) -> float:
    token = sentence.tree.tokens[noun]
    role = token.relation.partition(":")[0]
    if role == "nsubj" and reference.verb is not None and _is_subject_of(sentence, noun, reference.verb):
        return 0.0
    weight = _SALIENCE.get(role, _OTHER_RELATION)
    if sentence.is_in(noun - 1, "of") or sentence.is_noun(noun - 1):
        return min(weight, _OTHER_RELATION) * _BARE_COMPLEMENT
    return weight * (_SAME_ROLE if role == ("nsubj" if reference.is_subject else "obj") else 1.0)


def _is_subject_of(sentence: Sentence, noun: int, verb: int) -> bool:
    """Also of the verb that an infinitive completes. A verb's object is not its subject."""
    while sentence.is_verb(verb, "Inf", "Ger") and sentence.is_verb(verb - 1):
        verb -= 1
    between = range(noun + 1, verb)
    opens_clause = (sentence.is_verb(at, "Fin") or sentence.lower(at) in ",.;:" for at in between)
    return not any(opens_clause) and sentence.is_verb(verb, "Fin")


def _fitting(forms: Sequence[Form], pos: str, features: Features) -> Form | None:
    return next((form for form in forms if form.pos == pos and form.fits(features)), None)
