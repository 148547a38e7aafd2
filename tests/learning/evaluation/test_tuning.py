"""Tuning and judging, on a copy of the bundled model."""

import shutil

import pytest

from redraft import Entry
from redraft.formats.bilingual.jsonl import Example
from redraft.learning.evaluation import comparison
from redraft.learning.evaluation.term_use import TermUse
from redraft.learning.training import tuning
from redraft.learning.training.tuning import settle_bonus
from redraft.models.folder import BUNDLED

BATTERY = {"source": "Charge the battery.", "draft": "Laden Sie die Batterie.", "reference": "Laden Sie den Akku."}
DOOR = {"source": "Open the door.", "draft": "Öffnen Sie die Tür.", "reference": "Öffnen Sie die Tür."}
NO_TERM = {"source": "Wait here.", "draft": "Warten Sie hier.", "reference": "Warten Sie hier."}
DICTIONARY = [Entry("battery", "Akku"), Entry("door", "Tür"), Entry("wait", "harren")]
NEVER_EDITS = [1000]


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    return shutil.copytree(BUNDLED, tmp_path_factory.mktemp("tuning") / "model")


def test_batches_do_not_shape_the_result(model, monkeypatch):
    """The post-editor kept a flaw, so the value that mends it soon proves hopeless."""
    texts = [(f"The {number} files are open.", f"Die {number} Dateien ist geöffnet.") for number in range(2, 16)]
    dev = [Example(source=source, draft=draft, reference=draft) for source, draft in texts]
    batches = []

    def noting(pipelines, examples):
        batches.append((len(examples), len(pipelines)))
        return comparison.edited_by_each(pipelines, examples)

    monkeypatch.setattr(tuning, "edited_by_each", noting)
    together = settle_bonus(model, dev, [0, 1000], ())
    monkeypatch.setattr(tuning, "EXAMPLES_AT_ONCE", 1)
    assert settle_bonus(model, dev, [0, 1000], ()) == together
    assert (together.keep_bonus, batches[:2], batches[-1]) == (1000, [(14, 2), (1, 2)], (1, 1))
    assert "No terms were found" in str(together)


def test_the_verdict_says_how_the_post_edits_terms_fare(model):
    judgement = settle_bonus(model, [Example(**one) for one in (BATTERY, NO_TERM, DOOR)], NEVER_EDITS, DICTIONARY)
    assert (judgement.terms, judgement.dev.modified) == (TermUse(2, 50, 50, 100), 0)
    assert str(judgement).splitlines()[1] == (
        "Of 2 terms that the post-edits use, the drafts have 50.0%, the output 50.0%, "
        "and with them as a glossary 100.0%."
    )


def test_the_datas_own_terms_come_before_a_dictionary(model):
    dev = [Example(**BATTERY, glossary=[{"source": "battery", "target": "Akku"}]), Example(**DOOR)]
    assert settle_bonus(model, dev, NEVER_EDITS, DICTIONARY).terms == TermUse(1, 0, 0, 100)
