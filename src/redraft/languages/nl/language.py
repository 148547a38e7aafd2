"""Dutch behind the interface that matching and editing use."""

import re
from collections.abc import Container, Iterable, Sequence
from functools import cached_property, lru_cache
from itertools import pairwise

from redraft.core.entries import Entry, PartOfSpeech
from redraft.core.ports import Analyser, Grammar
from redraft.core.spans import Span
from redraft.core.words import fold, longest_first, tokenize
from redraft.languages.agreement.brackets import BRACKETED_ENDING
from redraft.languages.compounding import Compounding
from redraft.languages.language import FormFinder, Language, WordPart, Words
from redraft.languages.nl import adjectives, finding, nouns, verbs
from redraft.languages.nl.grammar import DutchGrammar
from redraft.languages.nl.phrasing import DutchPhrasing
from redraft.languages.nl.tables import words
from redraft.languages.nl.terms import PARTS_OF_SPEECH, NounTerm, is_guess, terms_of
from redraft.languages.phrasing import Phrasing

# Hyphens that join no two words: "e-mail", "back-up".
_PART = re.compile(r"(?:\b\w-)?\w+(?:-(?:up|in|out)s?\b)?(?:['’]s\b)?|\S")


class Dutch(Language):
    @cached_property
    def compounding(self) -> Compounding:
        return nouns.COMPOUNDING

    def knows(self, word: str) -> bool:
        if word in words("function words") or nouns.readings(word) or verbs.readings(word):
            return True
        return (adjective := adjectives.reading(word)) is not None and not adjective.is_guess

    def source_key(self, entry: Entry) -> tuple[str, ...]:
        key = super().source_key(entry)
        return key[1:] if len(key) == 2 and key[0] in ("zich", "de", "het") else key

    def source_words(self, text: str, headwords: Container[str]) -> Words:
        return finding.with_whole_verbs(text, headwords)

    def form_finder(self, headwords: Iterable[str]) -> FormFinder:
        return finding.dictionary_forms

    def used_as(self, words: Sequence[str], first: int, last: int) -> PartOfSpeech | None:
        is_after_article = first == last and first > 0 and words[first - 1] in ("de", "een")
        if is_after_article and nouns.readings(words[last]) and not adjectives.reading(words[last]):
            return PartOfSpeech.NOUN
        return None

    def part_of_speech(self, entry: Entry) -> PartOfSpeech | None:
        kinds = {None if is_guess(term) else PARTS_OF_SPEECH[type(term)] for term in terms_of(entry)}
        return entry.pos or (kinds.pop() if len(kinds) == 1 else None)

    def singular_of(self, entry: Entry) -> str | None:
        for term in terms_of(entry):
            is_plural = isinstance(term, NounTerm) and term.is_plural and term.head not in words("plural nouns")
            if is_plural and isinstance(term, NounTerm) and not (term.before or term.noun.is_guess):
                return " ".join([term.noun.lemma, *term.after])
        return None

    def find(self, entry: Entry, text: str) -> list[Span]:
        found = [*finding.spellings(text, entry.target)]
        found += (span for term in terms_of(entry) for span in finding.places_of(term, text))
        if self.is_name(entry):
            found = [span for span in found if span.of(text).isupper() or entry.target.split()[0] in span.of(text)]
        return longest_first(found)

    def units(self, text: str, analyser: Analyser) -> list[WordPart]:
        endings = {match.start() + 1 for match in BRACKETED_ENDING.finditer(text)}
        units = []
        for word, span in tokenize(text, _PART):
            if not word[0].isalnum() or fold(word) in words("function words") or span.start in endings:
                units += [WordPart(span, is_content=False)] * (word != "-")
            else:
                edges = pairwise([0, *_cuts(fold(word)), len(word)])
                units += [WordPart(Span(*pair).shifted(span.start), is_content=True) for pair in edges]
        return units

    @cached_property
    def phrasing(self) -> Phrasing:
        return DutchPhrasing(self.code)

    def grammar(self, analyser: Analyser) -> Grammar:
        return DutchGrammar(analyser)


@lru_cache(maxsize=50_000)
def _cuts(word: str) -> tuple[int, ...]:
    """Only a noun comes apart."""
    if not nouns.listed(word):
        adjective = adjectives.reading(word)
        if verbs.readings(word) or (adjective and not adjective.is_guess):
            return ()
    hyphen = word.rfind("-") + 1
    if hyphen == 2 and len(word) > 6 and word[2:].startswith("mail") and nouns.COMPOUNDING.may_close(word[6:]):
        return (6,)
    return () if hyphen else nouns.cuts(word)
