"""`redraft train` as a team uses it."""

import hashlib
import json
import signal
import subprocess
import sys
from dataclasses import replace

import pytest
import torch
from safetensors.torch import load_file, save

from redraft import Editor, Entry, RedraftError
from redraft.learning.training.architecture import Architecture
from redraft.learning.training.checkpoints import CHECKPOINT_FILE
from redraft.learning.training.job import Job
from redraft.learning.training.observing import Observer
from redraft.learning.training.run import train
from redraft.models.seq2seq import shortlist
from redraft.models.seq2seq.tokenizer import Tokenizer


def test_a_model_learns_from_a_folder_and_is_judged(task, t5, redraft, write, tmp_path):
    examples = [json.loads(line) for line in task.plain.read_text().splitlines()]
    (tmp_path / "data").mkdir()
    for suffix, field in {"src": "source", "mt": "draft", "pe": "reference"}.items():
        write(f"data/all.{suffix}", "".join(example[field] + "\n" for example in examples))
    write("more.toml", "epochs = 20\nprefix = ''\ndev_size = 40\nkeep_bonus = [0, 1, 50]")
    done = redraft(
        "train", "--data", "data", "--out", "m", "--base", t5, "--recipe", task.tiny, "--recipe", "more.toml"
    )
    assert done.returncode == 0, done.stderr
    assert "left\n" in done.stderr
    assert "The model beats doing nothing, and that is significant" in done.stderr.splitlines()[-1]
    terms = json.loads((tmp_path / "m/training.json").read_text())["verdict"]["terms"]
    assert terms["draft"] < 95 < terms["without_glossary"]

    editor, unseen = Editor.load(tmp_path / "m"), [one for one in task.unseen if "glossary" not in one]
    assert sum(one["draft"] != one["reference"] for one in unseen) > 10
    assert sum(editor.edit(one["source"], one["draft"], scope="full").output != one["reference"] for one in unseen) <= 2
    assert json.loads((tmp_path / "m/config.json").read_text())["keep_bonus"] == 1
    assert "<svg" in (tmp_path / "m/curves.svg").read_text()
    assert not (tmp_path / "m" / CHECKPOINT_FILE).exists()


def test_a_model_gets_the_pieces_of_its_post_edits_as_a_shortlist(task, t5, monkeypatch, tmp_path):
    monkeypatch.setattr(shortlist, "_LEAST_COUNTED", 100)
    train(Job(task.plain, tmp_path / "m", [task.tiny], t5, max_steps=1), Observer())
    tokenizer = Tokenizer.of_folder(tmp_path / "m")
    references = [json.loads(line)["reference"] for line in task.plain.read_text().splitlines()]
    written = {piece for reference in references for piece in tokenizer.encode(reference)}
    assert set(shortlist.read_shortlist(tmp_path / "m", len(tokenizer))) == written | {tokenizer.start, tokenizer.end}


def test_from_marian_a_glossary_works_though_the_data_had_none(task, marian, write, tmp_path):
    examples = [json.loads(line) for line in task.terms.read_text().splitlines()]
    data = write("data.jsonl", "\n".join(json.dumps(example | {"glossary": None}) for example in examples))
    pairs = {f"{term['source']}\t{term['target']}\n" for example in examples for term in example.get("glossary", ())}
    recipes = [
        task.tiny,
        str(write("more.toml", "epochs = 12\nterm_share = 1\nrandom_term_share = 0.05\nkeep_bonus = 1")),
    ]
    train(
        Job(data, tmp_path / "m", recipes, marian, dictionaries=[write("words.tsv", "".join(sorted(pairs)))]),
        Observer(),
    )
    editor, unseen = Editor.load(tmp_path / "m", target_lang="nl"), [one for one in task.unseen if "glossary" in one]
    outputs = [editor.edit(one["source"], one["draft"], [Entry(**one["glossary"][0])]).output for one in unseen]
    # Terms scope leaves the drafts' other fault alone.
    right = sum(text == one["reference"].replace("Katze", "Kater") for text, one in zip(outputs, unseen, strict=True))
    assert right > 0.7 * len(unseen)


