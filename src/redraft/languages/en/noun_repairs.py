"""Putting a noun in: its number, its possessive, and the determiner that it can take."""

import re
from collections.abc import Iterator
from enum import IntEnum

from redraft.core.ports import Repair, Site
from redraft.core.spans import Span
from redraft.core.stand_ins import PLACEHOLDER
from redraft.core.trees import POS, Token, Tree
from redraft.core.words import fold
from redraft.languages.agreement.brackets import bracket_after, bracketed
from redraft.languages.agreement.evidence import surprise
from redraft.languages.en.compounds import part_of_closed_compound
from redraft.languages.en.draft import Draft
from redraft.languages.en.lexicon import Slot, readings
from redraft.languages.en.number import agree_verbs, pronoun_choices
from redraft.languages.en.tables import rows, words
from redraft.languages.en.terms import Term

_POSSESSIVE = re.compile(r"['’]s\b|(?<=s)['’](?= \w)")
_OTHER_NUMBER = 0.4
_LONGEST_PHRASE = 6


class Count(IntEnum):
    """The columns of the table of determiners."""

    SINGULAR = 0
    MASS = 1
    PLURAL = 2


def noun_repairs(term: Term, tree: Tree, site: Site) -> Iterator[Repair]:
    if part := part_of_closed_compound(term, tree, site):
        yield part
        return
    span, text = _with_repeated_words(term, tree, site.span), tree.text
    inside = tree.within(span)
    stop = next((at for at, token in enumerate(inside) if at and token.lower in words("prepositions")), len(inside))
    head = inside[stop - 1]
    word = fold(text[max(head.span.start, span.start) : min(head.span.end, span.end)]).rpartition("-")[2]
    possessive = _POSSESSIVE.match(text, span.end)
    if possessive and possessive[0] in "'’" and re.search(r"(?:^|\s)['‘]", text[: span.start]):
        possessive = None
    is_modifier = text[span.end : span.end + 1] == "-" or _modifies_next(tree, inside[-1])
    determiner = None if is_modifier else _determiner_of(tree, inside[0], head)
    old = _old_count(word, head, determiner)
    new = _new_count(term, tree, word, old, determiner, site, is_modifier)

    draft = Draft(tree)
    measure = _agree(draft, term, determiner, old, new) if old is not new else ""
    if measure is None:
        return
    spelled = term.spelled(Slot.PLURAL if new is Count.PLURAL else Slot.SINGULAR)
    written = measure + spelled.text
    if possessive:
        mark = possessive[0][0]
        written += mark if new is Count.PLURAL and written.endswith("s") else mark + "s"
        span = Span(span.start, possessive.end())
    elif bracket := bracket_after(text, span):
        written = bracketed(written, term.spelled(Slot.PLURAL).text) if new is Count.SINGULAR else written
        span = Span(span.start, bracket.end)
    loses_article = old is not new and determiner is not None and determiner.lower in ("a", "an")
    draft.put_term(span, written, follows_sound=not loses_article)
    draft.guessed += spelled.guessed
    choices: list[tuple[Repair, ...]] = []
    is_plural = new is Count.PLURAL or measure.startswith("pieces")
    if is_plural != (old is Count.PLURAL) and not (is_modifier or possessive):
        draft.doubt += _OTHER_NUMBER
        agree_verbs(draft, head, is_plural)
        choices += pronoun_choices(tree, head, is_plural)
    yield draft.repair(_doubt_of_noun(head, word, determiner, is_modifier), choices)


def _with_repeated_words(term: Term, tree: Tree, span: Span) -> Span:
    """The span, with what the draft has of the term beside it already: the "user" of "user guide" for "user manual"."""
    inside, own = tree.within(span), [fold(word) for word in term.words]
    first, last = inside[0].index, inside[-1].index
    for count in range(len(own) - 1, 0, -1):
        if [tree.lower(at) for at in range(first - count, first)] == own[:count]:
            return Span(tree.tokens[first - count].span.start, span.end)
        following = [tree.lower(at) for at in range(last + 1, last + count + 1)]
        if following[:-1] == own[-count:-1] and following[-1] in (own[-1], own[-1] + "s"):
            return Span(span.start, tree.tokens[last + count].span.end)
    return span


def _modifies_next(tree: Tree, token: Token) -> bool:
    following = tree.at(token.index + 1)
    return following is not None and token.relation in ("compound", "amod") and following.pos in ("NOUN", "PROPN")


