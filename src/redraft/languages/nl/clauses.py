"""Clauses: whether a verb comes second or last in its own, where that ends, and what its subject is."""

from redraft.core.stand_ins import BLOCK_BREAK, PLACEHOLDER
from redraft.core.trees import POS, RELATION, Token, Tree
from redraft.languages.nl import adjectives, verbs
from redraft.languages.nl.conjugation import FINITE, Slot
from redraft.languages.nl.draft import Draft
from redraft.languages.nl.tables import words

SENTENCE_ENDS = frozenset(["", ".", "!", "?", ":", ";", "…", "–", "—", BLOCK_BREAK])
SUBJECTS = frozenset("ik jij je u hij zij ze wij we jullie men".split())
_CLOSERS = {"(": ")", "[": "]", '"': '"', "'": "'", "‘": "’", "“": "”", "„": "”", "«": "»"}
_OTHER_NUMBER = {
    Slot.THIRD: Slot.PLURAL,
    Slot.PLURAL: Slot.THIRD,
    Slot.PAST: Slot.PAST_PLURAL,
    Slot.PAST_PLURAL: Slot.PAST,
}
_NO_SUCH_FORM = 3.0


def opens_sentence(tree: Tree, token: Token) -> bool:
    before = tree.lower(token.index - 1)
    return before in SENTENCE_ENDS or (token.text[0].isupper() and not before.isalnum())


def is_command(tree: Tree, verb: Token) -> bool:
    """Whether a word that may be a verb surely is one, as "Druk" is in "Druk de pagina af"."""
    return opens_sentence(tree, verb) and _has_object_after(tree, verb)


def is_finite(token: Token) -> bool:
    is_verb = token.chance(POS, "VERB", "AUX") > 0.5 and token.feature("VerbForm") == "Fin"
    slots = {slot for _, slot in verbs.readings(token.lower)}
    return is_verb and (not slots or not slots.isdisjoint(FINITE))


def opens_subclause(tree: Tree, token: Token) -> bool:
    if token.lower in ("die", "dat", "welke", "of", "tot", "voor", "nu"):
        is_relative = token.pos == "PRON" and token.feature("PronType") != "Dem" and not opens_sentence(tree, token)
        return token.pos == "SCONJ" or is_relative
    if token.lower in ("als", "zoals", "toen"):
        head = tree.at(token.head)
        has_subject = tree.lower(token.index + 1) in SUBJECTS | {"er", "dit"} or opens_sentence(tree, token)
        return has_subject or (head is not None and head.index > token.index and head.pos in ("VERB", "ADJ"))
    following = tree.at(token.index + 1)
    # A question has its verb next.
    return token.lower in words("subordinators") and not (following and is_finite(following) and token.pos != "SCONJ")


def comes_last(tree: Tree, verb: Token) -> bool:
    """Whether a finite verb is that of a subordinate clause. Each such clause is closed by its own verb."""
    if opens_sentence(tree, verb) or tree.lower(verb.index - 1) == ",":
        return False
    open_clauses, was_last = 0, False
    for token in tree.tokens[: verb.index]:
        if token.lower in SENTENCE_ENDS:
            open_clauses, was_last = 0, False
        elif opens_subclause(tree, token):
            open_clauses += 1
        elif is_finite(token):
            open_clauses, was_last = max(open_clauses - 1, 0), open_clauses > 0
        elif token.lower in ("en", "of", "maar") and was_last and tree.tokens[token.index - 1].pos in ("VERB", "AUX"):
            open_clauses = max(open_clauses, int(not _has_object_after(tree, verb)))
    return open_clauses > 0 and not _has_object_after(tree, verb)


def _has_object_after(tree: Tree, verb: Token) -> bool:
    return tree.lower(verb.index + 1) in words("determiners", "possessives", "pronouns") - {
        "dat",
        "die",
        "welke",
        "zijn",
    }


def clause_start(tree: Tree, verb: Token) -> int:
    starts = (at for at in range(verb.index, -1, -1) if tree.lower(at - 1) in SENTENCE_ENDS | {",", "en", "om"})
    return next(starts, 0)


def end_of_clause(tree: Tree, verb: Token) -> Token:
    """The last word of the main clause that has this verb, before any clause that hangs on it."""
    last, index = verb, verb.index + 1
    while (token := tree.at(index)) and not _ends_clause(tree, token, verb):
        if token.lower in _CLOSERS and (closer := _closer(tree, token)):
            # An aside in brackets may follow the particle.
            last, index = (
                last if token.lower == "(" and tree.text[token.span.start - 1] == " " else closer,
                closer.index + 1,
            )
        elif token.text[0].isalnum() or token.lower in (PLACEHOLDER, "%") or _is_inside_word(tree, token):
            last, index = token, index + 1
        elif token.lower in (")", "]", "’", "”", '"'):
            break
        else:
            index += 1
    return last


