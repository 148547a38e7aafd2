"""What a verb asks of its clause: a reflexive pronoun, the auxiliary of its perfect, and a preposition."""

from redraft.core.trees import Token, Tree
from redraft.languages.nl.clauses import (
    SUBJECTS,
    clause_start,
    comes_last,
    end_of_clause,
    is_command,
    is_finite,
    subject_of,
)
from redraft.languages.nl.conjugation import FINITE, Slot
from redraft.languages.nl.draft import Draft
from redraft.languages.nl.tables import rows, words
from redraft.languages.nl.terms import VerbTerm
from redraft.languages.nl.verb_uses import VerbUse

_REFLEXIVES = {row[0]: row[1] for row in rows("reflexives")}
_PREPOSITIONS = {row[0]: row[1] for row in rows("prepositional verbs")}
_PLACED_PRONOUN = 0.2
_OTHER_FRAME = 1.0
_WRONG_FRAME = 5.0


def _has_object(tree: Tree, use: VerbUse, besides: Token | None = None) -> bool:
    children = (child for child in tree.children(use.token) if child is not besides and child not in use.rest)
    return any(child.relation in ("obj", "nsubj:pass", "aux:pass") for child in children)


def _finite_of(tree: Tree, use: VerbUse) -> Token | None:
    if use.slot in FINITE:
        return use.token
    # The parser may make the auxiliary the verb's head, or its dependant.
    linked = [*tree.children(use.token), *filter(None, [tree.at(use.token.head)])]
    own = (token for token in linked if token.lower in words("auxiliaries") and is_finite(token))
    return None if tree.lower(use.token.index - 1) == "te" else next(own, None)


def _reflexive_of(tree: Tree, use: VerbUse) -> Token | None:
    finite = _finite_of(tree, use)
    subject = subject_of(tree, finite) if finite else None
    may_be_reflexive = use.verb.lemma in words("reflexive verbs")
    start = min(clause_start(tree, use.token), (finite or use.token).index)
    for token in tree.tokens[start : (end_of_clause(tree, use.token) if use.is_second else use.token).index + 1]:
        if token.lower == "zich" and (token.head == use.token.index or may_be_reflexive):
            return token
        is_object = token.lower in ("u", "je", "me", "ons") and token.relation != "nmod:poss"
        is_command = use.slot is Slot.STEM and token.index == use.token.index + 1 and token.lower == "u"
        is_own = is_command or (token is not subject and tree.lower(token.index - 1) not in words("prepositions"))
        is_subject = finite and not subject and use.slot is not Slot.STEM
        if is_object and is_own and may_be_reflexive and not (is_subject or _has_object(tree, use, token)):
            return token
    return None


def follow_reflexive(draft: Draft, term: VerbTerm, use: VerbUse) -> None:
    tree, pronoun = draft.tree, _reflexive_of(draft.tree, use)
    may_have = term.is_reflexive or term.verb.lemma in words("reflexive verbs")
    if pronoun:
        if not may_have:
            draft.remove(pronoun)
            draft.doubt += _OTHER_FRAME * (use.verb.lemma not in words("reflexive verbs"))
        return
    was_intransitive = use.verb.lemma in words("intransitive verbs")
    if not (term.is_reflexive or (may_have and was_intransitive)):
        return
    finite, start = _finite_of(tree, use), tree.at(clause_start(tree, use.token) - 1)
    is_state = finite and finite.lower in ("ben", "bent", "is", "zijn", "was", "waren", "wordt", "worden", "werd")
    if _has_object(tree, use) and not was_intransitive:
        draft.doubt += _WRONG_FRAME
    elif start and start.lower == "om" and not finite:
        is_informal = any(token.lower in ("je", "jij", "jouw") for token in tree)
        has_subject = any(token.relation == "nsubj" for token in tree)
        draft.insert_after(start, "je" if is_informal else "zich" if has_subject else "u")
    elif finite and not (is_state and use.slot is Slot.PARTICIPLE):
        _insert_reflexive(draft, finite)
    elif not finite and any(map(is_finite, tree)):
        draft.doubt += _OTHER_FRAME


def _insert_reflexive(draft: Draft, finite: Token) -> None:
    tree = draft.tree
    subject, following = subject_of(tree, finite), tree.at(finite.index + 1)
    if subject:
        is_inverted = subject is following and subject.lower in SUBJECTS
        after = subject if is_inverted or subject.index > finite.index or comes_last(tree, finite) else finite
        draft.insert_after(after, _REFLEXIVES.get(subject.lower, "zich"))
    else:
        draft.insert_after(finite, "je" if any(token.lower in ("je", "jij", "jouw") for token in tree) else "u")
    draft.doubt += _PLACED_PRONOUN


def follow_auxiliary(draft: Draft, term: VerbTerm, use: VerbUse) -> None:
    """As "is gestegen" becomes "heeft gepiekt". The "is" of a passive stays."""
    tree, old, new = draft.tree, use.verb.lemma, term.verb.lemma
    if use.slot is not Slot.PARTICIPLE or new in words("with either"):
        return
    to_zijn = new in words("with zijn")
    if to_zijn == (old in words("with zijn")) or not (to_zijn or new in words("intransitive verbs")):
        return
    forms = {(hebben if to_zijn else zijn): (zijn if to_zijn else hebben) for hebben, zijn in rows("perfect")}
    for child in tree.children(use.token):
        if child.lower in forms:
            subject = subject_of(tree, child)
            is_polite = to_zijn and child.lower == "heeft" and subject and subject.lower == "u"
            draft.rewrite(child, "bent" if is_polite else forms[child.lower])
            draft.doubt += _OTHER_FRAME * _has_object(tree, use)


def follow_preposition(draft: Draft, term: VerbTerm, use: VerbUse) -> None:
    """As "klik op de knop" becomes "kies de knop", and back."""
    tree, old = draft.tree, _PREPOSITIONS.get(use.verb.lemma)
    new = term.preposition or _PREPOSITIONS.get(term.verb.lemma)
    if old == new:
        return
    clause = tree.tokens[clause_start(tree, use.token) : end_of_clause(tree, use.token).index + 1]
    own = min(
        (token for token in clause if token.lower == old),
        key=lambda one: abs(one.index - use.token.index),
        default=None,
    )
    target = next(
        (child for child in tree.children(use.token) if child.relation == "obj" and child is not use.particle), None
    )
    if not target and is_command(tree, use.token):
        target = tree.at(use.token.index + 1)
    if old and any(token.lower in (f"er{old}", f"daar{old}", f"hier{old}", f"waar{old}") for token in clause):
        draft.doubt += _WRONG_FRAME
    elif own and not (target and use.verb.lemma in words("also transitive")):
        if new:
            draft.rewrite(own, new)
        else:
            draft.remove(own)
        # An object cannot follow a verb that ends its clause, as a prepositional phrase can.
        is_late = own.index > use.token.index and not use.is_second
        draft.doubt += _WRONG_FRAME if is_late and not new else _OTHER_FRAME / 2
    elif new and (term.preposition or term.verb.lemma not in words("also transitive")):
        if target:
            draft.open_with(min([target, *tree.children(target)], key=lambda token: token.index), new)
            draft.doubt += _WRONG_FRAME * (target.pos == "PRON")
        elif _has_object(tree, use):
            draft.doubt += _WRONG_FRAME
        elif term.preposition and all(token.lower != new for token in clause):
            draft.doubt += _OTHER_FRAME
