"""The words before a noun that agree with it, and the gender and number that they show."""

from dataclasses import dataclass
from enum import IntEnum

from redraft.core.spans import Span
from redraft.core.stand_ins import PLACEHOLDER
from redraft.core.trees import POS, RELATION, Token, Tree
from redraft.languages.agreement.evidence import surprise
from redraft.languages.nl import adjectives, nouns
from redraft.languages.nl.adjectives import Adjective
from redraft.languages.nl.tables import rows, words

_QUOTES = frozenset("'\"‘’“”„«»")
_LONGEST_PHRASE = 12
_MISMATCH = 4.0


class Agreement(IntEnum):
    """The columns of the table of determiners."""

    COMMON = 0
    NEUTER = 1
    PLURAL = 2


@dataclass(frozen=True, slots=True)
class NounPhrase:
    """`first` is the first word of the noun or of its attributes, and `attributes` has the chance that each is one."""

    tree: Tree
    head: Token
    first: Token
    determiner: Token | None
    attributes: list[tuple[Token, Adjective, float]]
    is_counted: bool
    agreement: Agreement

    @property
    def is_definite(self) -> bool:
        return _is_definite(self.determiner)

    def takes_e(self, agreement: Agreement) -> bool:
        return agreement is not Agreement.NEUTER or self.is_definite


def determiner_forms(word: str, agreement: Agreement) -> list[str] | None:
    """The row of the table in which the word has this agreement."""
    return next((row for row in rows("agreeing") if row[agreement] == word), None)


def phrase_of(tree: Tree, span: Span, head: Token | None = None) -> NounPhrase:
    """The phrase around the noun that fills the span."""
    inside = tree.within(span)
    head, first = head or inside[-1], inside[0]
    determiner, is_counted = None, False
    attributes: list[tuple[Token, Adjective, float]] = []
    # Between an attribute and the determiner may stand words of the attribute's own: "de door u gekozen map".
    is_adjacent = True
    for token in reversed(tree.tokens[max(first.index - _LONGEST_PHRASE, 0) : first.index]):
        link, word = _link(token, head), token.lower
        if _is_determiner(token, tree) and (link > 0.5 or (is_adjacent and _may_determine(token, link))):
            determiner = token
            break
        adjective = None if word in words("function words") - {"enkele"} else adjectives.reading(word)
        if is_adjacent and (word in words("numerals") or word == PLACEHOLDER or (word.isdigit() and word != "1")):
            is_counted = True
        elif adjective and (chance := _attribute_chance(tree, token, adjective, link, is_adjacent)) > 0.1:
            attributes.append((token, adjective, chance))
            first = token
        elif not _continues_phrase(tree, token, bool(attributes)):
            if not attributes or word in (".", ":", ";"):
                break
            is_adjacent = False
    # "Een van de mappen", "alle drie de mappen".
    start = (determiner or first).index
    counter = tree.lower(start - 2) if tree.lower(start - 1) == "van" else tree.lower(start - 1) * bool(determiner)
    is_counted |= counter in words("numerals") | {"een", "één", "elk", "ieder"}
    agreement = _agreement(head, determiner, attributes)
    return NounPhrase(tree, head, first, determiner, attributes, is_counted, agreement)


def noun_after(tree: Tree, adjective: Token) -> Token | None:
    """The noun of which the word is an attribute."""
    first = tree.at(adjective.head) if adjective.relation == "conj" else adjective
    noun = tree.at(first.head) if first and first.relation in ("amod", "acl") else None
    return noun if noun and noun.index > adjective.index else None


def _is_definite(determiner: Token | None) -> bool:
    """Possessives and genitives are."""
    return determiner is not None and determiner.lower not in words("determiners") - words("definite")


def _link(token: Token, head: Token) -> float:
    return max(token.agreement_chances[head.index], 0.6 * (token.head == head.index and token.pos == "DET"))