def _closer(tree: Tree, opener: Token) -> Token | None:
    later = tree.tokens[opener.index + 1 :] if tree.text[opener.span.end : opener.span.end + 1] != " " else ()
    return next((token for token in later if token.lower == _CLOSERS[opener.lower]), None)


def _is_inside_word(tree: Tree, token: Token) -> bool:
    return tree.text[token.span.start - 1] != " " and tree.text[token.span.end : token.span.end + 1].isalnum()


def _ends_clause(tree: Tree, token: Token, verb: Token) -> bool:
    word, following = token.lower, tree.at(token.index + 1)
    if word in SENTENCE_ENDS or "\n" in tree.text[tree.tokens[token.index - 1].span.end : token.span.start + 1][1:]:
        is_abbreviation = word == "." and following is not None and following.text.islower()
        return not (is_abbreviation or _is_inside_word(tree, token))
    if word == "-":
        return tree.text[token.span.start - 1] == " " and tree.text[token.span.end : token.span.end + 1] == " "
    if word == ",":
        return not (following and _continues_list(tree, token, following))
    if word in words("conjunctions") and token.pos != "SCONJ":
        return _starts_clause(tree, token, verb)
    if word in ("om", "door", "zonder", "teneinde", "na", "alvorens"):
        return _has_infinitive(tree, token)
    return opens_subclause(tree, token) or is_finite(token)


def _continues_list(tree: Tree, comma: Token, following: Token) -> bool:
    before = tree.tokens[comma.index - 1]
    if adjectives.reading(before.lower) and adjectives.reading(following.lower) and before.relation == "amod":
        return True
    for token in tree.tokens[comma.index + 1 :]:
        if token.lower in ("en", "of"):
            return not _starts_clause(tree, token, before) and token is not following
        if (
            token.lower in SENTENCE_ENDS
            or token.pos in ("VERB", "AUX", "SCONJ")
            or token.lower in words("subordinators")
        ):
            break
    return False


def _starts_clause(tree: Tree, conjunction: Token, verb: Token) -> bool:
    """Whether a verb of its own follows the conjunction, and not just a second noun."""
    if conjunction.lower in ("want", "dus") or conjunction.index == verb.index + 1:
        return True
    for token in tree.tokens[conjunction.index + 1 :]:
        if token.lower in SENTENCE_ENDS or token.lower == "," or opens_subclause(tree, token) or token.lower == "om":
            return False
        if is_finite(token) or (token.index == conjunction.index + 1 and _is_imperative(tree, token)):
            return True
    return False


def _is_imperative(tree: Tree, token: Token) -> bool:
    is_stem = any(slot is Slot.STEM for _, slot in verbs.readings(token.lower))
    return is_stem and (_has_object_after(tree, token) or token.chance(POS, "VERB") > 0.2)


def _has_infinitive(tree: Tree, marker: Token) -> bool:
    for token in tree.tokens[marker.index + 1 :]:
        if token.lower == "te":
            return tree.lower(token.index + 1).endswith("n")
        if token.lower in SENTENCE_ENDS or token.lower in (",", "om"):
            break
    return False


def subject_of(tree: Tree, verb: Token) -> Token | None:
    following = tree.at(verb.index + 1)
    if following and following.lower in SUBJECTS - {"je", "ze"}:
        return following
    governor = tree.at(verb.head) if verb.relation in ("aux", "aux:pass", "cop") else verb
    for token in tree.children(governor) if governor else ():
        if token.chance(RELATION, "nsubj", "nsubj:pass") > 0.5:
            return token
    before = tree.at(verb.index - 1)
    return before if before and before.lower in SUBJECTS else None


def agree_with_subject(draft: Draft, subject: Token, is_plural: bool) -> None:
    """If the word is a subject, give its verbs the new number."""
    tree = draft.tree
    if subject.chance(RELATION, "nsubj", "nsubj:pass") < 0.5 or any(
        one.relation == "conj" for one in tree.children(subject)
    ):
        return
    for token in filter(is_finite, tree):
        if token.agrees_with != subject.index and subject_of(tree, token) is not subject:
            continue
        old_slots = (Slot.THIRD, Slot.PAST) if is_plural else (Slot.PLURAL, Slot.PAST_PLURAL)
        found = [reading for reading in verbs.readings(token.lower) if reading.slot in old_slots]
        found.sort(
            key=lambda reading: (reading.slot in (Slot.PAST, Slot.PAST_PLURAL)) != (token.feature("Tense") == "Past")
        )
        if found:
            verb, slot = found[0]
            draft.rewrite(token, verbs.joined(verb, verb.forms()[_OTHER_NUMBER[slot]]))
        elif not verbs.readings(token.lower):
            draft.doubt += _NO_SUCH_FORM
