"""What earlier commits wrote still opens whole. README.md says how each was made."""

import json
import shutil
from pathlib import Path

import pytest

from redraft import Editor, Entry

STORED = Path(__file__).parent / "stored"


@pytest.fixture
def stored(tmp_path):
    """Copies a part into the folder where the command line runs."""
    return lambda part: shutil.copytree(STORED / part, tmp_path, dirs_exist_ok=True)


def read_json(path):
    return json.loads(path.read_bytes())


def read_records(path):
    return [json.loads(line) for line in path.read_bytes().splitlines()]


@pytest.mark.parametrize("version", [1, 2, 3])
def test_an_old_model_gives_the_outputs_that_it_gave_then(version):
    folder = STORED / f"model-format-{version}"
    assert read_json(folder / "model/config.json")["format_version"] == version
    editor = Editor.load(folder / "model")
    assert (editor.source_lang, editor.target_lang) == ("en", "sv")
    for then in read_records(folder / "edited.jsonl"):
        glossary = [Entry(**entry) for entry in then.get("glossary", ())]
        assert editor.edit(then["source"], then["draft"], glossary, scope="full").output == then["output"]
        # A model whose weights were lost would keep the draft.
        assert then["output"] != then["draft"]


def test_a_checkpoint_resumes_at_its_step_with_its_recipe(stored, redraft):
    folder = stored("checkpoint")
    done = redraft("train", "--data", "data.jsonl", "--recipe", "recipe.toml", "--max-steps", 40, "--out", "model")
    assert done.returncode == 0, done.stderr
    assert "Resuming after step 20" in done.stderr
    assert "step 20 of" not in done.stderr

    now, then = read_json(folder / "model/training.json"), read_json(folder / "uninterrupted.json")
    assert now["recipe"].items() >= then["recipe"].items()
    # The losses go on as they did only with the same weights, optimiser state, batches and dropout.
    losses = [{point["step"]: point["loss"] for point in record["curve"]} for record in (now, then)]
    assert losses[0] == pytest.approx(losses[1], rel=1e-3)


def test_the_results_in_a_journal_are_taken_over(stored, redraft):
    """back.sh is gone, so the sources can only come from the journal."""
    folder = stored("round-trip-journal")
    done = redraft(
        "data", "round-trip", "text.de", "--back-command", "sh back.sh", "--command", "cat", "-o", "out.jsonl"
    )
    assert done.returncode == 0, done.stderr
    assert "2 results were taken over" in done.stderr
    assert [(record["source"], record["reference"]) for record in read_records(folder / "out.jsonl")] == [
        ("The door is shut.", "Die Tür ist zu."),
        ("The door is open.", "Die Tür ist offen."),
    ]
    assert not list(folder.glob(".*"))


def test_the_edit_journal_of_another_version_is_passed_over_and_removed(stored, redraft):
    folder = stored("edit-journal")
    assert list(folder.glob(".*.journal"))
    shutil.copy(folder / "first.jsonl", folder / "second.jsonl")
    done = redraft("edit", "first.jsonl", "second.jsonl", "-g", "terms.csv", "--in-place")
    assert done.returncode == 0, done.stderr
    assert "taken over" not in done.stderr
    outputs = [record["output"] for record in read_records(folder / "first.jsonl")]
    assert outputs == ["Reinigen Sie den <b>Strahler</b>.", "Wir brauchen den Strahler."]
    assert not list(folder.glob(".*"))


def test_a_list_of_rejections_holds_and_the_report_has_its_fields(stored, redraft):
    folder = stored("rejections")
    options = ["-g", "terms.csv", "--reject", "rejected.json", "-o", "now.xlf", "--report", "now.json"]
    done = redraft("edit", "care.xlf", *options)
    assert done.returncode == 0, done.stderr
    assert "warning" not in done.stderr
    assert (folder / "now.xlf").read_bytes() == (folder / "edited.xlf").read_bytes()

    now, then = read_json(folder / "now.json"), read_json(folder / "report.json")
    assert set(field_paths(now)) >= set(field_paths(then))
    assert now["totals"]["rejected"] == 1
    assert {one["id"]: one["output"] for one in now["segments"]} == {
        one["id"]: one["output"] for one in then["segments"]
    }


def field_paths(value, path=()):
    yield path
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from field_paths(inner, (*path, key))
    elif isinstance(value, list):
        for inner in value:
            yield from field_paths(inner, path)
