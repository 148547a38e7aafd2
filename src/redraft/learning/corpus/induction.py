"""A dictionary from parallel text alone: by discovery, or of the words that are each other's faithful companions."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import product

from redraft.core.entries import Entry
from redraft.core.errors import RedraftError
from redraft.core.words import fold, tokenize
from redraft.formats.bilingual.jsonl import Example
from redraft.formats.bilingual.units import Unit
from redraft.formats.language_choice import Wanted
from redraft.jobs.discovery import DiscoveryJob
from redraft.languages.language import Language
from redraft.learning.corpus.stems import Stemming, Stems
from redraft.terms.matching import Matcher

_SHORTEST_WORD = 3
_LEAST_COUNT = 3
_LEAST_DICE = 0.4
# Discovery takes ten times as long as counting. The terms of so many examples are plenty for training.
_FEWEST_FOR_DISCOVERY, _MOST_FOR_DISCOVERY = 1000, 4000


class _Side:
    """Which stems each sentence of one language has, and how they are spelled."""

    def __init__(self, language: Language, texts: Sequence[str]) -> None:
        self._language, stemming = language, Stemming(language)
        self._spellings: defaultdict[Stems, Counter[str]] = defaultdict(Counter)
        self.sentences: list[list[Stems]] = []
        for text in texts:
            stems: dict[Stems, None] = {}
            for index, (word, _) in enumerate(tokenize(text)):
                if len(word) >= _SHORTEST_WORD and word.isalpha() and not stemming.is_stop_word(word):
                    stems[stem := stemming.of(word)] = None
                    # The first word of a sentence may owe its capital to its place.
                    self._spellings[stem][word] += 2 if index else 1
            self.sentences.append(list(stems))
        counts = Counter(stem for sentence in self.sentences for stem in sentence)
        self.counts = {stem: count for stem, count in counts.items() if count >= _LEAST_COUNT}
        self.sentences = [[stem for stem in sentence if stem in self.counts] for sentence in self.sentences]

    def headword(self, stem: Stems) -> str:
        """The commonest spelling that is a dictionary form, or failing that, the commonest."""
        spellings = [word for word, _ in self._spellings[stem].most_common()]
        return next(
            (word for word in spellings if self._language.morphology.lemma(word.lower()) == word.lower()), spellings[0]
        )


def induce_dictionary(examples: Sequence[Example], matcher: Matcher) -> list[Entry]:
    """Pairs by the Dice coefficient of their stems, each word in at most one."""
    source = _Side(matcher.source_language, [example.source for example in examples])
    target = _Side(matcher.target_language, [example.reference for example in examples])
    together = Counter(
        pair for sides in zip(source.sentences, target.sentences, strict=True) for pair in product(*sides)
    )
    dice = {
        (left, right): score
        for (left, right), count in together.items()
        if count >= _LEAST_COUNT and (score := 2 * count / (source.counts[left] + target.counts[right])) >= _LEAST_DICE
    }
    pairs: dict[Stems, Stems] = {}
    taken: set[Stems] = set()
    for left, right in sorted(dice, key=dice.__getitem__, reverse=True):
        if left not in pairs and right not in taken:
            pairs[left] = right
            taken.add(right)
    entries = (Entry(source.headword(left), target.headword(right)) for left, right in pairs.items() if left != right)
    return [replace(entry, pos=matcher.target_language.part_of_speech(entry)) for entry in entries]


def discover_dictionary(examples: Sequence[Example], matcher: Matcher) -> list[Entry]:
    """The terms that `redraft glossary extract` finds, without names. In other languages, those by Dice."""
    source, target = matcher.source_language, matcher.target_language
    if len(examples) < _FEWEST_FOR_DISCOVERY or not (source.phrasing and target.phrasing):
        return induce_dictionary(examples, matcher)
    job = DiscoveryJob(Wanted(source.code, target.code))
    try:
        job.read_segments([Unit(example.source, example.reference) for example in examples[:_MOST_FOR_DISCOVERY]])
        [extraction] = job.extractions()
    except RedraftError:  # the text has no translations, or no term that recurs
        return []
    translated = (term for term in extraction.terms if fold(term.target) != fold(term.source))
    return [Entry(term.source, term.target, term.pos) for term in translated]
