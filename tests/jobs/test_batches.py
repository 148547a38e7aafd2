import pickle
import shutil
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from types import SimpleNamespace

import pytest

from redraft import Entry, Glossary, RedraftError, Segment
from redraft.editing.editor import load_pipeline
from redraft.jobs import repeats
from redraft.jobs.bulk_editing import BulkEditor
from redraft.jobs.cluster import Cluster
from redraft.jobs.journal import Journal, batched
from redraft.jobs.models import NamedModel
from redraft.jobs.workers import Workers
from redraft.models.folder import BUNDLED


@dataclass
class Shouting:
    settings: str = "loud"
    seen: list = field(default_factory=list)

    def __call__(self, items):
        self.seen += items
        return [item.upper() for item in items]


class ReadingAhead(Workers):
    def _batches_ahead(self):
        return 2


def shouted(remembered, task, text):
    return remembered.results(batched(text, 3), partial(ReadingAhead().results, task, journal=None))


def test_a_repeat_is_worked_on_once_though_its_first_is_still_under_way():
    task, text = Shouting(), "abacbbbbbcda"
    assert list(shouted(repeats.Repeats(), task, text)) == list(zip(text, text.upper(), strict=True))
    assert task.seen == [*"abcd"]


def test_only_recent_items_are_remembered(monkeypatch):
    monkeypatch.setattr(repeats, "_MOST_BYTES", 2.5 * repeats._BYTES_PER_ENTRY)
    task, text = Shouting(), "abacabca"
    assert "".join(result for _, result in shouted(repeats.Repeats(), task, text)) == text.upper()
    assert task.seen == [*"abcbca"]


def test_a_stream_that_is_given_up_leaves_no_gaps():
    remembered, task = repeats.Repeats(), Shouting()
    next(shouted(remembered, task, "abcdefghi"))
    assert list(shouted(remembered, task, "iai")) == [("i", "I"), ("a", "A"), ("i", "I")]


def test_work_in_flight_is_bounded():
    batches = iter([["a"]] * 10)
    next(ReadingAhead().results(Shouting(), batches, None))
    assert len(list(batches)) == 7


@dataclass
class Measuring:
    settings: str = "sizes"

    def __call__(self, items):
        return [(item, len(items)) for item in items]


@pytest.mark.parametrize(("total", "size"), [(None, 96), (1000, 96), (96, 24), (20, 16)])
def test_a_short_job_is_divided_among_the_workers(total, size):
    batch = list(range(96))
    with ThreadPoolExecutor(1) as executor:
        client = SimpleNamespace(get_executor=lambda pure: executor, nthreads=lambda: dict.fromkeys("abcd", 1))
        ((_, results),) = Cluster("here", client).results(Measuring(), [batch], None, total)
    assert results == [(item, size) for item in batch]


def test_edits_are_reused_only_with_the_same_glossary_scope_and_model(tmp_path):
    folder = shutil.copytree(BUNDLED, tmp_path / "model")
    model = NamedModel(load_pipeline, str(folder), None, None)

    def reused(model, target="Akku", full=False, own=()):
        journal, segment = Journal(tmp_path / "out"), Segment("The battery.", "Der Akku.", own)
        list(BulkEditor(model, full, Workers()).edits([segment], Glossary([Entry("battery", target)]), 1, journal))
        return journal.reused

    assert [reused(model), reused(model)] == [0, 1]
    assert reused(model, target="Zelle") == reused(model, full=True) == reused(model, own=(Entry("a", "b"),)) == 0
    sent = pickle.dumps(model)
    with (folder / "config.json").open("a") as file:
        file.write("\n")
    assert reused(NamedModel(load_pipeline, str(folder), None, None)) == 0
    with pytest.raises(RedraftError, match="differs from the one that you run"):
        pickle.loads(sent)
