"""The slides' data and scores. A score's key is a system and a set, as in "m-cgru @ test"."""

from dataclasses import asdict
from itertools import islice

from benchmarks.papers.workshop import Workshop, redraft
from benchmarks.slides2018.models import DEV, MODELS, SYSTEMS, System
from benchmarks.wan2020.tasks import AS_GIVEN, Tasks
from redraft.core.language_tags import DEFAULT_PAIR
from redraft.formats.bilingual.jsonl import write_records
from redraft.formats.language_choice import ANY_PAIR
from redraft.formats.writing import write_atomically
from redraft.learning.corpus.reading import open_corpus
from redraft.learning.corpus.resemblance import Statistics, profiles_of
from redraft.learning.corpus.splitting import HeldOut, sample
from redraft.learning.evaluation.comparison import EditedRecord, compare
from redraft.learning.evaluation.faithfulness import by_penalty, plot
from redraft.learning.evaluation.significance import format_p
from redraft.models.folder import MEMBERS_FOLDER
from redraft.models.kinds import load_model
from redraft.models.scheduling import side_by_side
from redraft.terms.glossary import Glossary

FEW, MEMORY, SHORT_DEV_LINES, SEED = 1000, 4000, 300, 1
PENALTIES, PENALTY_LINES = [-1, -0.5, 0, 0.5, 1, 2, 4], 100


def compared(examples, before, after):
    records = [
        EditedRecord(source=one.source, draft=draft, output=output, reference=one.reference)
        for one, draft, output in zip(examples, before, after, strict=True)
    ]
    return compare(records, Glossary(), DEFAULT_PAIR)


def scored(comparison):
    ter, counts = comparison.scores["TER"], asdict(comparison)
    scores = {"TER": ter.output, "BLEU": comparison.scores["BLEU"].output, "TER change": ter.output - ter.draft}
    scores |= {name: counts[name] for name in ("faithfulness", "modified", "improved", "deteriorated")}
    p_value = format_p(ter.p_value).removeprefix("p ").removeprefix("= ")
    return {name: round(score, 2) for name, score in scores.items()} | {"p": p_value}


class Experiments:
    """The sets `plain.*` are wmt-pbmt without terms. Other names are those of Wan et al.'s experiments."""

    def __init__(self, arguments):
        self._folder, self._limit = arguments.work / "data", arguments.limit
        self._tasks = Tasks(arguments.data, self._folder, self._limit)
        self._corpus = open_corpus(self._tasks.path(AS_GIVEN), ANY_PAIR)
        self._workshop = Workshop(MODELS, self._path, arguments)
        self._test = list(islice(self._corpus.test, self._limit))
        self._drafts = [example.draft for example in self._test]

    def of_system(self, name):
        if name == "do-nothing":
            return {f"{name} @ test": scored(compared(self._test, self._drafts, self._drafts))}
        outputs = self._outputs(SYSTEMS[name])
        return {
            f"{name} @ test": scored(compared(self._test, self._drafts, outputs)),
            f"{name} @ dev": self._workshop.summary(SYSTEMS[name].model),
        }

    def synthetic(self):
        """The p-value with synthetic data is against the model without."""
        alone, helped = (self._outputs(System(f"slides/{name}")) for name in ("few", "few+synthetic"))
        scores = {"few @ test": scored(compared(self._test, self._drafts, alone))}
        scores["few+synthetic @ test"] = scored(compared(self._test, alone, helped))
        for name in ("plain.few", DEV, "synthetic.full", "synthetic.n10", "synthetic.n1"):
            statistics = Statistics.of(profiles_of(self._examples(name), name))._asdict()
            scores[f"{name} @ statistics"] = {key: round(value, 2) for key, value in statistics.items()}
        return scores

    def faithfulness(self, image):
        model = load_model(self._workshop.trained("pbmt/mst"))
        results = by_penalty(model, self._examples(DEV)[:PENALTY_LINES], PENALTIES)
        write_atomically(image, plot(results, "svg"))
        return {f"penalty {value:g} @ dev": scored(comparison) for value, comparison in results.items()}

    def _outputs(self, system):
        """An output that does not end counts as empty."""

        def make():
            folder = self._workshop.trained(system.model)
            model = load_model(folder / MEMBERS_FOLDER / "1" if system.first_member else folder)
            editor = model.post_editor(model.config.model_copy(update=system.settings))
            return list(side_by_side(lambda one: editor.post_edit(one.source, (), one.draft) or "", self._test))

        label = "test" + ".first" * system.first_member + ".overridden" * bool(system.settings)
        return self._workshop.kept(system.model, label, make)

    def _examples(self, name):
        return list(open_corpus(self._path(name), ANY_PAIR).train)

    def _path(self, name):
        kind, _, part = name.partition(".")
        if kind not in ("plain", "synthetic"):
            return self._tasks.path(name)
        if (path := self._folder / f"{name}.jsonl").exists():
            return path
        if kind == "plain":
            write_records(path, islice(self._plain(part), self._limit))
        elif part == "full":
            imitator = self._workshop.trained("slides/imitator")
            redraft("data", "one-way", self._path("plain.memory"), "--model", imitator, "-o", path)
        else:
            like = ["--like", self._path("plain.few"), "--neighbours", part.removeprefix("n")]
            redraft("data", "match", self._path("synthetic.full"), *like, "-o", path)
        return path

    def _plain(self, part):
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
