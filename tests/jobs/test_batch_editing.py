import pickle
import shutil

import pytest

from redraft import Entry, Glossary, RedraftError, Segment
from redraft.core.language_tags import Languages
from redraft.core.options import Device, Settings
from redraft.formats.language_choice import Wanted
from redraft.jobs import batch_editing
from redraft.jobs.batch_editing import BatchEditor
from redraft.jobs.journal import Journal
from redraft.jobs.pipelines import Pipelines
from redraft.jobs.workers import Workers
from redraft.models.folder import BUNDLED

PAIR = Languages("en", "de")


class ReadingAhead(Workers):
    """As a cluster does. It notes the drafts that it is given."""

    def __init__(self):
        self.seen = []

    def _starter(self, task, total):
        start = super()._starter(task, total)
        return lambda batch: self.seen.extend(draft for _, draft, _ in batch) or start(batch)

    def _batches_ahead(self):
        return 2


@pytest.fixture(scope="module")
def pipelines():
    return Pipelines(None, Wanted(), Device.CPU)


@pytest.fixture
def edit(pipelines, monkeypatch):
    """Each letter is a segment, with a term that tells its result from the others."""
    monkeypatch.setattr(batch_editing, "BATCH_SIZE", 3)
    workers, glossary = ReadingAhead(), Glossary()
    editor = BatchEditor(pipelines, Settings(), workers, lambda total: None)

    def edit(letters):
        segments = [Segment("Hello", letter, (Entry("lamp", letter),)) for letter in letters]
        return (result.terms[0].target for result, _ in editor(segments, PAIR, glossary, len(segments)))

    edit.seen = workers.seen
    return edit


def test_a_repeat_is_edited_once_though_its_first_is_still_under_way(edit):
    assert "".join(edit("abacbbbbbcda")) == "abacbbbbbcda"
    assert "".join(edit("dea")) == "dea"
    assert edit.seen == [*"abcde"]


def test_a_file_that_is_given_up_leaves_no_gaps(edit):
    next(edit("abcdefghi"))
    assert "".join(edit("iai")) == "iai"


def test_a_result_comes_back_whole(pipelines, editor):
    segment = Segment(
        "Clean the lamp and the door.", "Reinigen Sie die Lampe.", (Entry("lamp", "Strahler"), Entry("door", "Tor"))
    )
    batches = BatchEditor(pipelines, Settings(min_confidence=1), Workers(), lambda total: None)
    [(result, _)] = batches([segment], PAIR, Glossary(), 1)
    [expected] = editor.edit_many([segment], min_confidence=1)
    assert expected.terms[0].suggestion
    assert repr(result.terms) == repr(expected.terms)


def test_edits_are_reused_only_with_the_same_glossary_pair_settings_and_model(tmp_path):
    folder = shutil.copytree(BUNDLED, tmp_path / "model")
    model = Pipelines(str(folder), Wanted(), Device.CPU)

    def reused(model, target="Akku", pair=PAIR, own=(), **settings):
        journal, segment = Journal(tmp_path / "out"), Segment("The battery.", "Der Akku.", own)
        editor = BatchEditor(model, Settings(**settings), Workers(), lambda total: journal)
        list(editor([segment], pair, Glossary([Entry("battery", target)]), 1))
        return journal.reused

    assert [reused(model), reused(model)] == [0, 1]
    assert reused(model, target="Zelle") == reused(model, own=(Entry("a", "b"),)) == 0
    assert reused(model, pair=Languages("en", "de-CH")) == 0
    for name, value in {"scope": "full", "min_confidence": 0, "only_forbidden": True, "protect": ("x",)}.items():
        assert reused(model, **{name: value}) == 0
    sent = pickle.dumps(model.model)
    with (folder / "config.json").open("a") as file:
        file.write("\n")
    assert reused(Pipelines(str(folder), Wanted(), Device.CPU)) == 0
    with pytest.raises(RedraftError, match="differs from the one that you run"):
        pickle.loads(sent)
