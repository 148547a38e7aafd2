"""A trained model writes for many segments: through ONNX Runtime, or through PyTorch as it does on a GPU."""

import json

import pytest
import torch

from redraft.learning.corpus.gpu_writer import GpuWriter
from redraft.learning.training.job import Job
from redraft.learning.training.observing import Observer
from redraft.learning.training.run import train
from redraft.models.folder import BUNDLED
from redraft.models.seq2seq.onnx_model import OnnxModel

DEVICES = ["cpu", pytest.param("cuda", marks=pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a GPU"))]


@pytest.fixture(scope="module")
def teacher(task, tmp_path_factory):
    folder = tmp_path_factory.mktemp("teacher")
    (folder / "more.toml").write_text("epochs = 25\ndev_size = 0\nkeep_bonus = 100")
    train(Job(task.plain, folder / "model", ["mst", task.tiny, str(folder / "more.toml")], "scratch"), Observer())
    return folder / "model"


@pytest.fixture
def unseen(task):
    return [one for one in task.unseen if "glossary" not in one]


def test_the_teachers_output_replaces_the_post_edit_and_its_terms(teacher, unseen, command, write, tmp_path):
    given = [one | {"reference": "Zug", "glossary": [{"source": "dog", "target": "Zug"}]} for one in unseen]
    write("data.jsonl", "\n".join(map(json.dumps, [*given, {"source": "dog", "reference": "Hund"}])))
    assert command("data", "distil", "data.jsonl", "--model", teacher, "-o", "out.jsonl").exit_code == 0
    made = [json.loads(line) for line in (tmp_path / "out.jsonl").read_text().splitlines()]
    assert [one["draft"] for one in made] == [one["draft"] for one in unseen]
    assert sum(one["draft"] == one["reference"] for one in unseen) < 0.65 * len(unseen)
    assert sum(new == old for new, old in zip(made, unseen, strict=True)) >= 0.9 * len(unseen)


def test_a_placeholder_has_one_name_in_all_three_texts(command, write, tmp_path):
    write("data.jsonl", json.dumps({"source": "Open {name} now.", "draft": "Öffnen Sie {name} jetzt.", "pe": "Auf!"}))
    assert command("data", "distil", "data.jsonl", "--model", "bundled", "-o", "out.jsonl").exit_code == 0
    assert [" X " in text for text in json.loads((tmp_path / "out.jsonl").read_text()).values()] == [True] * 3


def test_data_without_drafts_cannot_be_distilled(redraft, write):
    write("data.jsonl", '{"source": "dog", "reference": "Hund"}')
    done = redraft("data", "distil", "data.jsonl", "--model", "bundled", "-o", "out.jsonl")
    assert done.stderr == "redraft: error: data.jsonl: has no training example with a draft\n"


@pytest.mark.parametrize("device", DEVICES)
def test_segments_of_any_length_share_a_batch(teacher, unseen, device):
    too_long = ("dog " * 2000, "Hund")
    *outputs, last = GpuWriter(teacher, device)([*((one["source"], one["draft"]) for one in unseen), too_long])
    assert sum(text == one["reference"] for text, one in zip(outputs, unseen, strict=True)) >= 0.9 * len(unseen)
    assert last == ""


def test_pytorch_writes_what_onnx_runtime_does():
    segments = [
        ("Close the old window before you print.", "Schließen Sie vor dem Drucken den alte Fenster."),
        ("Hello", ""),
    ]
    model = OnnxModel(BUNDLED, int8=False)
    editor = model.post_editor(model.config.changed(keep_bonus=0))
    assert GpuWriter(BUNDLED, "cpu")(segments) == [editor.post_edit(source, (), draft) for source, draft in segments]
