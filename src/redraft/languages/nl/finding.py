"""Finding the forms of a term in a text, without a parser: inside compounds too, and where a verb has come apart."""

import re
from collections.abc import Container, Iterator, Sequence
from functools import lru_cache

from redraft.core.spans import Span
from redraft.core.stand_ins import BLOCK_BREAK, PLACEHOLDER
from redraft.core.words import fold, folded_tokens, token_key
from redraft.languages.forms import Inflection
from redraft.languages.language import Words
from redraft.languages.nl import adjectives, nouns, verbs
from redraft.languages.nl.adjectives import Degree
from redraft.languages.nl.conjugation import FINITE, Slot, Verb
from redraft.languages.nl.lexicon import lexicon
from redraft.languages.nl.spelling import plurals_by_rule
from redraft.languages.nl.tables import words
from redraft.languages.nl.terms import AdjectiveTerm, NounTerm, Term, VerbTerm

_SENTENCE_ENDS = frozenset([".", "!", "?", ";", BLOCK_BREAK])
# That of "notes.txt" ends no sentence.
_INNER_DOT = re.compile(r"(?<=\w)\.(?=\w)")
_BEFORE_NOUN = ("determiners", "possessives")

# A draft is searched once for each of its terms.
_tokens = lru_cache(maxsize=16)(folded_tokens)


def spellings(text: str, spelled: str) -> Iterator[Span]:
    tokens, spans = _tokens(text)
    key = list(token_key(spelled))
    for first, token in enumerate(tokens if key else ()):
        if token == key[0] and tokens[first : first + len(key)] == key:
            yield Span(spans[first][0], spans[first + len(key) - 1][1])


def places_of(term: Term, text: str) -> Iterator[Span]:
    if isinstance(term, VerbTerm):
        yield from _verb_places(term, text)
        return
    folded = fold(text)
    for form in _forms(term):
        if form[-3:] in folded:
            yield from spellings(text, form)
    if isinstance(term, NounTerm) and not (term.after or term.is_name):
        yield from _in_compounds(term, text)


@lru_cache(maxsize=20_000)
def _forms(term: NounTerm | AdjectiveTerm) -> frozenset[str]:
    if isinstance(term, AdjectiveTerm):
        degrees = map(term.adjective.in_degree, Degree)
        endings = (form for one in degrees for form in (one.bare, one.inflected, one.bare + "s"))
        return frozenset(fold(" ".join([*term.before, form])) for form in endings)
    forms = {term.spelled(is_plural, takes_e).text for is_plural in (False, True) for takes_e in (False, True)}
    heads = [*term.noun.plurals, *(plurals_by_rule(term.head) if term.noun.is_guess or term.is_name else ())]
    attributes = term.spelled(is_plural=False, takes_e=True).text.split()[: len(term.before)]
    forms |= {" ".join([*attributes, head, *term.after]) for head in heads}
    # Before a hyphen: "betalings- en leveringsvoorwaarden".
    return frozenset(map(fold, {*forms, term.text, opener_of(term)[0]}))


def opener_of(term: NounTerm) -> tuple[str, bool]:
    """The term as the first part of a compound, as "hardeschijf" is, and whether that form is confirmed."""
    if term.is_name or term.is_plural or not term.head.islower():
        return term.text, True
    opener, is_confirmed = nouns.opener_of(term.noun)
    attributes = term.spelled(is_plural=False, takes_e=True).text.split()[: len(term.before)]
    return "".join([*attributes, opener]), is_confirmed


def _in_compounds(term: NounTerm, text: str) -> Iterator[Span]:
    lemma = fold(term.head) if term.is_plural else term.noun.lemma
    heads = {form.replace(" ", "") for form in _forms(term)}
    openers = heads | (set() if term.before else {lemma + link for link in ("s", "e")})
    # A compound's parts may have hyphens of their own: "e-mailadres".
    last_parts = {form.rpartition("-")[2] for form in openers}
    folded = fold(text)
    for token, (start, end) in zip(*_tokens(text), strict=True):
        if not any(part[:3] in token for part in last_parts):
            continue
        if not term.before and lemma in nouns.bases_of_diminutive(token):
            yield Span(start, end)
        for form in openers:
            at = folded.find(form, max(start - form.rfind("-") - 1, 0), end)
            left, right = folded[start : max(at, start)], folded[at + len(form) : end]
            if at >= 0 and (left or right) and (right or form in heads) and _is_compound(left, right):
                yield Span(at, at + len(form))


def _is_compound(left: str, right: str) -> bool:
    """Whether these can stand before and after a part."""
    return (not left or nouns.COMPOUNDING.may_open(left)) and (not right or nouns.COMPOUNDING.may_close(right))


