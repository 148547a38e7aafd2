"""A `Language` that matches by paradigms, so that "caso" is not "casa". It needs no model."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from redraft.core.entries import Entry, PartOfSpeech
from redraft.core.ports import Analyser
from redraft.core.spans import Span
from redraft.core.words import fold, folded_tokens, longest_first, token_key, tokenize
from redraft.languages.agreement.brackets import BRACKETED_ENDING
from redraft.languages.agreement.paradigms import Form, Paradigms
from redraft.languages.agreement.terms import InflectingTerm
from redraft.languages.language import FormFinder, Inflection, Language, WordPart

# The spellings of one word of a term, as tokens, by their first token.
_Spellings = dict[str, set[tuple[str, ...]]]
_SURE_PARTS_OF_SPEECH = {"NOUN": PartOfSpeech.NOUN, "VERB": PartOfSpeech.VERB}
_LONGEST_INTERRUPTION = 2


class InflectingLanguage(Language, ABC):
    paradigms: Paradigms
    function_words: frozenset[str] = frozenset()
    # What may stand between a verb and the rest of its term: "ne mettez pas à jour".
    interruptions: frozenset[str] = frozenset()

    def __init__(self, code: str) -> None:
        super().__init__(code)
        self._patterns = lru_cache(maxsize=20_000)(self._patterns_of)

    @abstractmethod
    def terms_of(self, entry: Entry) -> Sequence[InflectingTerm]:
        """Each way to read the target, as the language's grammar reads it."""

    def spellings(self, form: Form) -> Iterable[str]:
        """All that count as the same word."""
        return (other.text for other in self.paradigms.paradigm(form))

    def inflection(self, word: Form, headword: Form) -> Inflection | None:
        """How two forms of a source's word differ. None says that an entry for the one does not hold for the other."""
        if word.pos == "VERB":
            # A noun may look like a verb's form, but a verb is entered by its lemma.
            return Inflection.VERBAL if headword.text == headword.lemma else None
        if word.pos == "NOUN" and (word.features.get("Number"), headword.features.get("Number")) == ("Plur", "Sing"):
            return Inflection.PLURAL
        return Inflection.UNKNOWN

    def knows(self, word: str) -> bool:
        return word in self.function_words or any(not form.is_guess for form in self.paradigms.readings(word))

    def form_finder(self, headwords: Iterable[str]) -> FormFinder:
        by_lemma: dict[tuple[str, str], list[Form]] = {}
        for headword in headwords:
            for form in self.paradigms.readings(headword):
                by_lemma.setdefault((form.lemma, form.pos), []).append(form)

        @lru_cache(maxsize=50_000)
        def forms(word: str) -> dict[str, Inflection]:
            found: dict[str, Inflection] = {}
            for form in self.paradigms.readings(word):
                for headword in by_lemma.get((form.lemma, form.pos), ()):
                    if headword.text != word and (inflection := self.inflection(form, headword)):
                        found.setdefault(headword.text, inflection)
            return found | {word: Inflection.NONE}

        return forms

    def part_of_speech(self, entry: Entry) -> PartOfSpeech | None:
        if entry.pos:
            return entry.pos
        heads = [term.head for term in self.terms_of(entry)]
        if len({head.pos for head in heads}) != 1 or any(head.is_guess for head in heads):
            return None
        return _SURE_PARTS_OF_SPEECH.get(heads[0].pos)

    def units(self, text: str, analyser: Analyser) -> list[WordPart]:
        endings = {match.start() + 1 for match in BRACKETED_ENDING.finditer(text)}
        return [
            WordPart(span, word.isalnum() and fold(word) not in self.function_words and span.start not in endings)
            for word, span in tokenize(text)
        ]

    def find(self, entry: Entry, text: str) -> list[Span]:
        words, spans = _tokens(text)
        found = [
            Span(spans[first][0], spans[stop - 1][1])
            for pattern, skipped in self._patterns(entry)
            for first, word in enumerate(words)
            if word in pattern[0]
            for stop in _ends(pattern, words, first, skipped)
        ]
        if self.is_name(entry):
            # A name keeps its capitals, though it may take an ending.
            start = entry.target.split()[0][: max(len(entry.target) - 2, 1)]
            found = [span for span in found if span.of(text).isupper() or start in span.of(text)]
        return longest_first(found)

    def _patterns_of(self, entry: Entry) -> list[tuple[list[_Spellings], frozenset[str]]]:
        """The spellings of each word of the target, and the words that may interrupt them."""
        as_given = ([_by_first_token([text])] for text in (entry.target, entry.plural) if text)
        patterns = [(pattern, frozenset[str]()) for pattern in as_given]
        for term in self.terms_of(entry):
            forms = {term.head_index: term.head, **term.followers}
            pattern = [
                _by_first_token([word, *(self.spellings(forms[index]) if index in forms else ())])
                for index, word in enumerate(term.words)
            ]
            skipped = self.interruptions if term.head.pos == "VERB" else frozenset()
            if pattern := list(filter(None, pattern)):
                patterns.append((pattern, skipped))
        return patterns


# A draft is searched once for each of its terms.
@lru_cache(maxsize=16)
def _tokens(text: str) -> tuple[list[str], list[tuple[int, int]]]:
    return folded_tokens(_without_brackets(text))


def _without_brackets(text: str) -> str:
    return BRACKETED_ENDING.sub(lambda match: " " * len(match[0]), text)


def _by_first_token(spellings: Iterable[str]) -> _Spellings:
    by_first: _Spellings = {}
    for spelling in spellings:
        if key := token_key(_without_brackets(spelling)):
            by_first.setdefault(key[0], set()).add(key)
    return by_first


def _ends(pattern: Sequence[_Spellings], words: Sequence[str], at: int, skipped: frozenset[str]) -> Iterator[int]:
    """Where the pattern ends, if it begins at this word. The `skipped` words may follow its first."""
    if not pattern:
        yield at
        return
    for spelling in pattern[0].get(words[at], ()) if at < len(words) else ():
        stop = at + len(spelling)
        if tuple(words[at:stop]) == spelling:
            for gap in range(_LONGEST_INTERRUPTION + 1 if skipped and len(pattern) > 1 else 1):
                if skipped.issuperset(words[stop : stop + gap]):
                    yield from _ends(pattern[1:], words, stop + gap, frozenset())
