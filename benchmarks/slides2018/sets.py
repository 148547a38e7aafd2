"""The slides' data. Each file is made once, from a fixed seed."""

from functools import cached_property
from itertools import chain, islice

from benchmarks.papers.workshop import Workshop, redraft
from benchmarks.slides2018.models import MODELS
from benchmarks.wan2020.tasks import AS_GIVEN, Tasks
from redraft.formats.bilingual.jsonl import Example, records, write_records
from redraft.formats.files import TextFile
from redraft.formats.language_choice import ANY_PAIR
from redraft.formats.writing import write_atomically
from redraft.learning.corpus.reading import open_corpus
from redraft.learning.corpus.splitting import HeldOut, sample
from redraft.models.seq2seq.moses import Moses

FEW, MEMORY, SHORT_DEV_LINES, SEED = 1000, 4000, 300, 1
SELECTED_LINES = 8000
SENTENCE_WORDS = range(5, 41)


class Sets:
    """A set's name is a kind and a part. Other kinds than these are those of Wan et al.'s experiments.

    plain        wmt-pbmt without terms
    one-way      triplets from the sources of some of its rows
    back         German to English, for the model of the way back
    round-trip   triplets from German text alone
    """

    def __init__(self, arguments):
        self._folder, self._limit, self._parallel = arguments.work / "data", arguments.limit, arguments.parallel
        self._tasks = Tasks(arguments.data, self._folder, self._limit)
        self._corpus = open_corpus(self._tasks.path(AS_GIVEN), ANY_PAIR)
        self.workshop = Workshop(MODELS, self.path, arguments)

    def examples(self, name):
        return list(records(TextFile.read(self.path(name)), Example))

    def path(self, name):
        kind, _, part = name.partition(".")
        if kind not in ("plain", "one-way", "back", "round-trip"):
            return self._tasks.path(name)
        if (path := self._folder / f"{name}.jsonl").exists():
            return path
        if kind in ("plain", "back"):
            write_records(path, islice(self._plain(part) if kind == "plain" else self._back(), self._limit))
        elif part != "full":
            like = ["--like", self.path("plain.few"), "--neighbours", part.removeprefix("n")]
            redraft("data", "match", self.path(f"{kind}.full"), *like, "-o", path)
        elif kind == "one-way":
            redraft("data", "one-way", self.path("plain.memory"), *self._forward(), "-o", path)
        else:
            back = ["--back-model", self.workshop.trained("slides/back")]
            redraft("data", "round-trip", self._selected_german(), *back, *self._forward(), "-o", path)
        return path

    def _forward(self):
        return ["--model", self.workshop.trained("slides/imitator")]

    def _plain(self, part):
        if part == "test":
            return self._corpus.test
        if part.endswith("dev"):
            return islice(self._corpus.dev, SHORT_DEV_LINES if part == "short-dev" else None)
        train = HeldOut([*self._corpus.dev, *self._corpus.test]).dropped_from(self._corpus.train)
        if part == "train":
            return train
        chosen = sample(train, FEW + MEMORY, SEED)
        if part == "memory":
            return (example.model_copy(update={"draft": None}) for example in chosen[FEW:])
        if part == "few-drafts":
            return (example.model_copy(update={"draft": None, "reference": example.draft}) for example in chosen[:FEW])
        return chosen[:FEW]

    def _back(self):
        """Every other line of the open text, and the few real post-edits."""
        pairs = chain(self.examples("plain.few"), self._open_text[::2])
        return (Example(source=example.reference, reference=example.source) for example in pairs)

    def _selected_german(self):
        """From text that the way back has not learnt: the other open lines, and the other task's post-edits."""
        pool, selected = self._folder / "german.all.txt", self._folder / "german.selected.txt"
        if not selected.exists():
            few = self.examples("plain.few")
            # The task's training set lacks the sources of all dev and test sets already.
            other_task = HeldOut(few).dropped_from(self._tasks.examples("nmt.train"))
            lines = dict.fromkeys(example.reference for example in chain(other_task, self._open_text[1::2]))
            for example in chain(self._corpus.dev, self._corpus.test):
                lines.pop(example.reference, None)
            write_atomically(pool, "".join(f"{line}\n" for line in lines).encode())
            keep = self._limit or SELECTED_LINES
            redraft("data", "select", pool, "--like", self.path("plain.few"), "--keep", keep, "-o", selected)
        return selected

    @cached_property
    def _open_text(self):
        """Sentences, tokenised and truecased as the task's are."""
        further = records(TextFile.read(self._parallel), Example) if self._parallel else ()
        pairs = chain(self._tasks.examples("open.train"), islice(further, self._limit))
        sentences = [pair for pair in pairs if len(pair.source.split()) in SENTENCE_WORDS]
        english = Moses.learnt("en", (pair.source for pair in sentences))
        german = Moses.learnt("de", (pair.reference for pair in sentences))
        return [
            Example(source=english.prepared(one.source), reference=german.prepared(one.reference)) for one in sentences
        ]
