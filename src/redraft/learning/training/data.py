"""The examples of a run: dev data set aside, overlaps dropped, and term examples added."""

import hashlib
import random
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice
from typing import Self

from redraft.core.entries import Entry
from redraft.formats.bilingual.jsonl import Example
from redraft.learning.corpus.augmentation import Augmenter
from redraft.learning.corpus.examples import ExampleMaker
from redraft.learning.corpus.induction import discover_dictionary, induce_dictionary
from redraft.learning.corpus.mining import StemMiner
from redraft.learning.corpus.reading import Corpus, cleaned
from redraft.learning.corpus.splitting import HeldOut, pick_dev, sample
from redraft.learning.corpus.swaps import Swap
from redraft.learning.statistical.lexicon import Lexicon
from redraft.learning.statistical.tokens import split
from redraft.learning.training.base import SCRATCH
from redraft.learning.training.recipe import Recipe
from redraft.terms.matching import matcher_for

REAL, SYNTHETIC, PRETRAINING = "real", "synthetic", "pretraining"

_SAMPLE_FOR_TERMS, _SAMPLE_FOR_VOCABULARY = 20_000, 200_000
# Enough to find the common terms, in a few seconds.
_SAMPLE_FOR_VERDICT = 3000


class TrainingData:
    """`corpora` are by their roles above. `counts` and `digest` are complete once all examples have been taken."""

    def __init__(self, corpora: Mapping[str, Corpus], dev: Corpus | None, recipe: Recipe) -> None:
        self._corpora, self._recipe = corpora, recipe
        self.matcher = matcher_for(recipe.languages)
        self.counts: Counter[str] = Counter()
        self.digest = hashlib.sha256()
        real = corpora[REAL]
        given = dev if dev is not None else real.dev
        self.dev = sample(self._for_dev(given), recipe.dev_size, recipe.seed)
        if not self.dev and recipe.dev_size and dev is None:
            self.dev = pick_dev(self._for_dev(real.train), recipe.dev_size, recipe.seed)
        self.drafted_dev = [example for example in self.dev if example.draft]
        self._held_out = HeldOut(self._cleaned(chain(self.dev, given, real.dev, real.test)))
        size = _SAMPLE_FOR_VOCABULARY if recipe.base == SCRATCH else _SAMPLE_FOR_TERMS
        self.samples = {
            role: sample(self._held_out.dropped_from(self._cleaned(corpus.train)), size, recipe.seed)
            for role, corpus in corpora.items()
        }

    def lexicon(self) -> Lexicon:
        return Lexicon.learnt((split(one.source), split(one.draft or one.reference)) for one in self.samples[REAL])

    def terms_to_judge(self, dictionary: Sequence[Entry]) -> Sequence[Entry]:
        """The user's dictionary, or else the words that the post-edits translate most consistently."""
        return dictionary or induce_dictionary(self.samples[REAL][:_SAMPLE_FOR_VERDICT], self.matcher)

    def anew(self) -> Self:
        """Ready for all examples to be taken once more."""
        self.counts, self.digest = Counter(), hashlib.sha256()
        return self

    def examples(self, role: str, dictionary: Sequence[Entry], by_grammar: bool) -> Iterator[Example]:
        """With `by_grammar` the model will not write terms itself, but rank their repairs."""
        recipe, shown = self._recipe, self.samples[role][:_SAMPLE_FOR_TERMS]
        self.digest.update(ascii([role, *((entry.source, entry.target) for entry in dictionary)]).encode())
        examples = self._usable(self._corpora[role].train)
        # Data that brings its own terms or links was prepared on purpose.
        adds_terms = recipe.uses_terms and recipe.term_share > 0 and not any(example.glossary for example in shown)
        adds_translations = by_grammar and recipe.translation_share > 0 and not any(example.links for example in shown)
        if adds_terms or adds_translations:
            # The papers' recipes mark terms as they are written, and keep to counting stems.
            make = discover_dictionary if recipe.terms == "marked-terms" else induce_dictionary
            dictionary = dictionary or make(shown, self.matcher)
        if adds_terms:
            examples = self._with_terms(examples, dictionary, 0 if by_grammar else recipe.random_term_share)
        yield from examples
        if adds_translations:
            pairs = (example.model_copy(update={"draft": None}) for example in shown)
            made = ExampleMaker(dictionary, self.matcher, recipe.seed).examples(pairs)
            for example in islice(made, round(recipe.translation_share * len(shown))):
                self.counts["added"] += 1
                yield example

    def _cleaned(self, examples: Iterable[Example]) -> Iterable[Example]:
        return cleaned(examples) if self._recipe.clean else examples

    def _for_dev(self, examples: Iterable[Example]) -> Iterator[Example]:
        return (example for example in self._cleaned(examples) if example.draft or self._recipe.translates)

    def _usable(self, examples: Iterable[Example]) -> Iterator[Example]:
        for given in examples:
            example = next(iter(self._cleaned([given])), None)
            if example is None or example in self._held_out:
                self.counts["held out" if example else "empty"] += 1
            else:
                self.counts["given"] += 1
                self.digest.update(ascii((given.source, given.draft, given.reference, _terms(given))).encode())
                yield example

    def _with_terms(self, examples: Iterable[Example], dictionary: Sequence[Entry], odd: float) -> Iterator[Example]:
        """The share `odd` of the examples that get terms comes once more, with a random word for one of them."""
        recipe, rng = self._recipe, random.Random(self._recipe.seed)
        augmenter = Augmenter(dictionary if odd else (), self.matcher, recipe.seed)
        miner = StemMiner(dictionary, self.matcher, seed=recipe.seed)
        for example in miner.marked(examples, recipe.term_share, as_written=recipe.terms != "marked-terms"):
            yield example
            if example.glossary and rng.random() < odd and (swapped := augmenter.swapped(example, Swap.RANDOM)):
                self.counts["added"] += 1
                yield swapped


def _terms(example: Example) -> list[tuple[str, str]]:
    return [(term.source, term.target) for term in example.glossary or ()]
