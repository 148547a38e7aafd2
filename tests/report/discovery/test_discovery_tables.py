import csv

import openpyxl
import pytest

from redraft import RedraftError
from redraft.core.spans import Span
from redraft.report.discovery.excerpts import excerpt
from redraft.report.discovery.writing import check_report_name, write_consistency_report


def test_a_table_has_a_row_for_each_rendering(findings, tmp_path):
    for name in ("report.csv", "report.xlsx"):
        write_consistency_report(tmp_path / name, findings, ["manual.xlf"], ["a warning"])
    with (tmp_path / "report.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.reader(file))
    assert rows[5] == [
        *("several renderings", "en to de", "lid", "Kappe", "noun", "1"),
        *("🙂 See lid.", "🙂 <img src=x> Siehe Kappe.", "manual.xlf, line 10"),
    ]
    assert rows[7][2:4] == ["'=switch", "'-Schalter"]
    assert rows[9][:4] == ["shared target", "en to de", "cover", "Deckel"]
    assert rows[10][-1].endswith("manual.xlf, line 200; and 5 more")
    sheet, about = openpyxl.load_workbook(tmp_path / "report.xlsx")
    assert (sheet.max_row, sheet["C8"].value, sheet["C8"].data_type) == (len(rows), "=switch", "s")
    assert ("Warning", "a warning") in about.values
    with pytest.raises(RedraftError, match="a report's name must end in"):
        check_report_name(tmp_path / "report.pdf")


def test_a_long_example_is_cut_around_its_term_and_keeps_the_tags_there():
    before, after = '<x id="1"/>' + "word " * 50 + '<ph id="2">&lt;b&gt;</ph> <file> ', " word" * 50 + '<x id="3"/>'
    cut = excerpt(f"{before}lid</g>{after}", Span(len(before), len(before) + 3))
    assert (cut.span.of(cut.text), cut.tags) == ("lid", ['<ph id="2">&lt;b&gt;</ph>', "</g>"])
    assert cut.plain.startswith("… word")
    assert cut.plain.endswith("word …")
    assert "word <file> lid word" in cut.plain
