"""What redraft needs to know about a language, with defaults that rest on lemmas."""

import re
from collections.abc import Container, Iterable, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple, Self

from redraft.core.entries import Entry, PartOfSpeech
from redraft.core.ports import Analyser, Grammar
from redraft.core.spans import Span
from redraft.core.words import fold, folded_tokens, token_key, tokenize
from redraft.languages.compounding import Compounding
from redraft.languages.forms import FormFinder, Inflection
from redraft.languages.lemmas import Morphology
from redraft.languages.phrasing import Phrasing

__all__ = ["FormFinder", "Inflection", "Language", "WordPart", "Words"]

# Languages that write a compound as one word.
_COMPOUNDING = frozenset("af da et fi hu is lb nb nn no sv".split())
_LINKS = {"": ("", "a", "e"), "s": ("",), "e": ("",), "n": ("",), "en": ("",)}
# In these the capital of "ı" is "I".
_DOTLESS_I = frozenset(["az", "tr"])

# A text's tokens in lower case, and their offsets.
Words = tuple[list[str], list[tuple[int, int]]]


class WordPart(NamedTuple):
    """The smallest stretch of a draft that a term can replace: a word, or a part of a compound."""

    span: Span
    is_content: bool


# A draft is searched once for each of its terms.
_tokens = lru_cache(maxsize=16)(folded_tokens)


class Language:
    """Finds terms by their lemmas, and proposes no repairs. A language's own module knows better."""

    def __init__(self, code: str) -> None:
        self.code = code
        self.morphology = Morphology(code)

    def in_region(self, tag: str) -> Self:
        """The language as a tag such as `de-CH` has it, where that makes a difference to editing."""
        return self

    @cached_property
    def compounding(self) -> Compounding | None:
        """How compounds come apart, if the language writes them as one word."""
        if self.code not in _COMPOUNDING:
            return None

        def may_open(text: str) -> bool:
            stems = (text.removesuffix(link) + ending for link, endings in _LINKS.items() for ending in endings)
            return len(text) > 3 and any(map(may_close, stems))

        def may_close(text: str) -> bool:
            # A long stretch is most often a compound itself, which no dictionary lists.
            is_listed = self.morphology.knows(text) or not self.morphology.has_dictionary
            return len(text) > 7 or (len(text) > 3 and is_listed)

        return Compounding(may_open, may_close, _LINKS)

    def _with_own_capitals(self, text: str) -> str:
        return text.replace("I", "ı") if self.code in _DOTLESS_I else text

    def knows(self, word: str) -> bool:
        """Whether a dictionary has the lower-case word. Any that the language loads anyway will do."""
        return self.morphology.knows(word)

    # As the source language

    def source_key(self, entry: Entry) -> tuple[str, ...]:
        """The words of the entry's source that a text must have. A glossary may add others, such as an article."""
        return token_key(self._with_own_capitals(entry.source))

    def source_words(self, text: str, headwords: Container[str]) -> Words:
        """The words to look up. One that comes apart in a sentence, as a German verb does, is given whole."""
        return folded_tokens(self._with_own_capitals(text))

    def form_finder(self, headwords: Iterable[str]) -> FormFinder:
        """The headwords are the words of a glossary, which within a term may be inflected themselves."""
        morphology = self.morphology
        by_key: dict[str, list[str]] = {}
        for headword in headwords:
            for key in {*morphology.headword_lemmas(headword), morphology.stem(headword)}:
                by_key.setdefault(key, []).append(headword)

        @lru_cache(maxsize=50_000)
        def forms(word: str) -> dict[str, Inflection]:
            keys = morphology.lemmas(word) | morphology.stems(word)
            related = sorted({other for key in keys for other in by_key.get(key, ())})
            same = (other for other in related if morphology.is_form(word, other))
            return dict.fromkeys(same, Inflection.UNKNOWN) | {word: Inflection.NONE}

        return forms

    def is_use_of(self, entry: Entry, text: str, span: Span) -> bool:
        """Whether a stretch of a source that is spelled like a form of the entry is one."""
        return True

    def used_as(self, words: Sequence[str], first: int, last: int) -> PartOfSpeech | None:
        """The part of speech of the lower-case `words[first : last + 1]`, if their context leaves no doubt."""
        return None

    def is_plural(self, inflections: Iterable[Inflection]) -> bool | None:
        """Whether a word that has these inflections is a plural. None leaves that to the analyser."""
        return None

    # As the target language

    def part_of_speech(self, entry: Entry) -> PartOfSpeech | None:
        return entry.pos

    def is_name(self, entry: Entry) -> bool:
        """Whether the entry is a name, which keeps its spelling and does not inflect."""
        return entry.source == entry.target and not entry.target.islower()

    def are_synonyms(self, one: str, other: str) -> bool:
        """Whether the language has a thesaurus that lists the two words in one sense."""
        return False

    def singular_of(self, entry: Entry) -> str | None:
        """The singular of the entry's target, if that is the plural of a noun."""
        return None

    def find(self, entry: Entry, text: str) -> list[Span]:
        """Every place where the text has a form of the entry's target."""
        wanted = token_key(self._with_own_capitals(entry.target))
        words, spans = _tokens(self._with_own_capitals(text))
        found = [
            Span(spans[index][0], spans[index + len(wanted) - 1][1])
            for index in range(len(words) - len(wanted) + 1 if wanted else 0)
            if self._is_form(words[index], wanted[0])
            and all(map(self._is_form, words[index + 1 : index + len(wanted)], wanted[1:]))
        ]
        if not self.is_name(entry):
            return found
        # A name keeps its capitals, though it may take an ending.
        start = entry.target.split()[0][: max(len(entry.target) - 2, 1)]
        return [span for span in found if span.of(text).isupper() or start in span.of(text)]

    def _is_form(self, word: str, headword: str) -> bool:
        if self.morphology.is_form(word, headword):
            return True
        if not self.compounding or headword[:3] not in word:
            return False

        def forms(part: str) -> dict[str, Inflection]:
            return {headword: Inflection.UNKNOWN} if self.morphology.is_form(part, headword) else {}

        return bool(self.compounding.pieces(word, forms, {headword}))

    def hint(self, entry: Entry) -> str:
        """The target as a model is shown it."""
        return entry.target

    def recase(self, text: str) -> str:
        """The text with its words in capitals as they are normally written. Every character keeps its offset."""
        return re.sub(r"\w+", lambda match: fold(match[0]) if match[0].isupper() else match[0], text)

    def units(self, text: str, analyser: Analyser) -> list[WordPart]:
        """What alignment links, on either side. Only a language without spaces should need the analyser."""
        return [WordPart(word.span, word.text.isalnum()) for word in tokenize(text)]

    def grammar(self, analyser: Analyser) -> Grammar | None:
        """Without one, the word in a term's place is reported and stays."""
        return None

    @cached_property
    def phrasing(self) -> Phrasing | None:
        """Without one, terms cannot be discovered in the language."""
        return None
