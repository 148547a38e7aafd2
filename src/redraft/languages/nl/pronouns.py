"""The relative and personal pronouns that refer to a noun."""

from collections.abc import Iterator

from redraft.core.ports import Repair
from redraft.core.spans import Change
from redraft.core.stand_ins import BLOCK_BREAK
from redraft.core.trees import POS, RELATION, Token, Tree
from redraft.languages.agreement.evidence import surprise
from redraft.languages.nl import nouns
from redraft.languages.nl.clauses import agree_with_subject
from redraft.languages.nl.draft import Draft
from redraft.languages.nl.noun_phrases import Agreement, NounPhrase, phrase_of
from redraft.languages.nl.spelling import cased_like
from redraft.languages.nl.tables import words

_RELATIVES = {Agreement.COMMON: ("die", "welke"), Agreement.NEUTER: ("dat", "wat"), Agreement.PLURAL: ("die", "welke")}
# Written Dutch says "deze" of a de-word, which avoids the choice between "hij" and "zij".
_PERSONAL = {
    (Agreement.COMMON, Agreement.NEUTER): {"hij": "het", "hem": "het", "ze": "het", "deze": "dit", "die": "dat"},
    (Agreement.NEUTER, Agreement.COMMON): {"het": "deze", "dit": "deze"},
    (Agreement.PLURAL, Agreement.NEUTER): {"ze": "het", "deze": "dit"},
    (Agreement.PLURAL, Agreement.COMMON): {"ze": "deze"},
    (Agreement.COMMON, Agreement.PLURAL): {"hij": "ze", "hem": "ze"},
    (Agreement.NEUTER, Agreement.PLURAL): {"het": "ze", "dit": "deze"},
}
_OF_PERSONS = ("hij", "hem", "ze")
_FEMININE = ("ing", "heid", "ie", "teit", "e", "uur", "iek")
_FURTHEST = 25
# The chance that a pronoun refers to the noun, if no other noun fits it, and the share of that for each that does.
_LIKELY = {"het": 0.85, "dit": 0.6, "die": 0.6, "ze": 0.8}
_SURE = 0.97
_EARLIER_RIVAL, _LATER_RIVAL = 0.7, 0.3


def agree_relative(draft: Draft, phrase: NounPhrase, last: Token, new: Agreement) -> None:
    tree, old, rivals = phrase.tree, phrase.agreement, 0
    for token in tree.tokens[last.index + 1 : last.index + _FURTHEST]:
        if token.lower in (".", "!", "?", ";", ":", BLOCK_BREAK):
            return
        if token.lower in _RELATIVES[old] and (chance := _relative_chance(phrase, last, token, rivals)) > 0.1:
            draft.doubt += surprise(max(chance, 1 - chance)) * (_RELATIVES[old] != _RELATIVES[new])
            if chance > 0.5:
                if _RELATIVES[old] != _RELATIVES[new]:
                    draft.rewrite(token, _RELATIVES[new][0])
                if Agreement.PLURAL in (old, new) and old is not new:
                    agree_with_subject(draft, token, new is Agreement.PLURAL)
            # A second relative clause may follow the first: "die u kiest en die".
            rivals = 0 if chance > 0.5 else rivals
        elif token.pos == "NOUN" and _RELATIVES[phrase_of(tree, token.span).agreement] == _RELATIVES[old]:
            rivals += 1


def _relative_chance(phrase: NounPhrase, last: Token, token: Token, rivals: int) -> float:
    tree = phrase.tree
    between = tree.tokens[last.index + 1 : token.index]
    is_pronoun, link = token.chance(POS, "PRON"), token.agreement_chances[phrase.head.index]
    if token.lower == "wat":
        return is_pronoun * (not between)
    if not any(other.text.islower() for other in between):
        # Only "dat" may be a conjunction there: "het bericht dat de server is gestopt".
        is_conjunction = token.lower == "dat" and phrase.head.lower.endswith(tuple(words("with a clause")))
        return max(link, is_pronoun) if is_conjunction else max(link, 1 - token.chance(RELATION, "det") * 0.9)
    if rivals:
        return link
    has_verb = any(other.pos in ("VERB", "AUX") for other in between)
    is_relative = token.chance("PronType", "Rel") * is_pronoun
    if has_verb:
        return max(link, is_relative * (0.8 if between[-1].pos in ("VERB", "AUX", "ADP", "CCONJ") else 0.4))
    return max(link, is_relative * (between[0].lower in words("prepositions") or not between[0].text.islower()))