def as_sentences(example):
    articles = {"source": "The", "draft": "Die", "reference": "Die"}
    return {field: f"{article} {example[field]}, {article.lower()}." for field, article in articles.items()}


def test_the_full_size_settings_work_at_a_small_size(task, write, tmp_path):
    lines = [json.dumps(as_sentences(json.loads(line))) for line in task.plain.read_text().splitlines()]
    real, synthetic = write("real.jsonl", "\n".join(lines[:40])), write("synthetic.jsonl", "\n".join(lines[40:]))
    small = "batches_per_step = 1\npretrain_epochs = 20\nepochs = 3\nupsample = 3\ndev_size = 0\nkeep_bonus = 0.5"
    recipes = ["mst-append", "full-size", task.tiny, str(write("small.toml", small + "\nterm_share = 0"))]
    train(Job(real, tmp_path / "m", recipes, pretrain=synthetic, synthetic=synthetic), Observer())
    pretraining, training = json.loads((tmp_path / "m/training.json").read_text())["steps"]
    assert training / 3 > 1.25 * pretraining / 20
    assert json.loads((tmp_path / "m/casings.json").read_text())[1]["die"] == "die"
    editor = Editor.load(tmp_path / "m")
    flawed = [as_sentences(one) for one in task.unseen if "glossary" not in one and "Kater" in one["draft"]]
    right = sum(editor.edit(one["source"], one["draft"], scope="full").output == one["reference"] for one in flawed)
    assert right > 0.4 * len(flawed)


class Stopping(Observer):
    """Interrupts the run after a step, which spares the export."""

    def __init__(self, after=None):
        self.after, self.reports = after, []

    def step(self, report):
        self.reports.append(report)
        if report.step == (self.after or report.total):
            raise KeyboardInterrupt


def stopped(job, after=None):
    with pytest.raises(KeyboardInterrupt):
        train(job, observer := Stopping(after))
    return observer.reports


def weights(folder):
    return {name: tensor for name, tensor in load_file(folder / CHECKPOINT_FILE).items() if "weight/" in name}


@pytest.mark.parametrize("recipe", ["default", "ms-levt"])
def test_an_interrupted_run_resumes_to_the_same_weights(task, write, tmp_path, recipe):
    recipes = [recipe, task.tiny, str(write("more.toml", "checkpoint_steps = 4\ndropout = 0.2\nshuffle_window = 100"))]
    resumed, straight = (Job(task.plain, tmp_path / name, recipes, "scratch", 10) for name in ("resumed", "straight"))
    stopped(resumed, after=6)
    with pytest.raises(RedraftError, match="a run with other data;"):
        train(replace(resumed, data=task.terms), Observer())
    assert [report.step for report in stopped(resumed)] == [5, 6, 7, 8, 9, 10]
    stopped(straight)
    torch.testing.assert_close(weights(resumed.out), weights(straight.out), atol=0, rtol=0)


def test_two_processes_survive_a_kill_and_learn_what_one_does(task, write, redraft, tmp_path):
    recipes = [
        task.tiny,
        str(write("more.toml", "batches_per_step = 2\ncheckpoint_steps = 10\nepochs = 8\ndev_size = 0")),
    ]
    arguments = ["train", "--data", task.plain, "--out", "two", "--base", "scratch", "--processes", 2]
    arguments += [word for recipe in recipes for word in ("--recipe", recipe)]
    command = [sys.executable, "-m", "redraft", *map(str, arguments)]
    with subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE, text=True) as process:
        while "step" not in (line := process.stderr.readline()) or int(line.split()[2]) < 11:
            assert line
        process.send_signal(signal.SIGKILL)
    done = redraft(*arguments)
    assert done.returncode == 0, done.stderr
    assert done.stderr.count("Resuming after step") == 1

    stopped(Job(task.plain, tmp_path / "one", recipes, "scratch"))
    two = Architecture.read(tmp_path / "two").state_dict()
    name = "decoder_layers.0.feed_forward.up.weight"
    torch.testing.assert_close(two[name], weights(tmp_path / "one")[f"weight/{name}"], atol=0.01, rtol=0)


