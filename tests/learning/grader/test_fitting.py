import json

import numpy as np
import pytest

from redraft.learning.grader.regression import Choice, fit
from redraft.learning.grader.reliability import Band, Outcome, bands
from redraft.learning.grader.written import written_cases
from redraft.terms.weights import Weights

TEXTS = {
    "ja": {"Paper size": "用紙サイズ", "Choose the paper size first.": "最初に用紙サイズを選択します。"},
    "zh": {"Paper size": "纸张大小", "Choose the paper size first.": "首先选择纸张大小。"},
}


def test_the_regression_finds_the_weights_that_made_the_choices():
    chance, choices = np.random.default_rng(0), []
    for values in chance.normal(size=(2000, 3, 2)):
        chosen = int(np.argmax(np.array([0, *(values @ [1.5, -0.7] - 1)]) + chance.gumbel(size=4)))
        alternatives = [{"constant": 1.0, "good": good, "bad": bad} for good, bad in values]
        choices.append(Choice(alternatives, chosen - 1 if chosen else None))
    assert fit(choices) == pytest.approx({"constant": -1, "good": 1.5, "bad": -0.7}, abs=0.2)


def test_a_band_has_the_weighted_share_of_accepted_edits():
    found = [Outcome(0.1, False, 1), Outcome(1.0, True, 3), Outcome(1.0, False, 1)]
    assert bands(found) == [Band(0.1, 0.0, 1), Band(1.0, 0.75, 2)]


@pytest.mark.parametrize("language", "de es fr it ja nl pl pt ru zh".split())
def test_the_written_sentences_are_well_formed(language):
    cases = list(written_cases(language))
    assert {case.is_accepted for case in cases} == {True, False}
    for case in cases:
        assert case.entry.source in case.source.lower()
        assert "[" not in case.source + case.draft
        assert case.span or not case.is_accepted


def test_the_command_writes_weights_that_editing_can_read(redraft, write, tmp_path):
    for code, pairs in TEXTS.items():
        write(f"{code}.jsonl", "".join(json.dumps({"source": a, "reference": b}) + "\n" for a, b in pairs.items()))
    run = redraft("fit-grader", "ja.jsonl", "zh.jsonl", "--out", "weights.json", "--plot", "plot.svg")
    assert run.returncode == 0, run.stderr
    fitted, shipped = Weights.read(tmp_path / "weights.json").by_question, Weights.read().by_question
    assert {question: list(own) for question, own in fitted.items()} == {one: list(own) for one, own in shipped.items()}
    assert fitted["place"] != shipped["place"]
    assert fitted["place"]["paired"] > 0
    assert "edits accepted" in run.stdout
    assert "<svg" in (tmp_path / "plot.svg").read_text()


def test_one_language_is_too_few(redraft, write):
    write("de.jsonl", '{"source": "Lamp", "reference": "Lampe"}\n')
    run = redraft("fit-grader", "de.jsonl", "--out", "weights.json")
    assert run.returncode == 2
    assert "at least two languages" in run.stderr
