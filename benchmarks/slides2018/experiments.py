"""The slides' scores. A score's key is a system and a set, as in "m-cgru @ test"."""

from dataclasses import asdict

from benchmarks.papers.sets import Sets
from benchmarks.slides2018.models import DEV, GAINS, MODELS, SYSTEMS, System
from redraft.core.language_tags import DEFAULT_PAIR
from redraft.formats.writing import write_atomically
from redraft.learning.corpus.resemblance import Statistics, profiles_of
from redraft.learning.evaluation.comparison import EditedRecord, compare
from redraft.learning.evaluation.faithfulness import by_penalty, plot
from redraft.learning.evaluation.significance import format_p
from redraft.models.folder import MEMBERS_FOLDER
from redraft.models.kinds import load_model
from redraft.models.scheduling import side_by_side
from redraft.terms.glossary import Glossary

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
    def __init__(self, arguments):
        sets = Sets(MODELS, arguments)
        self._examples, self._workshop = sets.examples, sets.workshop
        self._test = sets.examples("plain.test")
        self._drafts = [example.draft for example in self._test]

    def of_system(self, name):
        if name == "do-nothing":
            return {f"{name} @ test": scored(compared(self._test, self._drafts, self._drafts))}
        outputs = self._outputs(SYSTEMS[name])
        return {
            f"{name} @ test": scored(compared(self._test, self._drafts, outputs)),
            f"{name} @ dev": self._workshop.summary(SYSTEMS[name].model),
        }

    def of_gain(self, name):
        """What synthetic data adds. The change and its p-value are against the same model without it."""
        gain = GAINS[name]
        alone, helped = (self._outputs(System(model)) for model in (gain.without, gain.model))
        scores = {
            f"{name}, without @ test": scored(compared(self._test, self._drafts, alone)),
            f"{name} @ test": scored(compared(self._test, alone, helped)),
            f"{name} @ dev": self._workshop.summary(gain.model),
        }
        for one in ("plain.few", DEV, *(f"{gain.kind}.{part}" for part in ("full", "n10", "n1"))):
            statistics = Statistics.of(profiles_of(self._examples(one), one))._asdict()
            scores[f"{one} @ statistics"] = {key: round(value, 2) for key, value in statistics.items()}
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
            editor = model.post_editor(model.config)
            return list(side_by_side(lambda one: editor.post_edit(one.source, (), one.draft) or "", self._test))

        return self._workshop.kept(system.model, "test" + ".first" * system.first_member, make)
