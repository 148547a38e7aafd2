"""`redraft edit --review`."""

import json

import pytest

from redraft import RedraftError


@pytest.fixture
def decisions(write):
    return lambda *records: write("decisions.json", json.dumps({"format_version": 1, "decisions": records}))


def ruling(segment, term, decision, **fields):
    return {"id": segment, "terms": [{"term": term, "decision": decision, **fields}]}


@pytest.mark.parametrize("least", [0, 1])
def test_every_figure_agrees_with_a_check_of_the_output(manual, command, decisions, tmp_path, least):
    saved = decisions(
        ruling("battery.remove", "battery", "reject"),
        ruling("boost.start", "stop", "accept"),
        ruling("trips.saved", "trip", "reject"),
        {"id": "charger.use", "text": "Verwenden Sie nur unser Zubehör."},
        {"id": "menu.display", "text": "Bildschirm aus"},
    )
    done = manual("--review", saved, "--report", "edit.json", "--strict", "--min-confidence", least)
    command("check", "edited.xlf", "-g", "terms.tbx", "--report", "check.json")
    edit, check = (json.loads((tmp_path / name).read_text(encoding="utf-8")) for name in ("edit.json", "check.json"))

    def standing(report):
        totals, terms = report["totals"], report["totals"]["terms"]
        by_term = {row["source"]: (row["uses"], row["after"]) for row in report["terms"]}
        return totals["unresolved"], terms["unresolved"], terms["compliant"] + terms["fixed"], by_term

    assert standing(edit) == standing(check)
    assert (done.exit_code, edit["totals"]["rejected"], edit["totals"]["corrected"]) == (1, 2, 2)
    assert {"source": "charger", "targets": ["Netzteil"], "uses": 1, "before": 1, "after": 0} in edit["terms"]
    outputs = {segment["id"]: segment["output"] for segment in edit["segments"]}
    assert outputs["boost.start"].startswith("Halten Sie den Motor an,")
    assert ("Ein Ausflug" in outputs["trips.saved"], "gesichert" in outputs["trips.saved"]) == (True, least == 0)


@pytest.mark.parametrize(
    ("rejected", "output"),
    [("lamp", "Reinigen Sie die defekte Lampe."), ("faulty", "Reinigen Sie den fehlerhaften Strahler.")],
)
def test_the_words_that_agree_go_with_their_term(command, drafts, write, decisions, rejected, output):
    write("terms.csv", "source,target,pos\nlamp,Strahler,noun\nfaulty,defekt,adjective\n")
    path = drafts(("Clean the faulty lamp.", "Reinigen Sie die fehlerhafte Lampe."))
    saved = decisions(ruling("1", rejected, "reject"))
    done = command("edit", path, "-g", "terms.csv", "--min-confidence", 0, "--review", saved)
    assert json.loads(done.stdout)["output"] == output


def test_a_draft_with_half_a_surrogate_pair_can_be_decided_on(command, drafts, write, decisions):
    draft = "Reinigen Sie die Lampe. \ud800"
    edit = ("edit", drafts(("Clean the lamp.", draft)), "-g", write("terms.csv", "lamp,Strahler\n"))
    done = command(
        *edit, "--min-confidence", 0, "--review", decisions(ruling("1", "lamp", "reject") | {"draft": draft})
    )
    assert "0 of 1 changed, 1 rejected" in done.stderr


def test_a_decision_lapses_with_its_edit_or_its_draft(manual, decisions, tmp_path, caplog):
    saved = decisions(
        ruling("battery.remove", "battery", "reject", new="die leere Zelle"),
        {"id": "boost.start", "draft": "An earlier draft.", "text": "Halt."},
        {"id": "legal.disposal", "text": "Die Freigabe gilt."},
        ruling("charger.use", "charger", "reject"),
    )
    manual("--review", saved)
    edited = (tmp_path / "edited.xlf").read_text(encoding="utf-8")
    assert ("den leeren Akku" in edited, "Halt." in edited, "Freigabe" in edited) == (True, False, False)
    [warning] = caplog.messages
    assert warning.endswith("before: 3, such as segment battery.remove")


@pytest.mark.parametrize(
    ("segment", "text", "cause"),
    [
        ("display.speed", "Im Bildschirm.", "must be a list of the 3 pieces around the segment's tags"),
        ("trips.saved", "Touren wurden gesichert.", "loses the markup '{count, plural, one {'"),
        ("menu.display", "Bildschirm abdunkeln", "the length limit is 14"),
    ],
)
def test_a_correction_that_the_file_cannot_take_is_reported(manual, decisions, tmp_path, caplog, segment, text, cause):
    done = manual("--review", decisions({"id": segment, "text": text}))
    assert text not in (tmp_path / "edited.xlf").read_text(encoding="utf-8")
    [warning] = caplog.messages
    assert f"segment {segment}: the reviewed text is not written" in warning
    assert (cause in warning, cause in done.stderr) == (True, True)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('{"format_version": 2, "decisions": 0}', "has format version 2; upgrade redraft"),
        ('{"decisions": [\n{"id": "1"},]}', "not valid JSON at line 2"),
        ('{"segments": []}', "the field 'decisions' is missing"),
        ('{"decisions": [{"id": "1", "txet": "a"}]}', r"the field 'decisions\[0\].txet' is unknown"),
        ('{"decisions": [{"id": "1", "decision": "maybe"}]}', "should be 'accept' or 'reject'"),
    ],
)
def test_a_bad_file_gets_one_message(manual, write, content, cause):
    with pytest.raises(RedraftError, match=cause):
        manual("--review", write("decisions.json", content))
