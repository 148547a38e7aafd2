"""Putting a verb in: its form, and its particle where the clause wants it."""

from collections.abc import Iterator

from redraft.core.ports import Repair, Site
from redraft.core.trees import Token, Tree
from redraft.languages.nl import frames, verbs
from redraft.languages.nl.clauses import (
    clause_start,
    end_of_clause,
)
from redraft.languages.nl.draft import Draft
from redraft.languages.nl.tables import words
from redraft.languages.nl.terms import VerbTerm
from redraft.languages.nl.verb_uses import VerbUse, cluster_start, verb_use

_PLACED_PARTICLE = 0.2


def verb_repairs(term: VerbTerm, tree: Tree, site: Site) -> Iterator[Repair]:
    if not (use := verb_use(tree, site)):
        return
    draft = Draft(tree)
    frames.follow_reflexive(draft, term, use)
    _put_verb(draft, term, use)
    frames.follow_auxiliary(draft, term, use)
    frames.follow_preposition(draft, term, use)
    yield draft.repair(use.doubt)


def _put_verb(draft: Draft, term: VerbTerm, use: VerbUse) -> None:
    tree, verb, token = draft.tree, term.verb, use.token
    form = verb.forms()[use.slot]
    draft.guessed += [form] * (verb.is_guess and form != verb.infinitive)
    clause = tree.tokens[clause_start(tree, token) : end_of_clause(tree, token).index + 1]
    gone = [*use.rest, *filter(None, [use.particle])]
    # "Herstarten" says "opnieuw" itself.
    if verb.infinitive.startswith("her") and not use.verb.infinitive.startswith("her"):
        gone += [other for other in clause if other.lower == "opnieuw" and other not in gone]
    has_complement = term.complement in " ".join(other.lower for other in clause if other not in gone)
    complement = "" if has_complement else term.complement

    if use.is_second:
        draft.put(token.span, form)
        apart = " ".join(filter(None, [complement, verb.particle]))
        if apart and use.particle and use.particle.lower != "gebruik":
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
            draft.open_with(start, complement)
        if marker and verb.particle:
            draft.open_with(marker, verb.particle)
        draft.put(token.span, text)
    for other in gone:
        draft.remove(other)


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
