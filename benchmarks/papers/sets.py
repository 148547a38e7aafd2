"""The experiments' data that models make, and the data of those models. Each file is made once, from a fixed seed."""

from functools import cached_property
from itertools import chain, islice

from benchmarks.papers.tasks import SEED, Tasks
from benchmarks.papers.workshop import Workshop, alone_at, redraft
from redraft.formats.bilingual.jsonl import Example, records, write_records
from redraft.formats.files import TextFile
from redraft.formats.writing import write_atomically
from redraft.learning.corpus.splitting import HeldOut, sample
from redraft.models.seq2seq.moses import Moses

FEW, MEMORY, SHORT_DEV_LINES = 1000, 4000, 300
SELECTED_LINES = 8000
SENTENCE_WORDS = range(5, 41)


def to_its_draft(example):
    return Example(source=example.source, reference=example.draft)


class Sets:
    """A set's name is a kind and a part. Other kinds than these are those of `Tasks`.

    plain        wmt-pbmt without terms
    one-way      triplets from the sources of some of its rows
    back         German to English, for the model of the way back
    round-trip   triplets from German text alone
    distilled    wmt-pbmt with a teacher's outputs for its post-edits
    """

    def __init__(self, plan, arguments):
        self._folder, self._limit, self._parallel = arguments.work / "data", arguments.limit, arguments.parallel
        self.tasks = Tasks(arguments.data, self._folder, self._limit)
        self._corpus = self.tasks.corpus("pbmt")
        self.workshop = Workshop(plan, self.path, arguments)

    def examples(self, name):
        return list(records(TextFile.read(self.path(name)), Example))

    def path(self, name):
        if name.partition(".")[0] not in ("plain", "one-way", "back", "round-trip", "distilled"):
            return self.tasks.path(name)
        with alone_at(path := self._folder / f"{name}.jsonl"):
            if not path.exists():
                self._make(name, path)
        return path

    def _make(self, name, path):
        def by_model(command, given, model, *more):
            redraft("data", command, given, "--model", self.workshop.trained(model), *more, "-o", path)

        def write(examples):
            write_records(path, islice(examples, self._limit))

        match name.split("."):
            case ["plain", part]:
                write(self._plain(part))
            case ["back", "train"]:
                pairs = chain(self.examples("plain.few"), self._open_text[::2])
                write(Example(source=one.reference, reference=one.source) for one in pairs)
            case ["one-way", "full"]:
                by_model("one-way", self.path("plain.memory"), "slides/imitator")
            case ["round-trip", "full"]:
                back = self.workshop.trained("slides/back")
                by_model("round-trip", self._selected_german(), "slides/imitator", "--back-model", back)
            case ["distilled", "plain"]:
                by_model("distil", self.path("plain.train"), "slides/teacher")
            case ["distilled", "real"]:
                by_model("distil", self.path("pbmt.train"), "pbmt/default")
            case ["distilled", "terms"]:
                write(self.tasks.with_terms(self.examples("distilled.real")))
            case [kind, nearest]:
                like = ["--like", self.path("plain.few"), "--neighbours", nearest.removeprefix("n")]
                redraft("data", "match", self.path(f"{kind}.full"), *like, "-o", path)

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
        return map(to_its_draft, chosen[:FEW]) if part == "few-drafts" else chosen[:FEW]

    def _selected_german(self):
        """From text that the way back has not learnt: the other open lines, and the other task's post-edits."""
        pool, selected = self._folder / "german.all.txt", self._folder / "german.selected.txt"
        if not selected.exists():
            few = self.examples("plain.few")
            # The task's training set lacks the sources of all dev and test sets already.
            other_task = HeldOut(few).dropped_from(self.tasks.examples("nmt.train"))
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
        pairs = chain(self.tasks.examples("open.train"), islice(further, self._limit))
        sentences = [pair for pair in pairs if len(pair.source.split()) in SENTENCE_WORDS]
        english = Moses.learnt("en", (pair.source for pair in sentences))
        german = Moses.learnt("de", (pair.reference for pair in sentences))
        return [
            Example(source=english.prepared(one.source), reference=german.prepared(one.reference)) for one in sentences
        ]
