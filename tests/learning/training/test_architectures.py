"""Each architecture learns the small task from scratch, and `edit` runs it."""

import pytest

from redraft import Editor
from redraft.core.ports import Hint
from redraft.core.spans import Span
from redraft.editing.hints import hints_of
from redraft.formats.bilingual.jsonl import Example
from redraft.learning.corpus.synthetic import Translator
from redraft.learning.training.job import Job
from redraft.learning.training.observing import Observer
from redraft.learning.training.run import train
from redraft.models.kinds import load_model
from redraft.terms.matching import matcher_for


@pytest.mark.parametrize(
    ("recipe", "settings"),
    [
        ("mst-append", "epochs = 10"),
        ("mt-append", "epochs = 14"),
        ("levt-replace", "epochs = 45"),
        ("ms-levt", "epochs = 28\ncopy_draft = false"),
        ("ms-levt", "epochs = 12"),
        ("ms-levt", "epochs = 12\nleft_to_right = true"),
    ],
)
def test_it_learns_the_correction_and_the_terms(task, write, tmp_path, recipe, settings):
    recipes = [recipe, task.tiny, str(write("more.toml", f"{settings}\nkeep_bonus = 0\ndev_size = 0"))]
    train(Job(task.terms, tmp_path / "model", recipes, base="scratch"), Observer())
    model = load_model(tmp_path / "model")
    raw, matcher = model.post_editor(model.config), matcher_for(model.config.languages)
    unseen = [Example(**example) for example in task.unseen]
    right = sum(raw.post_edit(one.source, hints_of(one, matcher), one.draft) == one.reference for one in unseen)
    assert sum(one.draft == one.reference for one in unseen) < 0.4 * len(unseen)
    assert right >= 0.75 * len(unseen)

    editor = Editor.load(model.folder)
    edited = [editor.edit(one.source, f"<b>{one.draft}</b>", one.entries(), scope="full").output for one in unseen]
    assert sum(text == f"<b>{one.reference}</b>" for text, one in zip(edited, unseen, strict=True)) >= 0.75 * len(
        unseen
    )

    if recipe == "mt-append":
        assert Translator.of_model(str(model.folder), model.config.languages).translate(["dog cat ship"]) == [
            "Hund Katze Boot"
        ]

    # Only a model that starts from the draft cannot be forced to a term that it never saw.
    forced = raw.post_edit("dog cat ship", [Hint(Span(0, 3), "lange Züge")], "Hund Kater Boot", ["lange Züge"])
    assert (" lange Züge " in f" {forced} ") == (recipe != "levt-replace")