def personal_choices(phrase: NounPhrase, last: Token, lemma: str, new: Agreement) -> Iterator[tuple[Repair, ...]]:
    """For each later pronoun that may refer to the noun: to keep it, or to change it. The parser links none."""
    tree, old = phrase.tree, phrase.agreement
    persons = tuple(words("persons"))
    if old is new or lemma.endswith(persons) or phrase.head.lower.endswith(persons):
        return
    earlier = tree.tokens[max(phrase.first.index - _FURTHEST, 0) : phrase.first.index]
    share = _EARLIER_RIVAL ** sum(_is_rival(tree, token, old) for token in earlier)
    # A person who is named, or was "hij" already, is what these stand for.
    has_person = any(token.lower in _OF_PERSONS or _is_named_subject(token) for token in earlier)
    for token in tree.tokens[last.index + 1 : last.index + _FURTHEST]:
        has_person |= _is_named_subject(token)
        if has_person and token.lower in _OF_PERSONS:
            continue
        if _is_rival(tree, token, old):
            # A noun after a preposition is seldom what a pronoun takes up.
            share *= _EARLIER_RIVAL if token.relation in ("nmod", "obl") else _LATER_RIVAL
        form = _PERSONAL[old, new].get(token.lower)
        if (
            not form
            or (chance := share * _LIKELY.get(token.lower, _SURE) * _referring_chance(tree, token, phrase)) < 0.2
        ):
            continue
        draft = Draft(tree)
        if Agreement.PLURAL in (old, new):
            agree_with_subject(draft, token, new is Agreement.PLURAL)
        changes = (Change(token.span, cased_like(token.text, form)), *draft.repair(0.0).changes)
        yield Repair((), surprise(1 - chance)), Repair(changes, surprise(chance))


def _is_named_subject(token: Token) -> bool:
    return token.pos == "PROPN" and token.relation.startswith("nsubj")


def _is_rival(tree: Tree, token: Token, agreement: Agreement) -> bool:
    is_noun = token.pos == "NOUN" and bool(nouns.readings(token.lower))
    return is_noun and phrase_of(tree, token.span).agreement is agreement


def _referring_chance(tree: Tree, token: Token, phrase: NounPhrase) -> float:
    """That the word is a pronoun for a noun: no determiner, no relative, and no "het" of "het is mogelijk om"."""
    verb = tree.at(token.head)
    if tree.lower(token.index - 1) in words("prepositions") and token.lower in ("hem", "ze"):
        return 0.0
    # Two roles of one verb are two things.
    if token.head is not None and token.head == phrase.head.head and phrase.head.relation != "conj":
        return 0.0
    if token.lower == "ze" and phrase.agreement is Agreement.COMMON:
        has_plural = any(
            other.pos == "NOUN" and other.feature("Number") == "Plur" for other in tree.tokens[: token.index]
        )
        return 0.0 if has_plural or not phrase.head.lower.endswith(_FEMININE) else 1.0
    if token.lower in _OF_PERSONS:
        return 1.0
    # The article of an infinitive: "het opslaan van bestanden".
    if tree.lower(token.index + 2) == "van" and tree.lower(token.index + 1).endswith("en"):
        return 0.0
    if token.lower == "die" and (token.chance("PronType", "Rel") > 0.3 or token.index == phrase.head.index + 1):
        return 0.0
    if token.lower in ("het", "dit") and verb:
        later = [tree.lower(at) for at in range(verb.index + 1, verb.index + 3)]
        has_clause = not {"om", "dat", "of"}.isdisjoint(later) and token.relation != "obj"
        is_idiom = verb.lower.startswith(tuple(words("with empty het")))
        if has_clause or is_idiom or (verb.pos == "NOUN" and token.relation == "nsubj"):
            return 0.0
    return token.chance(POS, "PRON") * (1 - token.chance(RELATION, "det"))
