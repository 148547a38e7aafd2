"""The report on consistency in a browser."""

import pytest
from selenium.webdriver import Keys

from redraft import Glossary
from redraft.report.discovery.writing import write_consistency_report


@pytest.fixture
def report(page, findings, tmp_path):
    write_consistency_report(tmp_path / "report.html", findings, ["manual.xlf"], errors=["other.po: is cut off"])
    page.open(tmp_path / "report.html")
    return page


@pytest.fixture
def saved(report, write, caplog):
    """The saved glossary as it loads, with a ! before each forbidden word."""

    def saved(language="de"):
        path = write("unified.csv", report.download("#save-glossary", "unified.csv"))
        entries = Glossary.read(path, target_lang=language)
        assert not caplog.messages
        return [f"{one.source}={'!' * one.forbidden}{one.target} {one.gender or ''}".strip() for one in entries]

    return saved


def row(number):
    return f"#rows tr:nth-child({number})"


def test_it_shows_each_rendering_in_its_context(report):
    assert report.texts("#rows h3") == ["battery", "lid", "=switch", "lid"]
    assert report.texts(".word b")[:3] == ["Akku", "Batterie", "Zelle"]
    assert report.texts(f"{row(3)} :is(.places, mark, .examples small)") == [
        "3 segments",
        "battery",
        "Batterie",
        "segment s1, line 10",
    ]
    assert report.texts(f"{row(3)} .text") == ["🙂 See battery.", "🙂 <img src=x> Siehe Batterie."]
    assert report.texts("#errors li") == ["Failed: other.po: is cut off"]
    assert not report["#save-glossary"].is_enabled()
    report.click(f"{row(3)} .places")
    assert report.texts("#places li") == [f"segment s{number}, line {number}0" for number in (1, 2, 3)]
    report.press(Keys.ESCAPE)
    report.fill("#search", "KAPPE")
    assert report.texts("#rows h3") == ["lid"]
    report.fill("#search", "")
    report["#file-filter"].send_keys("en → fr")
    assert report.texts(".word b") == ["couvercle", "capot"]


def test_the_mouse_picks_allows_and_takes_back(report, saved):
    report.click(f"{row(3)} .prefer")
    report.click(f"{row(4)} .allow")
    report.click(f"{row(6)} .prefer")
    report.click(f"{row(5)} .fine")
    assert report["#pending"].text.endswith("without the files in fr, for which it has no term")
    report.click(f"{row(13)} .prefer")
    assert saved() == ["battery=Batterie f", "battery=!Akku m", "battery=Zelle f"]
    assert saved("fr") == ["lid=capot m", "lid=!couvercle m"]
    assert report.texts("#statuses button") == ["All4", "To decide1", "Decided2", "Fine as it is1"]
    assert report.texts("#totals dd")[3].startswith("30in 70 segments")
    report.click(f"{row(3)} .prefer")
    for _ in range(3):
        report.click("#undo")
    assert saved() == ["battery=Batterie f", "battery=!Akku m", "battery=Zelle f", "lid=Deckel m", "lid=!Kappe f"]


def test_the_keyboard_does_it_all_and_a_reload_loses_nothing(report, saved):
    report.press("2")  # it only shows the cursor
    assert not report["#undo"].is_enabled()
    report.press("2", "f", "1", "u", "e")
    report.press("an, aus; =x", Keys.TAB, "n", Keys.ENTER)
    report.press("K", "K", "j", "o")
    report.driver.refresh()
    assert saved() == [
        *("battery=Batterie f", "battery=Akku m", "battery=!Zelle f"),
        *("=switch=an, aus; =x n", "=switch=!Ein / Aus", "=switch=!-Schalter"),
    ]
    assert report.texts(".heading .badge") == ["decided", "fine", "decided"]


def test_a_shared_target_is_settled_by_another_word_for_one_of_its_terms(report, saved):
    report.click("#layouts [value=shared]")
    assert (report.texts("#rows h3"), report.texts(".word b")) == (["Deckel"], ["lid", "cover"])
    report.click(f"{row(3)} .type")
    report.press("--", Keys.ENTER)
    assert not report["#save-word"].is_enabled()
    report.fill("#word", " Abdeckung ")
    report.click("#save-word")
    assert report.texts(".heading .badge") == ["decided"]
    assert saved() == ["cover=Abdeckung", "cover=!Deckel m"]
    report.click(f"{row(3)} .discard")
    assert report.texts(".heading .badge") == []
    report.click("#layouts [value=terms]")
    report.click(f"{row(7)} .prefer")
    report.click("#layouts [value=shared]")
    assert (report.texts(".heading .badge"), report.texts("ins")) == (["decided"], ["Kappe"])


def test_it_fits_a_phone(report):
    report.as_on_a_phone()
    report.click(f"{row(2)} .prefer")
    assert report.too_wide() == []
