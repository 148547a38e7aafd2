"""English behind the interface that matching and editing use.

Most runs have it as the source only, so what a target needs is imported when it is asked for.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache

import simplemma

from redraft.core.entries import Entry, PartOfSpeech
from redraft.core.ports import Analyser, Grammar
from redraft.core.spans import Span
from redraft.core.stand_ins import BLOCK_BREAK
from redraft.core.words import tokenize
from redraft.languages.compounding import Compounding
from redraft.languages.language import FormFinder, Inflection, Language, WordPart
from redraft.languages.phrasing import Phrasing

_DETERMINERS = frozenset("a an the my your our their its his every another any".split())
_OBJECT_STARTS = _DETERMINERS | frozenset("me us them him it these those".split())
_BEFORE_VERB = frozenset("i we they he she can cannot could must shall should would might will please".split())
_ADVERBS = frozenset("also always never now not just then still often".split())
_FUNCTION_WORDS = (
    _OBJECT_STARTS
    | _BEFORE_VERB
    | frozenset(
        "you this that which who what of in on at to for from by with without into onto about as than and or but if "
        "when while so up out off down over under through via per before after between within is are was were be been "
        "being am has have had do does did may there no s t ll re ve d".split()
    )
)
_SUFFIXES = frozenset("able ably hood ings less like ment ness ship some ward wise".split())
_CLAUSE_STARTS = frozenset(["", ".", "!", "?", ":", ";", BLOCK_BREAK])
# Plurals with a meaning of their own, and words that only look like plurals.
_NOT_PLURALS = frozenset("news goods means series species does has was his its this thus yes lens physics".split())


class English(Language):
    def form_finder(self, headwords: Iterable[str]) -> FormFinder:
        plurals = {headword for headword in headwords if headword.endswith("s") and headword not in _NOT_PLURALS}
        if not plurals:
            return _dictionary_forms

        @lru_cache(maxsize=50_000)
        def forms(word: str) -> dict[str, Inflection]:
            listed = plurals.intersection([word + "s", word + "es", word[:-1] + "ies"])
            own = (plural for plural in sorted(listed) if word in _dictionary_forms(plural))
            return dict.fromkeys(own, Inflection.SINGULAR) | _dictionary_forms(word)

        return forms

    def source_key(self, entry: Entry) -> tuple[str, ...]:
        key = super().source_key(entry)
        # Glossaries often mark a verb by its "to".
        is_marked = len(key) > 1 and key[0] == "to" and entry.pos in (None, PartOfSpeech.VERB)
        return key[1:] if is_marked and " " not in entry.target else key

    def is_use_of(self, entry: Entry, text: str, span: Span) -> bool:
        # "won" is not in "won't".
        return text[span.end : span.end + 2].lower() not in ("'t", "’t")

    @cached_property
    def compounding(self) -> Compounding:
        def is_word(text: str) -> bool:
            return len(text) > 3 and text not in _SUFFIXES and self.morphology.knows(text)

        return Compounding(is_word, is_word, {"": ("",)}, is_regular=False)

    def units(self, text: str, analyser: Analyser) -> list[WordPart]:
        return [
            WordPart(word.span, word.text.isalnum() and word.text.lower() not in _FUNCTION_WORDS)
            for word in tokenize(text)
        ]

    def is_plural(self, inflections: Iterable[Inflection]) -> bool:
        return Inflection.PLURAL in inflections

    def used_as(self, words: Sequence[str], first: int, last: int) -> PartOfSpeech | None:
        def word_at(index: int) -> str:
            return words[index] if 0 <= index < len(words) else ""

        before, after = word_at(first - 1), word_at(last + 1)
        if before in _DETERMINERS:
            return None if word_at(last).endswith(("ed", "ing")) else PartOfSpeech.NOUN
        lead = first - 2 if before in _ADVERBS else first - 1
        # A modal that opens a question or follows an article is not followed by its verb.
        opens_question = word_at(lead - 1) in _CLAUSE_STARTS and len(word_at(lead)) > 2 and word_at(lead) != "please"
        if word_at(lead) in _BEFORE_VERB and word_at(lead - 1) not in _DETERMINERS and not opens_question:
            return PartOfSpeech.VERB
        if first == last and (before in _CLAUSE_STARTS or before == "to") and after in _OBJECT_STARTS:
            return PartOfSpeech.VERB
        return None

    def find(self, entry: Entry, text: str) -> list[Span]:
        from redraft.languages.en.finding import places_of

        return super().find(entry, text) if self.is_name(entry) else places_of(entry, text)

    def singular_of(self, entry: Entry) -> str | None:
        from redraft.languages.en.terms import singular_of

        return singular_of(entry)

    @cached_property
    def phrasing(self) -> Phrasing:
        from redraft.languages.en.phrasing import EnglishPhrasing

        return EnglishPhrasing(self.code)

    def grammar(self, analyser: Analyser) -> Grammar:
        from redraft.languages.en.grammar import EnglishGrammar

        return EnglishGrammar(analyser)


@lru_cache(maxsize=50_000)
def _dictionary_forms(word: str) -> dict[str, Inflection]:
    forms: dict[str, Inflection] = {}
    if word.isalpha() and len(word) > 2 and word not in _NOT_PLURALS:
        lemma = simplemma.lemmatize(word, lang="en").lower()
        forms[lemma] = _inflection(word, lemma)
        # The lemmatiser gives one reading ("leaves"), and none for jargon ("webhooks").
        forms.update(_regular_forms(word))
    return forms | {word: Inflection.NONE}


def _inflection(word: str, lemma: str) -> Inflection:
    if word.endswith(("ed", "ing")):
        return Inflection.VERBAL
    if word.endswith(("er", "est")):
        return Inflection.DEGREE
    if word.endswith(("s", "men", "a", "i", "ae", "ice", "eet", "eeth", "eese", "dren", "eople")):
        return Inflection.PLURAL
    # What is left is a spelling variant ("colour") or the past of a strong verb ("found").
    return Inflection.NONE if word.replace("our", "or") == lemma.replace("our", "or") else Inflection.VERBAL


def _regular_forms(word: str) -> Iterator[tuple[str, Inflection]]:
    if word.endswith("s") and not word.endswith("ss"):
        yield word[:-1], Inflection.PLURAL
    if word.endswith(("ses", "xes", "zes", "ches", "shes", "oes")) and len(word) > 4:
        yield word[:-2], Inflection.PLURAL
    if word.endswith("ies"):
        yield word[:-3] + "y", Inflection.PLURAL
    for ending in ("ed", "ing"):
        stem = word.removesuffix(ending)
        if stem != word and len(stem) > 3:
            for base in (stem, stem + "e", stem[:-1] if stem[-1] == stem[-2] else stem):
                yield base, Inflection.VERBAL
