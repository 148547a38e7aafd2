"""The findings as a workbook and as CSV."""

import csv
import json

import openpyxl

TERMS = "source,target,forbidden\nbattery,Akku,\nbattery,Batterie,yes\n"


def test_a_table_has_a_row_for_each_violation_and_each_fix(manual, command, tmp_path):
    manual("--report", "findings.csv")
    with (tmp_path / "findings.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    violations = json.loads(command("check", "edited.xlf", "-g", "terms.tbx", "--json").stdout)["violations"]
    assert [(row["Segment"], row["Term"]) for row in rows[:2]] == [(one["id"], one["term"]) for one in violations]
    assert [row["Finding"] for row in rows[1:]] == ["forbidden word", *["fixed"] * 6]
    assert [rows[3][name] for name in ("Found", "Required", "Edited")] == [
        "Anzeige",
        "Bildschirm",
        'Ihre Geschwindigkeit erscheint im <g id="1" ctype="bold">Bildschirm</g>.',
    ]


def test_text_stays_text(command, drafts, write, tmp_path):
    texts = ["=1+1 Batterie", " @Batterie", "https://example.org Batterie", "<r>Batterie</r>", "Batterie \ud800"]
    check = ("check", drafts(*(("The battery", text) for text in texts), id="007"), "-g", write("terms.csv", TERMS))
    command(*check, "--quick", "--report", "findings.xlsx")
    workbook = openpyxl.load_workbook(tmp_path / "findings.xlsx")
    columns = {column[0].value: column[1:] for column in workbook["Findings"].columns}
    assert [cell.value for cell in columns["Translation"]] == [*texts[:-1], r"Batterie \ud800"]
    assert {(cell.data_type, cell.hyperlink) for cell in columns["Translation"]} == {("s", None)}
    assert (columns["Segment"][0].value, columns["Line"][0].value) == ("007", 1)
    about = dict(workbook["About"].values)
    assert (about["Terms violated"], about["Glossary"]) == (5, (tmp_path / "terms.csv").as_posix())

    command(*check, "--quick", "--report", "findings.csv")
    with (tmp_path / "findings.csv").open(encoding="utf-8-sig", newline="") as file:
        assert [row["Translation"] for row in csv.DictReader(file)][:3] == [f"'{texts[0]}", f"'{texts[1]}", texts[2]]