def _verb_places(term: VerbTerm, text: str) -> Iterator[Span]:
    tokens, spans = _tokens(_INNER_DOT.sub("/", text))
    verb, forms = term.verb, set(term.verb.forms().values())
    whole = {verbs.joined(verb, form) for form in forms}
    complement = token_key(term.complement)
    for form in whole:
        if "-" in form:
            yield from spellings(text, form)
    for index, token in enumerate(tokens):
        if token in forms and verb.particle:
            is_found = verb.particle in (tokens[at] for at in particle_places(tokens, index))
        else:
            is_found = token in whole and not has_other_particle(tokens, index, verb)
        if is_found and set(complement) <= set(_sentence_around(tokens, index)):
            yield Span(*spans[index])
        # As in "zoekfunctie".
        elif not complement and token.startswith(stem := verb.particle + verb.stem) and len(stem) in nouns.cuts(token):
            yield Span(0, len(stem)).shifted(spans[index][0])


def has_other_particle(tokens: Sequence[str], index: int, verb: Verb) -> bool:
    """Whether the word is part of another verb, as "stel" is in "stel het in"."""
    own = () if verb.particle else lexicon().particles.get(verb.infinitive, ())
    return bool(own) and any(
        tokens[at] in own and (at < index or _ends_clause(tokens, at)) for at in particle_places(tokens, index)
    )


def _ends_clause(tokens: Sequence[str], index: int) -> bool:
    following = tokens[index + 1] if index + 1 < len(tokens) else "."
    return following in _SENTENCE_ENDS or following in (",", "en", "of") or following in words("prepositions")


def _sentence_around(tokens: Sequence[str], index: int) -> Sequence[str]:
    start = next((at for at in range(index, -1, -1) if tokens[at] in _SENTENCE_ENDS), 0)
    return tokens[start : next((at for at in range(index, len(tokens)) if tokens[at] in _SENTENCE_ENDS), len(tokens))]


def particle_places(tokens: Sequence[str], index: int) -> Iterator[int]:
    """Where a particle of the verb at the index may stand: before its cluster, or later in its clause."""
    at = index - 1
    while at >= 0 and (tokens[at] == "te" or tokens[at] in words("auxiliaries")):
        at -= 1
    if 0 <= at < index - 1:
        yield at
    slots = {slot for _, slot in verbs.readings(tokens[index])}
    if (slots and slots.isdisjoint(FINITE)) or (index and tokens[index - 1] in ("te", "de", "een")):
        return
    for at in range(index + 1, len(tokens)):
        token, following = tokens[at], tokens[at + 1] if at + 1 < len(tokens) else "."
        if token in _SENTENCE_ENDS:
            return
        if tokens[at - 1] in ("en", "of", "maar") and at > index + 2 and _is_surely_finite(token):
            return
        is_particle = token in lexicon().all_particles or token in words("particles")
        is_preposition = token in words("prepositions") and following in words(*_BEFORE_NOUN) - {"dat", "die"}
        # The particle of a later infinitive: "probeer het op te slaan".
        if is_particle and not is_preposition and following != "te":
            yield at


def _is_surely_finite(word: str) -> bool:
    slots = {slot for verb, slot in verbs.readings(word) if verbs.is_listed(verb)}
    return bool(slots & {Slot.STEM, Slot.THIRD}) and not (nouns.listed(word) or adjectives.reading(word))


def with_whole_verbs(text: str, headwords: Container[str]) -> Words:
    """The "sla" of "sla het op" is looked up as "opsla"."""
    whole, spans = folded_tokens(text)
    tokens = _tokens(_INNER_DOT.sub("/", text))[0]
    for index, token in enumerate(tokens):
        for verb in {verb for verb, _ in verbs.readings(token) if not verb.particle}:
            own = lexicon().particles[verb.infinitive]
            if not any(particle + verb.infinitive in headwords for particle in own):
                continue
            for at in particle_places(tokens, index):
                is_sure = at < index or _ends_clause(tokens, at)
                is_likely = tokens[at] + verb.infinitive in headwords and tokens[at + 1 : at + 2] != [PLACEHOLDER]
                if tokens[at] in own and (is_sure or (is_likely and not _opens_phrase(tokens, at))):
                    whole[index] = tokens[at] + token
    return whole, spans


def _opens_phrase(tokens: Sequence[str], index: int) -> bool:
    """Whether the word may be a preposition before a bare noun."""
    following = tokens[index + 1]
    return tokens[index] in words("prepositions") and following.isalnum() and following not in words("function words")


@lru_cache(maxsize=50_000)
def dictionary_forms(word: str) -> dict[str, Inflection]:
    """The headwords of which a word of a source may be a form."""
    forms = {verb.lemma: Inflection.VERBAL for verb, _ in verbs.readings(word)}
    if adjective := adjectives.reading(word):
        forms[adjective.lemma] = Inflection.NONE if adjective.degree is Degree.POSITIVE else Inflection.DEGREE
        forms.setdefault(adjective.inflected, forms[adjective.lemma])
    found = nouns.readings(word)
    singulars = (
        [noun.lemma for noun, is_plural in found if is_plural] if found or forms else nouns.possible_singulars(word)
    )
    forms |= dict.fromkeys(singulars, Inflection.PLURAL)
    forms |= dict.fromkeys(nouns.bases_of_diminutive(word), Inflection.UNKNOWN)
    return forms | {word: Inflection.NONE}
