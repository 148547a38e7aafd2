"""Putting a verb in: its form, its particle, its reflexive pronoun and the auxiliary of its perfect."""

from collections.abc import Iterator

from redraft.core.ports import Repair, Site
from redraft.core.trees import Token, Tree
from redraft.languages.nl import verbs
from redraft.languages.nl.clauses import SENTENCE_ENDS, SUBJECTS, comes_last, end_of_clause, is_finite, subject_of
from redraft.languages.nl.conjugation import FINITE, Slot
from redraft.languages.nl.draft import Draft
from redraft.languages.nl.spelling import cased_like, uncapitalise
from redraft.languages.nl.tables import rows, words
from redraft.languages.nl.terms import VerbTerm
from redraft.languages.nl.verb_uses import VerbUse, cluster_start, verb_use

_REFLEXIVES = {row[0]: row[1] for row in rows("reflexives")}
_PLACED_PARTICLE = 0.2
_OTHER_FRAME = 1.0
_WRONG_FRAME = 4.0


def verb_repairs(term: VerbTerm, tree: Tree, site: Site) -> Iterator[Repair]:
    if not (use := verb_use(tree, site)):
        return
    draft = Draft(tree)
    _follow_reflexive(draft, term, use)
    _put_verb(draft, term, use)
    _follow_auxiliary(draft, term, use)
    if term.preposition:
        _follow_preposition(draft, term, use)
    yield draft.repair(use.doubt)


def _put_verb(draft: Draft, term: VerbTerm, use: VerbUse) -> None:
    tree, verb, token = draft.tree, term.verb, use.token
    form = verb.forms()[use.slot]
    draft.guessed += [form] * (verb.is_guess and form != verb.infinitive)
    clause = tree.tokens[_clause_start(tree, token) : end_of_clause(tree, token).index + 1]
    gone = [*use.rest, *filter(None, [use.particle])]
    # "Herstarten" says "opnieuw" itself.
    if verb.infinitive.startswith("her") and not use.verb.infinitive.startswith("her"):
        gone += [other for other in clause if other.lower == "opnieuw" and other not in gone]
    has_complement = term.complement in " ".join(other.lower for other in clause if other not in gone)
    complement = "" if has_complement else term.complement

    if use.is_second:
        draft.put(token.span, form)
        apart = " ".join(filter(None, [complement, verb.particle]))
        if apart and use.particle:
            draft.rewrite(use.particle, apart)
            gone.remove(use.particle)
        elif apart:
            draft.insert_after(_before_particle(tree, token, gone, verb.particle), apart)
            draft.doubt += _PLACED_PARTICLE
    else:
        marker = tree.at(token.index - 1) if tree.lower(token.index - 1) == "te" else None
        start = cluster_start(tree, token)
        text = form if marker else verbs.joined(verb, form)
        if complement and start is token:
            text = f"{complement} {text}"
        elif complement:
            _insert_before(draft, start, complement)
        if marker and verb.particle:
            _insert_before(draft, marker, verb.particle)
        draft.put(token.span, text)
    for other in gone:
        draft.remove(other)


def _insert_before(draft: Draft, token: Token, text: str) -> None:
    draft.insert_before(token, cased_like(token.text, text))
    if token.text[0].isupper():
        draft.replace(token.span, uncapitalise(token.text))


def _clause_start(tree: Tree, verb: Token) -> int:
    starts = (at for at in range(verb.index, -1, -1) if tree.lower(at - 1) in SENTENCE_ENDS | {",", "en", "om"})
    return next(starts, 0)


def _before_particle(tree: Tree, verb: Token, gone: list[Token], particle: str) -> Token:
    """The particle ends the clause, except that the verb's own prepositional phrases read better after it."""
    last = end_of_clause(tree, verb)
    for token in tree.tokens[verb.index + 2 : last.index]:
        noun = tree.at(token.head)
        is_opener = token.lower in words("prepositions") - {"van", "te", particle} or token.lower == "als"
        if is_opener and noun and noun.head == verb.index and noun.index > token.index:
            later = tree.tokens[token.index : last.index + 1]
            if all(other.head != verb.index or other.relation in ("obl", "xcomp", "advcl") for other in later):
                last = tree.tokens[token.index - 1]
                break
    while last in gone:
        last = tree.tokens[last.index - 1]
    return last


def _has_object(tree: Tree, use: VerbUse, besides: Token | None = None) -> bool:
    children = (child for child in tree.children(use.token) if child is not besides and child not in use.rest)
    return any(child.relation in ("obj", "nsubj:pass", "aux:pass") for child in children)


def _finite_of(tree: Tree, use: VerbUse) -> Token | None:
    if use.slot in FINITE:
        return use.token
    own = [child for child in tree.children(use.token) if child.lower in words("auxiliaries") and is_finite(child)]
    return own[0] if own else None


def _reflexive_of(tree: Tree, use: VerbUse) -> Token | None:
    finite = _finite_of(tree, use)
    subject = subject_of(tree, finite) if finite else None
    may_be_reflexive = use.verb.lemma in words("reflexive verbs")
    start = min(_clause_start(tree, use.token), (finite or use.token).index)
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


def _follow_reflexive(draft: Draft, term: VerbTerm, use: VerbUse) -> None:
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
    finite, start = _finite_of(tree, use), tree.at(_clause_start(tree, use.token) - 1)
    is_state = finite and finite.lower in ("ben", "bent", "is", "zijn", "was", "waren", "wordt", "worden", "werd")
    if _has_object(tree, use) and not was_intransitive:
        draft.doubt += _WRONG_FRAME
    elif start and start.lower == "om" and not finite:
        is_informal = any(token.lower in ("je", "jij", "jouw") for token in tree)
        has_subject = any(token.relation == "nsubj" for token in tree)
        draft.insert_after(start, "je" if is_informal else "zich" if has_subject else "u")
    elif finite and not (is_state and use.slot is Slot.PARTICIPLE):
        _insert_reflexive(draft, finite)


def _insert_reflexive(draft: Draft, finite: Token) -> None:
    tree = draft.tree
    subject, following = subject_of(tree, finite), tree.at(finite.index + 1)
    if subject:
        is_inverted = subject is following and subject.lower in SUBJECTS
        after = subject if is_inverted or subject.index > finite.index or comes_last(tree, finite) else finite
        draft.insert_after(after, _REFLEXIVES.get(subject.lower, "zich"))
    else:
        draft.insert_after(finite, "je" if any(token.lower in ("je", "jij", "jouw") for token in tree) else "u")
    draft.doubt += _PLACED_PARTICLE


def _follow_auxiliary(draft: Draft, term: VerbTerm, use: VerbUse) -> None:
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


def _follow_preposition(draft: Draft, term: VerbTerm, use: VerbUse) -> None:
    """A term such as "klikken op" puts its preposition before the object, or in the place of the old verb's."""
    tree = draft.tree
    dependants = [child for child in tree.children(use.token) if child.relation in ("obj", "obl")]
    cases = [word for noun in dependants for word in tree.children(noun) if word.relation == "case"]
    if any(word.lower == term.preposition for word in cases):
        return
    if target := next((child for child in dependants if child.relation == "obj"), None):
        first = min([target, *tree.children(target)], key=lambda token: token.index)
        _insert_before(draft, first, term.preposition)
        draft.doubt += _WRONG_FRAME * (target.pos == "PRON")
    elif cases:
        draft.rewrite(min(cases, key=lambda word: abs(word.index - use.token.index)), term.preposition)
        draft.doubt += _OTHER_FRAME
    else:
        draft.doubt += _WRONG_FRAME * _has_object(tree, use)