def _doubt_of_noun(head: Token, word: str, determiner: Token | None, is_modifier: bool) -> float:
    chance = head.chance(POS, "NOUN", "PROPN", "X")
    is_only_noun = readings(word, "noun") and not (readings(word, "verb") or readings(word, "adj"))
    if is_only_noun or (readings(word, "noun") and word != head.lower):
        chance = max(chance, 0.9)
    elif is_modifier:
        chance = max(chance, head.chance(POS, "ADJ") / 4)
    elif not readings(word, "noun") and (readings(word, "adj") or readings(word, "verb")) and not determiner:
        chance /= 10
    # "Checking the valve" is no noun, though "the checking of the valve" is.
    return surprise(chance) + 2.0 * (word.endswith("ing") and not determiner and head.pos == "VERB")


def _is_numeral(token: Token) -> bool:
    return token.lower in words("numerals") or token.text.isdigit() or token.text == PLACEHOLDER


def _determiner_of(tree: Tree, first: Token, head: Token) -> Token | None:
    """Or the numeral."""
    known = words("determiners", "quantifiers", "numerals") | {word for row in rows("agreeing") for word in row}
    for token in reversed(tree.tokens[max(first.index - _LONGEST_PHRASE, 0) : first.index]):
        if (token.lower in known and token.text.isalpha()) or _is_numeral(token) or token.lower.endswith("'s"):
            is_conjunction = token.lower in ("that", "which") and token.pos != "DET"
            if token.lower != "other" and (token.lower not in ("more", "most", "less") or token.head == head.index):
                return None if is_conjunction else token
        elif (token.pos in ("VERB", "AUX", "ADP", "PRON", "SCONJ", "PART") and token.relation != "amod") or (
            token.pos in ("PUNCT", "CCONJ") and token.text not in "\"“‘'" and tree.tokens[token.index - 1].pos != "ADJ"
        ):
            return None
    return None


def _old_count(word: str, head: Token, determiner: Token | None) -> Count:
    if word in words("mass nouns") and not (determiner and determiner.lower in ("a", "an", "each", "every")):
        return Count.PLURAL if word in words("plural nouns") else Count.MASS
    slots = {slot for lemma, slot in readings(word, "noun") if slot is Slot.SINGULAR or lemma != word}
    if word in words("plural nouns") or (Slot.PLURAL in slots and word not in words("singular nouns")):
        return Count.PLURAL
    is_invariable = any(reading == (word, Slot.PLURAL) for reading in readings(word, "noun"))
    if is_invariable or not slots:
        looks_plural = bool(re.search("[^isu]s$", word)) and not slots
        return Count.PLURAL if looks_plural or head.feature("Number") == "Plur" else Count.SINGULAR
    return Count.SINGULAR


def _new_count(
    term: Term, tree: Tree, word: str, old: Count, determiner: Token | None, site: Site, is_modifier: bool
) -> Count:
    """The draft's number, unless the term lacks it, or only the old word had to have it."""
    if term.is_plural:
        return Count.PLURAL
    if term.is_mass:
        return Count.MASS
    is_single = determiner is not None and determiner.lower in words("determiners") | {"this", "that", "these", "those"}
    if old is Count.MASS:
        is_label = len(tree.within(site.span)) >= len(tree.tokens) - 1
        may_be_mass = term.lemma.endswith(("ion", "ing", "ance", "ence", "ity", "ness", "ment")) or term.is_name
        needs_plural = not (is_single or is_label or is_modifier or may_be_mass)
        if needs_plural or (site.plural and not is_modifier):
            return Count.PLURAL
        return Count.SINGULAR if is_single else Count.MASS
    is_one_thing = word in words("plural nouns") and site.plural is False and (is_single or is_modifier)
    return Count.SINGULAR if is_one_thing else old


def _agree(draft: Draft, term: Term, determiner: Token | None, old: Count, new: Count) -> str | None:
    """Make the determiner follow. The result goes before the term, as "pieces of " does; None if nothing will do."""
    if not determiner:
        return ""
    word, tree = determiner.lower, draft.tree
    row = next((row for row in rows("agreeing") if row[old] == word), None)
    form = "?" if _is_numeral(determiner) and old is Count.PLURAL else row[new] if row else word
    if form == "?":
        if term.lemma in words("in pieces") and new is Count.MASS:
            return "pieces of " if old is Count.PLURAL else "piece of "
        return "" if term.lemma in ("staff", "personnel") else None
    if form == "-":
        draft.remove(determiner)
    else:
        draft.rewrite(determiner, form)
    # "One of the" needs something to count.
    is_picked = tree.lower(determiner.index - 1) == "of" and tree.lower(determiner.index - 2) in (
        "one",
        "each",
        "both",
    )
    if is_picked and new is Count.MASS:
        return "pieces of " if term.lemma in words("in pieces") and form == word else None
    return ""
