"""The chance that an adjective or a participle after an auxiliary agrees with a noun."""

from redraft.languages.agreement.paradigms import Form
from redraft.languages.romance.antecedents import antecedent_chance
from redraft.languages.romance.links import Links
from redraft.languages.romance.pronouns import Reference, is_impersonal
from redraft.languages.romance.sentence import STOPS, Sentence

# Weights beside the parser's probabilities: of standing where a subject does, and of being one in the tree.
_IN_PLACE, _IN_TREE, _PART_OF_SUBJECT = 1.0, 0.5, 6.0
_LONGEST_RELATIVE_SUBJECT = 8


def predicate_chance(links: Links, index: int, auxiliary: int) -> float:
    sentence = links.sentence
    if sentence.is_perfect_with_have(index):
        return _chance_of_object_before(links, index, auxiliary)
    noun, following = sentence.tree.tokens[links.head], sentence.after(index)
    is_subject, stands_after = noun.relation.startswith("nsubj"), following == links.first and not links.is_complement
    if links.is_unmarked and is_impersonal(sentence, index):
        return 0.0
    if _has_subject_after(links, following) and not (is_subject or stands_after):
        return 0.0
    before = _before_verbs(links, auxiliary)
    weight = links.by_parser(auxiliary) + _IN_PLACE * links.share(auxiliary)
    weight += _IN_PLACE * links.share(before) * (before > links.last or not links.is_complement)
    weight += _IN_TREE * (stands_after + (is_subject and noun.head == index))
    # Of "el manual de usuario" or "il manuale utente", the first noun is the subject.
    is_part = (links.is_complement or links.first == links.head) and links.has_rival_above()
    has_pronoun = before > links.last and sentence.chance(before, "PRON") > 0.5
    chance = links.chance(index, weight, _PART_OF_SUBJECT * (is_part and not has_pronoun), auxiliary)
    if index > links.last and _lacks_subject(sentence, index, auxiliary, before):
        silent_pronoun = Reference(Form("", "", "PRON", links.features), is_subject=True)
        return max(chance, antecedent_chance(links, auxiliary, silent_pronoun))
    return chance


def _has_subject_after(links: Links, following: int) -> bool:
    """As in "es necesario un código"."""
    sentence = links.sentence
    is_fitting = any(form.fits(links.features) for form in sentence.determiners(following))
    return sentence.has_trait("null-subjects") and is_fitting and sentence.opens_bare_phrase(following)


def _before_verbs(links: Links, verb: int) -> int:
    """The first word before a verb and its auxiliaries, pronouns and adverbs."""
    sentence, index = links.sentence, links.sentence.before(verb)
    while index not in links.group and sentence.lower(index) not in ("nous", "vous"):
        if not (sentence.is_in(index, "clitics") or sentence.is_verb(index)):
            break
        index = sentence.before(index)
    return index


def _lacks_subject(sentence: Sentence, index: int, auxiliary: int, before: int) -> bool:
    """As in "si está vacía". `before` is the word before the verbs."""
    opens_clause = sentence.lower(before) in {*STOPS, ","} or sentence.is_in(before, "coordinators")
    opens_clause |= sentence.is_in(before, "subordinators") and sentence.chance(before, "PRON") < 0.5
    has_own = any(one.relation.startswith("nsubj") for one in sentence.tree.children(sentence.tree.tokens[index]))
    has_own |= sentence.opens_bare_phrase(sentence.after(index))
    persons = {form.features.get("Person") for at in range(before + 1, auxiliary + 1) for form in sentence.verbs(at)}
    return sentence.has_trait("null-subjects") and opens_clause and "3" in persons and not has_own


def _chance_of_object_before(links: Links, participle: int, auxiliary: int) -> float:
    """As in "l'abbiamo registrata" and "la liste que vous avez créée"."""
    sentence = links.sentence
    is_fixed = sentence.is_form_of(participle, "be") or sentence.is_verb(sentence.after(participle), "Inf")
    if is_fixed or not sentence.has_trait("agreeing-perfect"):
        return 0.0
    if sentence.is_object_pronoun(sentence.lower(auxiliary - 1)):
        return links.share(auxiliary - 1)
    clause = range(auxiliary, max(auxiliary - _LONGEST_RELATIVE_SUBJECT, 0), -1)
    that = next((at for at in clause if sentence.is_in(at, "subordinators")), -1)
    if not (sentence.has_trait("agreeing-relative-perfect") and sentence.is_in(that, "that")):
        return 0.0
    return links.share(that) or links.chance(that)
