"""Examples with unusual terms (Wan et al. 2020, section 8.1), which teach a model to copy whatever term it is given."""

import random
from collections import defaultdict
from collections.abc import Iterable, Sequence

from redraft.core.entries import Entry
from redraft.core.spans import Change, apply_changes
from redraft.formats.bilingual.jsonl import Example
from redraft.formats.glossaries.fields import EntryFields
from redraft.learning.corpus.mining import StemMiner
from redraft.learning.corpus.stems import Stems
from redraft.learning.corpus.swaps import Swap
from redraft.terms.matching import Matcher

WordPairs = Iterable[tuple[str, str]]


class Augmenter:
    """Synonyms are the dictionary's other translations of the source term, and any that `synonyms` adds."""

    def __init__(
        self,
        dictionary: Sequence[Entry],
        matcher: Matcher,
        seed: int,
        synonyms: WordPairs = (),
        antonyms: WordPairs = (),
    ) -> None:
        self._miner, self._random = StemMiner(dictionary, matcher), random.Random(seed)
        self._stemming = self._miner.target
        self._related = {Swap.SYNONYM: self._index(synonyms), Swap.ANTONYM: self._index(antonyms)}
        targets = dict.fromkeys(entry.target for entry in dictionary)
        self._by_capital = {
            capital: [word for word in targets if word[0].isupper() == capital] for capital in (True, False)
        }

    def swapped(self, example: Example, swap: Swap) -> Example | None:
        """The example with another target for one of its terms, in the glossary and the reference. The draft stays."""
        glossary = list(example.glossary or ())
        places = self._stemming.single_phrases(example.reference) if glossary else {}
        for index in self._random.sample(range(len(glossary)), len(glossary)):
            term = glossary[index]
            span = places.get(self._stemming.of(term.target))
            others = [word for word in self._candidates(term, swap) if self._stemming.of(word) not in places]
            if span and others:
                glossary[index] = EntryFields(source=term.source, target=(word := self._random.choice(others)))
                reference = apply_changes(example.reference, [Change(span, word)])
                return example.model_copy(update={"glossary": glossary, "reference": reference, "links": []})
        return None

    def _candidates(self, term: EntryFields, swap: Swap) -> list[str]:
        """In German, a word with the same case is most likely of the same class."""
        capital = term.target[0].isupper()
        if swap is Swap.RANDOM:
            return self._random.sample(self._by_capital[capital], min(len(self._by_capital[capital]), 3))
        words = self._related[swap].get(self._stemming.of(term.target), [])
        if swap is Swap.SYNONYM:
            words = words + self._miner.translations(term.source)
        return [word for word in words if word[0].isupper() == capital]

    def _index(self, pairs: WordPairs) -> dict[Stems, list[str]]:
        index = defaultdict(list)
        for one, other in pairs:
            index[self._stemming.of(one)].append(other)
        return index
