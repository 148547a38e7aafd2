"""Reading the draft's verb: its form, and the particle that may stand far from it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from redraft.core.ports import Site
from redraft.core.trees import POS, RELATION, Token, Tree
from redraft.languages.agreement.evidence import surprise
from redraft.languages.nl import adjectives, nouns, verbs
from redraft.languages.nl.clauses import (
    SUBJECTS,
    comes_last,
    end_of_clause,
    is_command,
    is_finite,
    opens_sentence,
    subject_of,
)
from redraft.languages.nl.conjugation import FINITE, Slot, Verb
from redraft.languages.nl.lexicon import lexicon
from redraft.languages.nl.noun_phrases import noun_after, phrase_of
from redraft.languages.nl.tables import words

_UNLIKELY = 3.0
_PAST = (Slot.PAST, Slot.PAST_PLURAL)


class VerbUse(NamedTuple):
    """`particle` stands apart from the verb. `rest` has the site's other words, which the term replaces too."""

    token: Token
    verb: Verb
    slot: Slot
    particle: Token | None
    rest: list[Token]
    is_second: bool
    doubt: float


def verb_use(tree: Tree, site: Site) -> VerbUse | None:
    inside = tree.within(site.span)
    token = _verb_among(tree, inside)
    if not token:
        return None
    # "Ongebruikt" says more than "gebruiken" does.
    if token.lower.startswith(("on", "niet-")) and not verbs.readings(token.lower):
        return None
    found = verbs.readings(token.lower) or verbs.guessed_readings(token.lower)
    uses = []
    for verb, slot in found:
        particle = None if verb.particle else next(_particles(tree, token, verb, slot), None)
        whole = verb._replace(particle=particle.lower) if particle else verb
        doubt = _doubt_of_slot(tree, token, slot, site) + _UNLIKELY / 2 * (not verbs.is_listed(whole))
        is_second = slot in FINITE and not verb.particle and (particle is not None or not comes_last(tree, token))
        is_second &= particle is None or particle.index > token.index
        rest = [other for other in inside if other not in (token, particle) and other.lower != "te"]
        uses.append(VerbUse(token, whole, slot, particle, rest, is_second, doubt))
    best = min(uses, key=lambda use: use.doubt)
    # A participle in -en does not show whether its place asks for an -e.
    if best.slot in (Slot.PARTICIPLE, Slot.PARTICIPLE_E) and token.lower.endswith("n"):
        phrase = phrase_of(tree, noun.span) if (noun := noun_after(tree, token)) else None
        takes_e = phrase is not None and phrase.takes_e(phrase.agreement)
        best = best._replace(slot=Slot.PARTICIPLE_E if takes_e else Slot.PARTICIPLE)
    # Anything else in the site, such as an object, would be lost.
    if any(other.pos in ("VERB", "AUX", "PRON", "DET", "CCONJ") for other in best.rest):
        return None
    # These are verbs together with "laten".
    if token.lower in ("zien", "weten") and any(other.lower in ("laat", "laten", "liet", "lieten") for other in tree):
        return None
    parts = words("complements", "particles") | {"opnieuw"}
    loss = _UNLIKELY / 2 * sum(other.lower not in parts and other.relation != "compound:prt" for other in best.rest)
    return best._replace(doubt=_doubt_of_verb(tree, best) + min(max(best.doubt, 0.0), _UNLIKELY) / 3 + loss)


def _verb_among(tree: Tree, inside: Sequence[Token]) -> Token | None:
    first = inside[0]
    # The site may be just the "ongedaan" of "maak het ongedaan".
    if len(inside) == 1 and (first.lower in words("complements") or first.relation == "compound:prt"):
        near = sorted(tree, key=lambda token: abs(token.index - first.index - 0.5))
        for token in near:
            for verb, slot in verbs.readings(token.lower):
                if first in _particles(tree, token, verb, slot):
                    return token
    return max(inside, key=lambda token: token.chance(POS, "VERB") + bool(verbs.readings(token.lower)))


def _doubt_of_verb(tree: Tree, use: VerbUse) -> float:
    token = use.token
    chance = token.chance(POS, "VERB", "AUX", *["ADJ"] * (use.slot not in FINITE and use.slot is not Slot.INFINITIVE))
    is_other_word = use.verb.is_guess or nouns.readings(token.lower) or adjectives.reading(token.lower)
    if use.particle or is_command(tree, token) or not is_other_word:
        chance = max(chance, 0.9)
    elif use.verb.is_guess and nouns.readings(token.lower):
        chance /= 20
    return surprise(chance)


