"""Each system of the slides learns the small task, and `edit` runs it."""

import json
from dataclasses import replace

import pytest

from redraft import Editor, Entry, RedraftError
from redraft.formats.language_choice import Wanted
from redraft.learning.training.checkpoints import CHECKPOINT_FILE
from redraft.learning.training.job import Job
from redraft.learning.training.observing import Observer
from redraft.learning.training.run import train
from redraft.models.kinds import load_model
from redraft.research.combining.training import combine

SMALL = "dropout = 0\nlearning_rate = 0.02\nwidth = 32\nkeep_bonus = 0\n"
WITH_TERMS = ["<i>Zug</i> Haus Boot", "<i>Hund</i> Zug Boot"]
# For German, the bundled model would put the terms in.
DUTCH = Wanted("en", "nl")


def job_for(task, folder, recipe, settings, base="scratch"):
    folder.parent.joinpath(f"{folder.name}.toml").write_text(SMALL + settings)
    return Job(task.plain, folder, [recipe, task.tiny, f"{folder}.toml"], base, wanted=DUTCH)


def share_right(task, folder):
    """With markup, which no model has seen."""
    editor, unseen = Editor.load(folder), [one for one in task.unseen if "glossary" not in one]
    assert sum(one["draft"] == one["reference"] for one in unseen) < 0.65 * len(unseen)
    outputs = [editor.edit(one["source"], f"<b>{one['draft']}</b>", scope="full").output for one in unseen]
    return sum(text == f"<b>{one['reference']}</b>" for text, one in zip(outputs, unseen, strict=True)) / len(unseen)


def with_terms(folder):
    editor = Editor.load(folder)
    return [
        editor.edit("dog house ship", "<i>Hund</i> Haus Boot", [Entry(word, "Zug")]).output for word in ("dog", "house")
    ]


@pytest.mark.parametrize("recipe", ["cgru", "cgru-src", "gru-hard", "cgru-hard", "m-cgru", "m-cgru-hard"])
def test_a_gru_learns(task, tmp_path, recipe):
    train(job := job_for(task, tmp_path / "m", recipe, "epochs = 12\ndev_size = 0"), Observer())
    assert share_right(task, job.out) >= 0.9
    assert with_terms(job.out) == WITH_TERMS


def test_a_monolingual_transformer_learns_without_the_source(task, write, tmp_path):
    recipes = ["monolingual", task.tiny, str(write("more.toml", "epochs = 25\nkeep_bonus = 0\ndev_size = 0"))]
    train(Job(task.plain, tmp_path / "m", recipes, "scratch", wanted=DUTCH), Observer())
    assert share_right(task, tmp_path / "m") >= 0.9
    model = load_model(tmp_path / "m")
    assert model.prompt("dog", (), "Hund") == model.prompt("cat tree", (), "Hund") != model.prompt("dog", (), "Baum")


@pytest.mark.parametrize("recipe", ["phrase-based", "phrase-based-context"])
def test_a_phrase_based_system_learns(task, tmp_path, recipe):
    judgement = train(Job(task.plain, tmp_path / "m", [recipe], wanted=DUTCH), Observer())
    assert judgement.dev.improved > judgement.dev.deteriorated == 0
    assert share_right(task, tmp_path / "m") == 1
    assert with_terms(tmp_path / "m") == WITH_TERMS


def test_only_the_source_context_tells_two_senses_apart(task, write, tmp_path):
    examples = [json.loads(line) for line in task.plain.read_text().splitlines()]
    # Now the MT says "Boot" for roads too, which is right only for ships.
    data = write(
        "data.jsonl", "\n".join(json.dumps(one | {"draft": one["draft"].replace("Weg", "Boot")}) for one in examples)
    )
    outputs = {}
    for recipe in ("phrase-based", "phrase-based-context"):
        train(Job(data, tmp_path / recipe, [recipe]), Observer())
        editor = Editor.load(tmp_path / recipe)
        outputs[recipe] = [editor.edit(f"dog {word}", "Hund Boot", scope="full").output for word in ("ship", "road")]
    assert len(set(outputs["phrase-based"])) == 1
    assert outputs["phrase-based-context"] == ["Hund Boot", "Hund Weg"]
    result = editor.edit("Remove the empty battery.", "Entnehmen Sie die leere Batterie.", [Entry("battery", "Akku")])
    assert result.output == "Entnehmen Sie den leeren Akku."


