"""German as a source language: its lemmas, its compounds, and the verbs that a sentence takes apart."""

import re
from collections.abc import Container, Iterator

from redraft.core.entries import Entry, PartOfSpeech
from redraft.core.spans import Span
from redraft.core.words import capitalise, fold, folded_tokens, rest_of_word
from redraft.languages.compounding import Compounding
from redraft.languages.de import compounds, nouns, persons, splitting
from redraft.languages.de.conjugation import PARTICLES
from redraft.languages.de.particles import particle_of
from redraft.languages.de.sentence import sentence_of
from redraft.languages.de.spelling import with_sharp_s
from redraft.languages.de.tagging import word_tag
from redraft.languages.language import Words
from redraft.languages.lemmas import Morphology

# A first part may lose its ending: "Schul|buch", "Such|feld".
_LINKS = {"": ("", "e"), "s": ("", "e"), "es": ("",), "n": ("",), "en": ("",), "e": ("",), "er": ("",)}
_DECLINED_PARTICIPLE = re.compile(r"(\w{4,}?(?:t|en|e[lr]n))d?e[mnrs]?")
_BEFORE_ACTION = frozenset("das des dem am beim im vom zum".split())
COMPOUNDING = Compounding(compounds.may_open, compounds.may_follow, _LINKS, parts_at=splitting.parts_at)


class GermanMorphology(Morphology):
    """In lower case a noun may look like a verb: "Speicher", "speicher!"."""

    def _lemmas(self, word: str) -> frozenset[str]:
        as_noun = [noun.lemma for noun in nouns.listed(word)]
        sharp = [one for lemma in as_noun for one in with_sharp_s(lemma) if nouns.is_swiss(lemma)]
        lemmas = [word, self.lemma(word), self.lemma(capitalise(word)).lower()]
        return frozenset([*lemmas, *as_noun, *sharp, *persons.masculines(word), *self._verbs_of_participle(word)])

    def _verbs_of_participle(self, word: str) -> Iterator[str]:
        if (match := _DECLINED_PARTICIPLE.fullmatch(word)) and not nouns.listed(word):
            yield self.lemma(match[1])

    def headword_lemmas(self, headword: str) -> frozenset[str]:
        if any(noun.lemma == headword for noun in nouns.listed(headword)):
            return frozenset([headword])
        return super().headword_lemmas(headword)


def with_whole_verbs(text: str, headwords: Container[str], morphology: Morphology) -> Words:
    """The "Schalten" of "Schalten Sie es ab" is looked up as "abschalten"."""
    words, spans = folded_tokens(text)
    particles = PARTICLES.intersection(words)
    for index, word in enumerate(words if particles else ()):
        infinitive = word if word.endswith("n") and word in headwords else morphology.lemma(word)
        # Tagging is slow, so it is kept for the verbs that the glossary has.
        if infinitive.endswith("n") and any(particle + infinitive in headwords for particle in ("", *particles)):
            sentence = sentence_of(text)
            if particle := particle_of(sentence, sentence.index_at(spans[index][0])):
                words[index] = sentence.lower(particle) + infinitive
    return words, spans


def has_fitting_capital(entry: Entry, text: str, span: Span) -> bool:
    """The capital tells a noun from a verb or an adjective: "die Fragen", "wir fragen"."""
    written, source = span.of(text), entry.source
    if not (source.isalpha() and written.isalpha()) or written.isupper():
        return True
    if any(rest_of_word(text, span)):
        return True
    is_listed_noun = any(noun.lemma == fold(source) for noun in nouns.listed(fold(source)))
    if written.islower():
        # Some glossaries capitalise every entry.
        is_noun = entry.pos is PartOfSpeech.NOUN or (source.istitle() and is_listed_noun and entry.pos is None)
        return not is_noun or text[span.start - 1 : span.start] == "-" or _is_verb_too(entry)
    sentence = sentence_of(text)
    index = sentence.index_at(span.start)
    if not source.islower() or is_listed_noun or sentence.opens(index) or sentence.lower(index - 1) in _BEFORE_ACTION:
        return True
    return all(noun.lemma == fold(source) for noun in nouns.listed(fold(written)))


def _is_verb_too(entry: Entry) -> bool:
    looks_verbal = entry.source.endswith("n") and word_tag(fold(entry.source)).startswith("VV")
    return entry.pos is None and entry.target.istitle() and looks_verbal
