"""The chance that a pronoun stands for a given noun. The parser links none but the relatives."""

from redraft.languages.agreement.paradigms import Form
from redraft.languages.romance.declension import CELLS
from redraft.languages.romance.links import Links
from redraft.languages.romance.pronouns import Reference
from redraft.languages.romance.sentence import STOPS, Sentence

# How likely a noun is to be taken up again, by its relation.
_SALIENCE = {"nsubj": 1.0, "obj": 1.0, "root": 0.8, "obl": 0.25, "conj": 0.3, "appos": 0.1}
_OTHER_RELATION, _BARE_COMPLEMENT, _SAME_ROLE = 0.12, 0.2, 2.0
# What remains of that behind each other noun that fits, and behind each stop.
_BEHIND_NOUN, _BEHIND_NOUN_OF_RELATIVE, _BEHIND_STOP = 0.6, 0.2, 0.5
_BEHIND_WORD, _FARTHEST = 0.9, 45
# The weight of standing for no noun at all.
_NO_NOUN, _NO_NOUN_IF_MASCULINE, _VAGUE = 0.01, 0.06, 3.0


def antecedent_chance(links: Links, index: int, reference: Reference) -> float:
    """Each noun that fits has a weight by its role and its distance. This is the share of the one at `links.head`."""
    sentence, own, nearness = links.sentence, 0.0, 1.0
    others = (_VAGUE if reference.is_vague else _NO_NOUN_IF_MASCULINE) if links.is_unmarked else _NO_NOUN
    for at in range(index - 1, max(index - _FARTHEST, 0) - 1, -1):
        if sentence.lower(at) in STOPS:
            nearness *= _BEHIND_STOP
        is_rival = at not in links.group and sentence.is_noun(at) and sentence.may_have(at, links.features)
        if is_rival or at == links.head:
            weight = nearness * (1.0 if reference.is_relative else _salience(sentence, at, reference))
            own, others = (own, others + weight) if is_rival else (weight, others)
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
    has_own_purpose = noun + 2 == reference.verb and sentence.is_in(noun + 1, "prepositions")
    if has_own_purpose and sentence.opens_bare_phrase(noun - 1) and not sentence.is_in(noun - 2, "of"):
        # "Pulse sobre una ventana para capturarla."
        return _SAME_ROLE
    weight = _SALIENCE.get(role, _OTHER_RELATION)
    if sentence.is_in(noun - 1, "of") or sentence.is_noun(noun - 1):
        return min(weight, _OTHER_RELATION) * _BARE_COMPLEMENT
    return weight * (_SAME_ROLE if role == ("nsubj" if reference.is_subject else "obj") else 1.0)


def _is_subject_of(sentence: Sentence, noun: int, verb: int) -> bool:
    """Also of the verb that an infinitive completes. A verb's object is not its subject."""
    while sentence.is_verb(verb, "Inf", "Ger") and sentence.is_verb(verb - 1):
        verb -= 1
    if not any(form.features.get("Person") == "3" for form in sentence.verbs(verb)):
        return False
    if sentence.tree.tokens[verb].agreement_chances[noun] > 0.5:
        return True
    between = range(noun + 1, verb)
    opens_clause = (sentence.is_verb(at, "Fin") or sentence.lower(at) in ",.;:" for at in between)
    return not any(opens_clause) and sentence.is_verb(verb, "Fin")