def test_tuning_a_combination_learns_whom_to_trust(task, redraft, tmp_path):
    """The Transformer is untrained, and so only in the way."""
    train(job_for(task, tmp_path / "noise", "default", "epochs = 0.01\ndev_size = 0"), Observer())
    for recipe in ("gru-hard", "cgru-src"):
        job = job_for(task, tmp_path / recipe, recipe, "epochs = 14\ndev_size = 0", str(tmp_path / "noise"))
        train(job, Observer())
    done = redraft(
        "combine", "noise", "gru-hard", "cgru-src", "--dev", task.plain, "--dev-size", 24, "--rounds", 1, "--out", "all"
    )
    assert done.returncode == 0, done.stderr
    assert "beat" in done.stderr.splitlines()[-1]
    weights = json.loads((tmp_path / "all/config.json").read_text())["weights"]
    assert list(weights) == ["1-noise", "2-gru-hard", "3-cgru-src"]
    assert sum(weights.values()) == pytest.approx(1, abs=1e-3)
    assert share_right(task, tmp_path / "all") >= 0.9

    options = ["--dev", task.plain, "--dev-size", 24, "--rounds", 1, "--no-penalty", "--out", "bare"]
    assert redraft("combine", "noise", "gru-hard", *options).returncode == 0
    bare = json.loads((tmp_path / "bare/config.json").read_text())
    assert bare["penalty"] == bare["keep_bonus"] == bare["length_bonus"] == 0

    penalties = ["--penalty", 0, "--penalty", 100]
    done = redraft(
        "faithfulness", task.plain, "--model", "all", *penalties, "--dev-size", 20, "--json", "--plot", "f.svg"
    )
    free, held = json.loads(done.stdout)
    assert free["scores"]["TER"]["output"] < held["scores"]["TER"]["output"]
    assert free["faithfulness"] == pytest.approx(free["scores"]["TER"]["draft"], abs=3)
    assert "<svg" in (tmp_path / "f.svg").read_text()


def test_models_that_cannot_be_combined_are_named(task, tmp_path):
    train(replace(job_for(task, tmp_path / "gru", "cgru", "epochs = 0.01\ndev_size = 0"), wanted=Wanted()), Observer())
    train(Job(task.plain, tmp_path / "phrases", ["phrase-based"], max_steps=0), Observer())
    for other, message in {"gru": "has another vocabulary than", "phrases": "is a phrase-based model"}.items():
        with pytest.raises(RedraftError, match=f"{other}: {message}"):
            combine(["bundled", str(tmp_path / other)], tmp_path / "both", [], 0, Observer())
    assert not (tmp_path / "both").exists()


class Interrupting(Observer):
    def __init__(self, steps):
        self.left = steps

    def step(self, report):
        self.left -= 1
        if not self.left:
            raise KeyboardInterrupt


def test_the_slides_schedule_gives_an_ensemble_and_resumes(task, write, tmp_path):
    job = job_for(task, tmp_path / "m", "gru-hard", "checkpoint_steps = 1\ndev_size = 5")
    job = replace(job, recipes=[*job.recipes, "round-trip"], pretrain=task.plain, synthetic=task.plain, max_steps=3)
    with pytest.raises(KeyboardInterrupt):
        train(job, Interrupting(3 + 1))
    assert (job.out / "members/2" / CHECKPOINT_FILE).exists()
    assert train(job, observer := Interrupting(100)).dev.segments == 5
    assert 100 - observer.left == 4 * 3 - 4
    assert len({path.read_bytes() for path in job.out.glob("members/*/network.safetensors")}) == 4
    with pytest.raises(RedraftError, match="is not empty"):
        train(job, Observer())
