"""The HTML report in headless Chromium."""

import json
from pathlib import Path

import pytest
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from redraft import Result, Status, TermResult
from redraft.core.language_tags import Languages
from redraft.editing.changes import Step
from redraft.formats.bilingual.units import Unit
from redraft.jobs.outcomes import Outcome
from redraft.jobs.run import FileOutcomes, Run
from redraft.report.writing import write_report

EXAMPLES = Path(__file__).parents[2] / "examples"
EDIT = ("edit", EXAMPLES / "manual.xlf", "-g", EXAMPLES / "terms.tbx", "-o", "edited.xlf", "--report", "report.html")


class Page:
    def __init__(self, driver, folder):
        self.driver, self.path = driver, folder / "report.html"

    def open(self):
        self.driver.get(self.path.as_uri())

    def __getitem__(self, selector):
        return self.driver.find_element(By.CSS_SELECTOR, selector)

    def texts(self, selector):
        return self.driver.execute_script(
            "return [...document.querySelectorAll(arguments[0])].map(e => e.textContent)", selector
        )

    def ids(self):
        return self.texts("td.place b")


@pytest.fixture
def page(chromium, tmp_path):
    chromium.execute_cdp_cmd("Browser.setDownloadBehavior", {"behavior": "allow", "downloadPath": str(tmp_path)})
    yield Page(chromium, tmp_path)
    assert chromium.get_log("browser") == []


def test_reviewing_and_rejecting(redraft, page, tmp_path):
    redraft(*EDIT)
    page.open()
    assert page.texts("#totals dd")[0] == "11% → 77%of 9 uses"
    assert page.ids()[:3] == ["menu.display", "legal.disposal", "battery.remove"]
    assert page.texts("tr:nth-child(3) del") == ["die leere Batterie", "sie"]
    assert page.texts("tr:nth-child(3) ins") == ["den leeren Akku", "ihn"]
    assert page["tr:nth-child(3) ins"].get_attribute("title") == "For the term “battery”"
    assert page[".bar-row .after"].size["width"] == pytest.approx(page[".bar-row .track"].size["width"] / 2, abs=1)

    page[".bar-row"].click()
    assert page.ids() == ["legal.disposal", "battery.remove"]
    page[".chip[value=changed]"].click()
    assert page.ids() == ["battery.remove"]
    page["#term-filter"].click()
    page["#search"].send_keys("im bildschirm")
    assert page.ids() == ["display.speed"]
    page["td.keep input"].click()

    page.open()
    assert page["#save"].text == "Save rejections (1)"
    page["#save"].click()
    saved = tmp_path / "rejected.json"
    WebDriverWait(page.driver, 30).until(lambda _: saved.exists() and saved.read_text().endswith("}\n"))
    assert [item["id"] for item in json.loads(saved.read_text())["rejected"]] == ["display.speed"]

    redraft(*EDIT, "--reject", saved)
    edited = (tmp_path / "edited.xlf").read_text()
    assert '"translated">Ihre Geschwindigkeit erscheint in der <g' in edited
    assert "den leeren Akku" in edited
    page.open()
    page[".chip[value=rejected]"].click()
    assert page.ids() == ["display.speed"]
    assert not page["td.keep input"].is_selected()


def test_a_held_back_repair_shows_its_confidence_and_suggestion(redraft, page):
    redraft(*EDIT, "--min-confidence", 1)
    page.open()
    page["#search"].send_keys("display.speed")
    assert page.texts(".suggestion") == ["Suggestion: Ihre Geschwindigkeit erscheint im gBildschirm/g."]
    assert page[".confidence"].text.startswith("(confidence 0.")


def test_users_text_stays_text(redraft, write, page):
    markup = "</script><img src=x onerror=document.title=1><!-- {{style}} (\\"
    entry = {"source": "lamp (", "target": markup}
    write(
        "a<b>.jsonl",
        json.dumps({"id": markup, "source": f"lamp ( {markup}", "draft": "<i>\ud800", "glossary": [entry]}),
    )
    redraft("check", "a<b>.jsonl", "--report", "report.html")
    page.open()
    assert page.ids() == [markup]
    assert page.texts(".bar-row .name") == [f"lamp ( → {markup}"]
    assert (page.driver.title, page.texts("body img, body i")) == ("redraft: a<b>.jsonl", [])
    assert not page["#save"].is_displayed()


def test_twenty_thousand_segments(page):
    def outcome(number):
        draft, output, term = f"Lampe {number}", f"Strahler {number}", f"lamp{number % 2000}"
        result = Result(draft, output, (TermResult(term, "Strahler", Status.FIXED),))
        return Outcome(Unit(f"{term} {number}", draft, id=f"s{number}"), result, (Step(output, term),))

    run = Run("edit")
    for name, start in (("a.xlf", 0), ("b.xlf", 10_000)):
        run.files.append(FileOutcomes(name, Languages()))
        for number in range(start, start + 10_000):
            run.note(run.files[-1], outcome(number))
    write_report(page.path, run)
    page.open()
    assert len(page.texts("body *")) < 3000
    page["#next"].click()
    assert (page.ids()[0], page["#range"].text) == ("s100", "101–200 of 20,000")
    page["#file-filter option:last-child"].click()
    page["#keep-all"].click()
    assert page["#save"].text == "Save rejections (10,000)"
    page["#search"].send_keys("Strahler 19999")
    assert page.ids() == ["s19999"]
