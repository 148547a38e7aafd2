"""German terms in dictionary form."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise

import simplemma

from redraft.core.entries import Gender, PartOfSpeech
from redraft.core.trees import Token
from redraft.core.words import capitalise, fold
from redraft.languages.agreement.terms import with_capitals_of
from redraft.languages.de import nouns, splitting
from redraft.languages.de.conjugation import PARTICLES, Form, is_infinitive, verb_of
from redraft.languages.de.declension import split_ending
from redraft.languages.de.paradigms import Noun
from redraft.languages.de.tagging import lemma_as
from redraft.languages.phrasing import ADJECTIVE, NOUN, OTHER, VERB, Headword, Phrasing, Tagged, Word, is_foreign

_STRONG_ENDINGS = {Gender.MASCULINE: "er", Gender.NEUTER: "es"}
_AUXILIARIES = frozenset("sein haben werden können müssen sollen dürfen wollen mögen lassen".split())
_CLAUSE_END = re.compile(r"\s*(?:[.,;:!?()]|$|\n|(?:und|oder|als|wie)\b)")
_LINKS = ("", "s", "es", "n", "en")


class GermanPhrasing(Phrasing):
    noun_shape = re.compile("A*N{0,2}(N)")

    def verb(self, tagged: Tagged, first: int, last: int) -> Headword | None:
        verbs = (index for index in range(first, last + 1) if tagged.words[index].kind in (VERB, ADJECTIVE))
        if (index := next(verbs, None)) is None or not (lemma := _infinitive(fold(tagged.words[index].text))):
            return None
        particle = tagged.particle_of(index)
        if particle and particle.lower in PARTICLES and _CLAUSE_END.match(tagged.text, particle.span.end):
            lemma = particle.lower + lemma
        return None if lemma in _AUXILIARIES else Headword(lemma, (lemma,), PartOfSpeech.VERB)

    def part_of_compound(self, part: str) -> Headword | None:
        """A first part may have gained a link, as in "Arbeits|baum", or be no noun, as in "Prüf|summe"."""
        stems = (stem for link in _LINKS if nouns.listed(fold(stem := part.removesuffix(link))))
        noun = part if is_foreign(part) else next(stems, None)
        if not noun and is_infinitive(fold(part) + "en"):
            noun = part + "e" if nouns.listed(fold(part) + "e") else None
        elif not noun and simplemma.is_known(fold(part), "en"):
            noun = part
        return super().part_of_compound(noun) if noun else None

    def _kinds(self, word: str) -> str:
        return ""

    def _word(self, token: Token) -> Word:
        """Inside a sentence the capital tells a noun."""
        word = super()._word(token)
        is_capitalised = word.text.rpartition("-")[2][:1].isupper()
        if word.kind == NOUN and not is_capitalised and word.text.isalpha():
            return word._replace(kind=VERB if _infinitive(word.text) else OTHER)
        is_imperative = word.kind == NOUN and word.text.endswith("e") and word.text.isalpha()
        if is_imperative and not nouns.listed(token.lower) and _infinitive(token.lower):
            return word._replace(kind=VERB)
        return word

    def _noun(self, words: Sequence[Word], head: int, plural: bool) -> Headword | None:
        written = words[head].text
        noun = _reading(fold(written), words[head].is_plural)
        # Two German nouns in a row are two phrases. Only a borrowed term is written so.
        if any(word.kind == NOUN and not _is_borrowed(word.text) for word in words[:head]):
            return None
        lemma, gender = (noun.lemma, noun.gender) if noun else (fold(written), None)
        if plural and gender and lemma == fold(written):  # "Fehler" only may be a plural
            return None
        ending = "e" if plural or not gender else _STRONG_ENDINGS.get(gender, "e")
        form = noun.plurals[0] if noun and plural and noun.plurals else lemma
        if noun and noun.adjectival:
            form, gender = fold(written) if lemma == fold(written) else lemma + "e", None
        texts, parts = [], []
        for word in words[:head]:
            stem, own = split_ending(word.text) if word.kind == ADJECTIVE else (word.text, "")
            if own and not gender and not (noun and noun.plurals):
                ending = own
            if word.kind == ADJECTIVE and not own and not _is_borrowed(stem):
                return None
            texts.append(fold(stem) + ending if own else stem)
            parts.append(fold(stem))
        pieces = zip(written.split("-"), form.split("-"), strict=False)
        texts.append(capitalise("-".join(with_capitals_of(old, new) for old, new in pieces)))
        return Headword(" ".join(texts), (*parts, *_parts(lemma)), gender=gender)


def _reading(word: str, is_plural: bool) -> Noun | None:
    """The parser's number tells "Typen", of "Typ", from a noun that is spelled so."""

    def fit(noun: Noun) -> tuple[bool, bool]:
        has_number = not {word, word[:-1]}.isdisjoint(noun.plurals) if is_plural else noun.lemma == word
        return has_number, bool(noun.gender)

    if not nouns.listed(word) and is_infinitive(word):
        return Noun(word, Gender.NEUTER)
    readings = nouns.analyse(word)
    if readings and not readings[0].gender:
        return readings[0]
    return max(readings, key=fit, default=None)


def _parts(lemma: str) -> list[str]:
    pieces = filter(None, lemma.split("-"))
    return [piece[start:end] for piece in pieces for start, end in pairwise([0, *splitting.cuts(piece), len(piece)])]


def _is_borrowed(word: str) -> bool:
    return word[0].isupper() and (is_foreign(word) or simplemma.is_known(fold(word), "en"))


@lru_cache(maxsize=20_000)
def _infinitive(word: str) -> str | None:
    """The first guess that has the word among its forms."""
    if not word.isalpha():
        return None
    for form in dict.fromkeys([word, split_ending(word)[0]]):
        for guess in _guesses(form):
            if len(guess) > 3 and is_infinitive(guess) and any(verb_of(guess).joined(one) == form for one in Form):
                return guess
    lemma = simplemma.lemmatize(word, "de").lower()
    return lemma if lemma.endswith(("en", "ln", "rn")) and lemma != word else None


def _guesses(form: str) -> Iterator[str]:
    yield from (simplemma.lemmatize(form, "de").lower(), form.replace("zu", "", 1), form + "n", form + "en")
    # The tagger is slow, and so is asked only about what looks like a participle or a third person.
    if form.endswith("t") or ("ge" in form[:-3] and form.endswith("en")):
        yield lemma_as(form, "VV(PP)")
