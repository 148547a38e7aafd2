"""German behind the interface that matching and editing use."""

import re
from collections.abc import Container, Sequence
from copy import copy
from functools import cached_property
from itertools import pairwise
from typing import Self

from redraft.core.entries import Entry, PartOfSpeech
from redraft.core.ports import Analyser, Grammar
from redraft.core.spans import Span
from redraft.core.words import capitalise, fold, has_inner_capital
from redraft.languages.compounding import Compounding
from redraft.languages.de import compounds, nouns, sources, splitting, thesaurus
from redraft.languages.de.conjugation import is_infinitive
from redraft.languages.de.declension import DETERMINERS
from redraft.languages.de.entries import ARTICLES, term_of
from redraft.languages.de.grammar import GermanGrammar
from redraft.languages.de.noun_terms import NounTerm
from redraft.languages.de.other_terms import AdjectiveTerm, FixedTerm
from redraft.languages.de.phrasing import GermanPhrasing
from redraft.languages.de.sentence import FUNCTION_WORDS, Sentence, sentence_of
from redraft.languages.de.tagging import has_seen, word_tag
from redraft.languages.de.verb_terms import VerbTerm
from redraft.languages.language import Language, WordPart, Words
from redraft.languages.phrasing import Phrasing

_SWISS_SPELLING = frozenset(["CH", "LI"])
_PARTS_OF_SPEECH = {NounTerm: PartOfSpeech.NOUN, VerbTerm: PartOfSpeech.VERB, AdjectiveTerm: PartOfSpeech.ADJECTIVE}


class German(Language):
    def __init__(self, code: str) -> None:
        super().__init__(code)
        self.morphology = sources.GermanMorphology(code)
        self._is_swiss = False

    def in_region(self, tag: str) -> Self:
        if _SWISS_SPELLING.isdisjoint(tag.upper().split("-")):
            return self
        regional = copy(self)
        regional._is_swiss = True
        return regional

    @cached_property
    def compounding(self) -> Compounding:
        return sources.COMPOUNDING

    def source_key(self, entry: Entry) -> tuple[str, ...]:
        key = super().source_key(entry)
        return key[1:] if len(key) == 2 and key[0] in ("sich", *ARTICLES.values()) else key

    def source_words(self, text: str, headwords: Container[str]) -> Words:
        return sources.with_whole_verbs(text, headwords, self.morphology)

    def is_use_of(self, entry: Entry, text: str, span: Span) -> bool:
        return sources.has_fitting_capital(entry, text, span)

    def singular_of(self, entry: Entry) -> str | None:
        word = fold(entry.target)
        lemmas = [noun.lemma for noun in nouns.analyse(word) if noun.gender and word in noun.plurals]
        return capitalise(lemmas[0]) if lemmas and entry.target.istitle() and word.isalpha() else None

    def part_of_speech(self, entry: Entry) -> PartOfSpeech | None:
        return entry.pos or _PARTS_OF_SPEECH.get(type(term_of(entry)))

    def knows(self, word: str) -> bool:
        return word in FUNCTION_WORDS or compounds.is_head(word) or has_seen(word)

    def is_name(self, entry: Entry) -> bool:
        term = term_of(entry)
        return isinstance(term, FixedTerm) and term.is_name and not entry.target.islower()

    def are_synonyms(self, one: str, other: str) -> bool:
        return thesaurus.are_synonyms(one, other)

    def find(self, entry: Entry, text: str) -> list[Span]:
        return term_of(entry).find(sentence_of(text))

    def hint(self, entry: Entry) -> str:
        """A noun comes with its article, if its gender is certain."""
        term = term_of(entry)
        genders = {noun.gender for noun in term.readings} if isinstance(term, NounTerm) else set()
        if len(genders) == 1 and (gender := genders.pop()) and not entry.target.startswith(ARTICLES[gender] + " "):
            return f"{ARTICLES[gender]} {entry.target}"
        return entry.target

    def recase(self, text: str) -> str:
        def normal(match: re.Match[str]) -> str:
            word = fold(match[0])
            if not match[0].isupper():
                return match[0]
            return capitalise(word) if not match.start() or _is_noun(word, text, match.start()) else word

        return re.sub(r"\w+", normal, text)

    def units(self, text: str, analyser: Analyser) -> list[WordPart]:
        units = []
        sentence = sentence_of(text)
        for index, word in enumerate(sentence.words):
            is_function = sentence.lower(index) in FUNCTION_WORDS and not (word.text.isupper() and len(word.text) > 1)
            parts = list(re.finditer(r"\w+", word.text))
            if is_function or not parts:
                units.append(WordPart(word.span, is_content=False))
                continue
            for part in parts:
                cuts = _cuts(part[0], sentence, index)
                offset = word.span.start + part.start()
                units += [WordPart(Span(*pair).shifted(offset), True) for pair in pairwise([0, *cuts, len(part[0])])]
        return units

    @cached_property
    def phrasing(self) -> Phrasing:
        return GermanPhrasing(self.code)

    def grammar(self, analyser: Analyser) -> Grammar:
        return GermanGrammar(self._is_swiss)


def _is_noun(word: str, text: str, start: int) -> bool:
    """For a word that the text has in capitals."""
    if word in FUNCTION_WORDS:
        return False
    if text[start - 1] == "-" and nouns.analyse(word):
        return True
    before, after = fold(text[max(start - 12, 0) : start]).split()[-1:], text[start + len(word) :][:1]
    ends_phrase = not DETERMINERS.keys().isdisjoint(before) and after in ".!?:" and not is_infinitive(word)
    is_compound = len(word) > 9 and compounds.is_head(word) and not is_infinitive(word)
    return ends_phrase or is_compound or word_tag(word, case_sensitive=False).startswith("N")


def _cuts(part: str, sentence: Sentence, index: int) -> Sequence[int]:
    """Where a part of a word, between its hyphens, comes apart."""
    if has_inner_capital(part):
        return [match.start() for match in re.finditer(r"(?<=\w)[A-ZÄÖÜ][a-zäöü]{2}", part)]
    # Tagging is slow, and a quick look at the capital does as well here.
    is_other_opening = sentence.opens(index) and has_seen(fold(part)) and not compounds.is_head(fold(part))
    if sentence.word(index).rpartition("-")[2][:1].isupper() and not is_other_opening:
        return splitting.cuts(fold(part))
    return splitting.adjective_cuts(fold(part)) if len(part) > 9 and not is_infinitive(fold(part)) else ()
