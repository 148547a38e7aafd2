"""The experiments' real data, with terms. Each file is made once, from a fixed seed."""

from functools import cached_property
from itertools import chain, islice

from redraft.core.language_tags import DEFAULT_PAIR
from redraft.formats.bilingual.jsonl import Example, records, write_records
from redraft.formats.files import TextFile
from redraft.formats.language_choice import ANY_PAIR
from redraft.formats.writing import make_folder
from redraft.learning.corpus.augmentation import Augmenter
from redraft.learning.corpus.dictionaries import read_dictionary, read_word_pairs
from redraft.learning.corpus.mining import StemMiner
from redraft.learning.corpus.reading import open_corpus
from redraft.learning.corpus.sources import from_lines
from redraft.learning.corpus.splitting import HeldOut
from redraft.learning.corpus.swaps import Swap
from redraft.terms.matching import matcher_for

TASKS = ("pbmt", "nmt")
AS_GIVEN = "pbmt.given"
SEED, KEPT_TERMS, KEPT_IN_PRETRAINING = 1, 0.25, 0.75


class Tasks:
    """A set's name is a task and a part: `pbmt.train`, `nmt.augmented`, `nmt.antonym`, `open.train`, `news.wikt975`."""

    def __init__(self, data, folder, limit):
        self._data, self._folder, self._limit = data, folder, limit
        self.matcher = matcher_for(DEFAULT_PAIR)
        make_folder(folder)

    def path(self, name):
        if name == AS_GIVEN and not self._limit:
            return self._data / "ape/wmt-pbmt"
        if not (path := self._folder / f"{name}.jsonl").exists():
            write_records(path, islice(self._made(*name.split(".")), self._limit))
        return path

    def examples(self, name):
        return list(records(TextFile.read(self.path(name)), Example))

    def with_terms(self, examples):
        """Every third example with terms comes once more, with a random word for one of them."""
        marked = list(self._mined(examples, "train"))
        augmenter = Augmenter(self._dictionary, self.matcher, SEED)
        return chain(marked, filter(None, (augmenter.swapped(one, Swap.RANDOM) for one in marked[::3])))

    def _made(self, task, part):
        if task == "news":
            news = records(TextFile.read(self._data / "terms/news-wikt975.jsonl"), Example)
            return news if part == "wikt975" else self._mined(news, "test")
        if part == "given":
            return self.corpus(task).train
        if part in ("pretraining", "train"):
            keep = KEPT_TERMS if part == "train" else KEPT_IN_PRETRAINING
            return self._mined(self._held_out.dropped_from(self._training_part(task)), "train", keep)
        if (task, part) == ("open", "dev"):
            return self._mined(self._mlqe("dev"), "test")
        if part in ("dev", "test"):
            return self._mined(getattr(self.corpus(task), part), "test")
        augmenter = Augmenter(self._dictionary, self.matcher, SEED, antonyms=self._antonyms)
        if part.startswith("augmented"):
            train = self.examples(f"{task}.{part.partition('-')[2] or 'train'}")
            return (new for one in train for new in (one, *(augmenter.swapped(one, swap) for swap in Swap)) if new)
        return filter(None, (augmenter.swapped(one, Swap(part)) for one in self.examples(f"{task}.test")))

    def _mined(self, examples, terms, keep=KEPT_TERMS):
        return StemMiner(self._dictionary, self.matcher, terms, SEED).marked(examples, keep)

    def corpus(self, task):
        return open_corpus(self._data / f"ape/wmt-{task}", ANY_PAIR)

    def _training_part(self, task):
        if task == "open":
            eurlex = self._data / "markup"
            return chain(self._mlqe("train"), from_lines(eurlex / "eurlex.en", eurlex / "eurlex.de", None))
        return chain.from_iterable(self.corpus(one).train for one in TASKS if task in (one, "both"))

    def _mlqe(self, part):
        folder = self._data / "ape/mlqe-pe"
        return from_lines(folder / f"{part}.src", folder / f"{part}.pe", None, tokenised=DEFAULT_PAIR)

    @cached_property
    def _held_out(self):
        """The tasks share sources, and their models start from one that saw both."""
        return HeldOut(example for corpus in map(self.corpus, TASKS) for example in chain(corpus.dev, corpus.test))

    @cached_property
    def _dictionary(self):
        return read_dictionary(self._data / "lexicon/wiktionary-en-de.tsv")

    @cached_property
    def _antonyms(self):
        return read_word_pairs(self._data / "lexicon/wiktionary-de-antonyms.tsv")
