"""The verbs and pronouns that follow when a noun changes its number."""

from collections.abc import Iterator

from redraft.core.ports import Repair
from redraft.core.trees import RELATION, Token, Tree
from redraft.languages.agreement.evidence import surprise
from redraft.languages.en.draft import Draft
from redraft.languages.en.lexicon import Slot, inflected, readings
from redraft.languages.en.tables import rows, words

_FURTHEST = 25
# The chance that a pronoun refers to the noun if no other fits it, and the share of that for each that does.
_LIKELY = 0.85
_EARLIER_RIVAL, _LATER_RIVAL = 0.7, 0.35


def agree_verbs(draft: Draft, subject: Token, is_plural: bool) -> None:
    tree = draft.tree
    is_coordinated = subject.relation == "conj" or any(child.relation == "conj" for child in tree.children(subject))
    for token in tree:
        is_shared = is_coordinated and subject.head in (token.head, token.index)
        if _is_verb_of(tree, token, subject) and not is_shared and (form := _in_number(tree, token, is_plural)):
            draft.rewrite(token, form)


def _is_verb_of(tree: Tree, token: Token, subject: Token) -> bool:
    if token.pos not in ("VERB", "AUX"):
        return False
    if token.agreement_chances[subject.index] > 0.5:
        return True
    governor = token.head if token.relation in ("aux", "aux:pass", "cop") else token.index
    return subject.head == governor and subject.chance(RELATION, "nsubj", "nsubj:pass") > 0.5


def _in_number(tree: Tree, verb: Token, is_plural: bool) -> str | None:
    earlier = (tree.lower(at) for at in range(verb.index - 1, -1, -1) if tree.lower(at) not in words("adverbs"))
    if next(earlier, "") in words("before infinitive"):
        return None
    for row in rows("verbs"):
        if verb.lower in row:
            return row[is_plural].replace("'", "’") if "’" in verb.text else row[is_plural]
    has_auxiliary = any(child.relation in ("aux", "aux:pass") for child in tree.children(verb))
    is_past = verb.feature("Tense") == "Past" and any(one.slot is Slot.PAST for one in readings(verb.lower, "verb"))
    if has_auxiliary or is_past or verb.lower in words("before infinitive", "before participle"):
        return None
    old, new = (Slot.THIRD, Slot.BASE) if is_plural else (Slot.BASE, Slot.THIRD)
    return next((inflected(lemma, new)[0] for lemma, slot in readings(verb.lower, "verb") if slot is old), None)


def pronoun_choices(tree: Tree, noun: Token, is_plural: bool) -> Iterator[tuple[Repair, ...]]:
    """For each later pronoun that may refer to the noun: to keep it, or to change it. The parser links none."""

    def is_rival(token: Token) -> bool:
        return token.pos == "NOUN" and token.relation != "compound" and (token.feature("Number") == "Plur") != is_plural

    chance = _LIKELY * _EARLIER_RIVAL ** sum(map(is_rival, tree.tokens[max(noun.index - _FURTHEST, 0) : noun.index]))
    for token in tree.tokens[noun.index + 1 : noun.index + _FURTHEST]:
        if is_rival(token):
            chance *= _EARLIER_RIVAL if token.relation in ("nmod", "obl") else _LATER_RIVAL
        forms = [row[is_plural] for row in rows("pronouns") if row[not is_plural] == token.lower]
        if forms and token.relation != "expl" and chance > 0.2:
            draft, is_subject = Draft(tree), token.relation.startswith("nsubj")
            draft.rewrite(token, forms[0 if is_subject else -1])
            agree_verbs(draft, token, is_plural)
            yield Repair((), surprise(1 - chance)), draft.repair(surprise(chance))