def _is_determiner(token: Token, tree: Tree) -> bool:
    is_genitive = token.lower.endswith("s") and token.pos == "PROPN" and token.chance(RELATION, "nmod:poss") > 0.2
    is_genitive |= token.lower.endswith("s") and token.pos == "PROPN" and tree.tokens[token.index + 1].pos == "ADJ"
    is_genitive &= not adjectives.reading(token.lower)
    # In "geen enkele map" it inflects as an adjective.
    is_adjective = token.lower == "enkele" and tree.lower(token.index - 1) in ("geen", "een", "één")
    return (token.lower in words("determiners", "possessives") or is_genitive) and not is_adjective


def _may_determine(token: Token, link: float) -> bool:
    """Some determiners are pronouns or conjunctions too: "zorg dat water wegblijft"."""
    if token.lower in ("dat", "die", "het", "dit", "ons", "zijn", "je", "haar"):
        return link > 0.2 or token.chance(RELATION, "det", "nmod:poss") > 0.4
    return True


def _attribute_chance(tree: Tree, token: Token, adjective: Adjective, link: float, is_adjacent: bool) -> float:
    if not is_adjacent:
        return link if link > 0.5 else 0.0
    if token.lower != adjective.bare:
        return max(link, 0.95 * (token.chance(POS, "ADJ") + token.chance(RELATION, "amod") > 0.1))
    following = adjectives.reading(tree.lower(token.index + 1))
    modifies_next = following is not None and tree.tokens[token.index + 1].pos != "NOUN"
    if modifies_next and following and (following.is_participle or token.lower in words("degree adverbs")):
        return 0.0
    # Right after a determiner, or after another attribute, nothing else can stand.
    before = tree.lower(token.index - 1)
    is_enclosed = before in ("een", "geen", "elk", "ieder", "welk", "zo'n")
    is_enclosed |= before in (",", "en", "of", "maar") and token.pos == "ADJ" and token.relation in ("conj", "amod")
    return max(link, 0.95 if is_enclosed and not modifies_next else 0.6 * is_enclosed)


def _continues_phrase(tree: Tree, token: Token, has_attribute: bool) -> bool:
    word, before = token.lower, adjectives.reading(tree.lower(token.index - 1))
    if word in _QUOTES or word in (PLACEHOLDER, "(", ")") or word.isdigit():
        return True
    if word in (",", "en", "of", "maar", "/"):
        # The first of two compounds with one head: "de in- en uitvoer".
        return (has_attribute and before is not None) or tree.lower(token.index - 1) == "-"
    is_adverb = word in words("degree adverbs") or (adjectives.reading(word) is not None and token.pos != "VERB")
    if has_attribute:
        return is_adverb
    # Drafts write some compounds apart: "een nieuw Word document".
    is_name = token.pos in ("PROPN", "X", "SYM") or (token.pos == "NOUN" and token.head == token.index + 1)
    is_inside = before is not None or tree.lower(token.index - 1) in words("determiners", "possessives")
    return word == "-" or tree.lower(token.index + 1) == "-" or (is_name and is_inside)


def _agreement(head: Token, determiner: Token | None, attributes: list[tuple[Token, Adjective, float]]) -> Agreement:
    """What fits the noun's spelling, the words before it, and the parser best."""
    found = nouns.readings(head.lower)
    word = determiner.lower if determiner else ""
    is_definite = _is_definite(determiner)

    def doubt(agreement: Agreement) -> float:
        is_plural, gender = agreement is Agreement.PLURAL, "n" if agreement is Agreement.NEUTER else "c"
        total = surprise(head.chance("Number", "Plur") if is_plural else 1 - head.chance("Number", "Plur")) / 2
        if found:
            fitting = [noun for noun, own in found if own == is_plural]
            total += 2 * _MISMATCH * (not fitting)
            total += (
                _MISMATCH / 2 * (not is_plural and all(noun.genders and gender not in noun.genders for noun in fitting))
            )
        elif is_plural and not nouns.possible_singulars(head.lower):
            total += _MISMATCH
        if any(word in row for row in rows("agreeing")) and not determiner_forms(word, agreement):
            total += _MISMATCH
        takes_e = agreement is not Agreement.NEUTER or is_definite
        shown = (
            token.lower != one.bare for token, one, chance in attributes if chance > 0.5 and one.bare != one.inflected
        )
        return total + _MISMATCH / 2 * any(has_e != takes_e for has_e in shown)

    return min(Agreement, key=doubt)
