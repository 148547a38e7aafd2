"""Each architecture learns the small task from scratch, and `edit` runs it."""

import pytest

from redraft import Editor, Entry
from redraft.decoding.protocols import Hint
from redraft.editing.hints import hints_of
from redraft.formats.jsonl import Example
from redraft.runtime.onnx_model import OnnxModel
from redraft.runtime.post_editors import post_editor
from redraft.segment import Span
from redraft.terminology.languages import matcher_for
from redraft.training.job import Job, Observer
from redraft.training.run import train


@pytest.fixture
def trained(task, write, tmp_path):
    def trained(recipe, epochs):
        recipes = [recipe, task.tiny, str(write("epochs.toml", f"epochs = {epochs}"))]
        train(Job(task.terms, tmp_path / "model", recipes, base="scratch"), Observer())
        return OnnxModel(tmp_path / "model")

    return trained


def share_right(model, examples, **settings):
    """Of the raw outputs."""
    editor, matcher = post_editor(model, model.config.model_copy(update=settings)), matcher_for(model.config.languages)
    examples = [Example(**example) for example in examples]
    outputs = [editor.post_edit(one.source, hints_of(one, matcher), one.draft) for one in examples]
    return sum(output == one.reference for output, one in zip(outputs, examples, strict=True)) / len(examples)


def assert_edit_runs(model):
    editor = Editor.load(model.folder)
    assert editor.edit("dog <b>cat</b> ship", "Hund <b>Kater</b> Boot", scope="full").output == "Hund <b>Katze</b> Boot"
    result = editor.edit("tree door lamp cat", "Baum Tor Lampe Kater", [Entry("tree", "Wolke")])
    assert (result.output, result.terms[0].status) == ("Wolke Tor Lampe Kater", "fixed")


@pytest.mark.parametrize(("recipe", "epochs"), [("mst-append", 20), ("mt-append", 25), ("levt-replace", 40)])
def test_it_learns_the_correction_and_the_terms(task, trained, recipe, epochs):
    model = trained(recipe, epochs)
    assert share_right(model, task.unseen, keep_bonus=0) >= 0.9
    assert_edit_runs(model)


def test_mst_learns_and_can_be_forced_to_a_term_that_it_never_saw(task, trained):
    model = trained("mst", 15)
    assert share_right(model, [one for one in task.unseen if "glossary" not in one]) >= 0.9
    output = post_editor(model, model.config).post_edit("dog cat ship", [], "Hund Kater Boot", ["Zug"])
    assert "Zug" in output.split()


def test_ms_levt_learns_and_keeps_a_protected_term_whole(task, trained):
    model = trained("ms-levt", 60)
    assert share_right(model, task.unseen, protect_terms=True) >= 0.8
    editor = post_editor(model, model.config.model_copy(update={"protect_terms": True}))
    hints = [Hint(Span(0, 3), "lange Züge")]
    assert " lange Züge " in f" {editor.post_edit('dog cat ship', hints, 'Hund Kater Boot')} "
    assert_edit_runs(model)