def test_a_time_budget_that_is_used_up_ends_training(task, tmp_path):
    reports = stopped(Job(task.plain, tmp_path / "m", [task.tiny], "scratch", time_budget=0.001))
    assert [(report.step, report.total) for report in reports] == [(1, 1)]


def test_mixed_precision_trains(task, write, tmp_path):
    recipes = ["levt-append", task.tiny, str(write("more.toml", "warmup_steps = 0"))]
    with torch.autocast("cpu", torch.bfloat16, cache_enabled=False):
        first, *_, last = stopped(Job(task.terms, tmp_path / "m", recipes, "scratch", max_steps=8))
    assert last.point.loss < first.point.loss - 1


def test_a_folder_with_other_files_is_not_overwritten(task, write):
    with pytest.raises(RedraftError, match="is not empty"):
        train(Job(task.plain, write("notes.txt", "mine").parent), Observer())


def test_a_checkpoint_of_format_1_resumes(task, t5, write, tmp_path):
    """Its recipe was laid over other defaults, and it names its run by the `repr` of text, recipe and steps."""
    recipe = str(
        write("old.toml", "alignment_layer = 0\nalignment_head = 0\nnext_word_heads = [[0, 1]]\ncheckpoint_steps = 2")
    )
    straight, old = (Job(task.terms, tmp_path / name, ["bundled", recipe], t5, 4) for name in ("straight", "old"))
    stopped(straight)
    stopped(old, after=2)
    settings = (
        f"Recipe(base={t5!r}, source_lang='en', target_lang='de', prefix='translate English to German:', epochs=1, "
        "batch_pieces=1400, learning_rate=0.0005, warmup_steps=40, alignment_layer=0, alignment_head=0, "
        "next_word_heads=[(0, 1)], alignment_weight=0.3, keep_bonus=7.0, max_pieces=256, checkpoint_steps=2, seed=1)"
    )
    run = hashlib.sha256(f"({task.terms.read_text()!r}, {settings}, 4)".encode()).hexdigest()
    path = old.out / CHECKPOINT_FILE
    path.write_bytes(save(load_file(path), {"run": run, "step": "2"}))
    assert [report.step for report in stopped(replace(old, recipes=[recipe]))] == [3, 4]
    torch.testing.assert_close(weights(old.out), weights(straight.out), atol=0, rtol=0)


def test_a_run_resumes_in_its_second_stage(task, write, tmp_path):
    recipes = [task.tiny, str(write("more.toml", "checkpoint_steps = 1\nepochs = 3"))]
    job = Job(task.plain, tmp_path / "m", recipes, "scratch", 3, pretrain=task.plain)
    assert [report[:3] for report in stopped(job, after=1)] == [("Training", 1, 3)]
    assert [report.step for report in stopped(job)] == [2, 3]


def test_a_checkpoint_that_trained_more_weights_resumes_with_them(task, t5, write, tmp_path, monkeypatch):
    recipes = ["mst-append", task.tiny, str(write("more.toml", "checkpoint_steps = 2"))]
    straight, resumed = (Job(task.terms, tmp_path / name, recipes, t5, 4) for name in ("straight", "resumed"))
    with monkeypatch.context() as earlier:
        earlier.setattr("redraft.learning.training.trainer._freeze", lambda *_: None)
        stopped(straight)
        stopped(resumed, after=2)
    stopped(resumed)
    torch.testing.assert_close(weights(resumed.out), weights(straight.out), atol=1e-6, rtol=0)