def _doubt_of_slot(tree: Tree, token: Token, slot: Slot, site: Site) -> float:
    before = tree.lower(token.index - 1)
    if slot is Slot.INFINITIVE:
        return -1.0 if before == "te" or _is_in_label(tree, token) else surprise(token.chance("VerbForm", "Inf"))
    doubt = _UNLIKELY * 2 * (before == "te")
    if slot not in FINITE:
        is_attribute = token.chance(RELATION, "amod")
        doubt += surprise(token.chance("VerbForm", "Part", "_"))
        if slot is Slot.PARTICIPLE_E and (token.lower.endswith("en") or is_attribute < 0.5):
            doubt += 0.1 + surprise(is_attribute)
        return doubt
    doubt += surprise(token.chance("VerbForm", "Fin"))
    past = token.chance("Tense", "Past")
    doubt += surprise(past if slot in _PAST else 1 - past) / 2 + 0.3 * (slot in _PAST)
    if slot in (Slot.STEM, Slot.THIRD):
        doubt += _UNLIKELY / 3 * (_is_third(tree, token, site) != (slot is Slot.THIRD))
    return doubt


def _is_in_label(tree: Tree, token: Token) -> bool:
    """A label has an infinitive after its object: "Bestanden opslaan in een map"."""
    if any(is_finite(other) and other is not token and not comes_last(tree, other) for other in tree):
        return False
    if not (subject := subject_of(tree, token)):
        return True
    if subject.lower in SUBJECTS or subject.index > token.index:
        return False
    is_plural = subject.feature("Number") == "Plur" or any(one.relation == "conj" for one in tree.children(subject))
    return not (is_plural and tree.text.rstrip().endswith((".", "!")))


def _is_third(tree: Tree, token: Token, site: Site) -> bool:
    """A form such as "start" does not show it."""
    following, subject = tree.lower(token.index + 1), subject_of(tree, token)
    if following in ("ik", "je", "jij") and not (subject and subject.index < token.index):
        return False
    if following in SUBJECTS - {"ze"} or site.plural:
        return True
    if opens_sentence(tree, token):
        return tree.text.rstrip().endswith("?")
    if subject:
        return subject.lower != "ik"
    first = tree.at(token.head) if token.relation == "conj" else None
    if first and first.index < token.index and is_finite(first):
        slots = {slot for _, slot in verbs.readings(first.lower)}
        return Slot.THIRD in slots and (Slot.STEM not in slots or _is_third(tree, first, site))
    return tree.lower(token.index - 1) not in (",", "en", "of")


def _particles(tree: Tree, token: Token, verb: Verb, slot: Slot) -> Iterator[Token]:
    own = set(lexicon().particles.get(verb.infinitive, words("particles"))) - {""}
    own |= words("complements") if verb.infinitive in ("maken", "stellen") else set()
    start = cluster_start(tree, token)
    if (before := tree.at(start.index - 1)) and before.lower in own:
        is_apart = start is not token or before.lower in words("complements")
        if is_apart and not (slot in FINITE and not comes_last(tree, token)):
            yield before
    if slot not in FINITE:
        return
    last = end_of_clause(tree, token)
    for other in reversed(tree.tokens[token.index + 1 : last.index + 1]):
        is_tagged = other.relation == "compound:prt" and other.head == token.index
        is_stranded = other is last or tree.lower(other.index + 1) in words("prepositions") | {"als", "(", "en"}
        if other.lower in own and (is_stranded or is_tagged or other.lower not in words("prepositions")):
            if other.lower in words("particles", "complements") or is_tagged or other is last:
                yield other
        elif is_tagged and is_stranded and other.lower in words("particles"):
            yield other


def cluster_start(tree: Tree, verb: Token) -> Token:
    """The first of the verbs that end a clause together: the "kan" of "dat het kan worden bewaard"."""
    first = verb
    while (before := tree.at(first.index - 1)) and (before.lower == "te" or before.lower in words("auxiliaries")):
        if is_finite(before) and not comes_last(tree, before):
            break
        first = before
    return first
