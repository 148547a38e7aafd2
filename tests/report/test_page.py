"""Reading the HTML report in a browser."""

import json
import shutil
import subprocess

import pytest
from selenium.webdriver import Keys

from redraft import Result, Status, TermResult
from redraft.core.language_tags import Languages
from redraft.editing.alternatives import alternatives_of
from redraft.editing.changes import Step
from redraft.formats.bilingual.units import Unit
from redraft.jobs.outcomes import Outcome, Review
from redraft.jobs.run import FileOutcomes, Run
from redraft.report.writing import write_report

IDS = "td.place > b"


@pytest.fixture
def report(tmp_path):
    return tmp_path / "report.html"


def write_lamps(path, count, terms):
    """A report on two files of edited segments, without the time that editing them would take."""
    run = Run("edit", files=[FileOutcomes(name, Languages("en", "xx")) for name in ("a.xlf", "b.xlf")])
    for number in range(count):
        draft, output, term = f"Lampe {number}", f"Strahler {number}", f"lamp{number % terms}"
        result, steps = Result(draft, output, (TermResult(term, "Strahler", Status.FIXED),)), (Step(output, term),)
        review = Review(result, alternatives_of(result, steps, rerun=None))
        unit = Unit(f"{term} {number}", draft, id=f"s{number}")
        run.note(run.files[number * 2 // count], Outcome(unit, result, steps, review=review))
    write_report(path, run)


def test_the_overview_and_the_filters(manual, page, report):
    manual("--report", report)
    page.open(report)
    assert page.script("return performance.getEntriesByType('resource')") == []
    assert page.texts("#totals dd")[0] == "11% → 77%of 9 uses"
    assert page.texts(".bar-row .figures")[:3] == ["0 → 1 of 2", "0 → 1 of 2", "0 → 1 of 1"]
    assert page[".bar-row .after"].size["width"] == pytest.approx(page[".bar-row .track"].size["width"] / 2, abs=1)
    assert page.texts("#rows h3")[0] == "Anzeige → Bildschirm for display"
    assert {"Ausflug → Tour for trip", "speichern → sichern for save"} < set(page.texts("#rows h3"))

    page.click(".bar-row[value=battery]")
    assert page.driver.switch_to.active_element == page[".bar-row[value=battery]"]
    assert page.texts(IDS) == ["battery.remove", "legal.disposal"]
    page.click(".chip[value=changed]")
    assert page.texts("del") == ["die leere Batterie", "sie"]
    assert page.texts("ins") == ["den leeren Akku", "ihn"]
    page.click("#term-filter")
    page.click("[value=segments]")
    assert page.texts(IDS) == ["battery.remove", "display.speed", "boost.start", "trips.saved"]


def test_search_finds_terms_reasons_and_hyphenated_words_and_survives_going_back(command, drafts, write, page, report):
    pairs = [("Two batteries", "Zwei Batterien"), ("The lid", "Der Ver\u00adschluss"), ("The door", "")]
    write("terms.csv", "battery,Akku\ndoor,Tür\n")
    command("check", drafts(*pairs), "-g", "terms.csv", "--quick", "--report", report)
    page.open(report)
    for words, found in (("battery", "1"), ("draft is empty", "3"), ("der verschluss", "2")):
        page.fill("#search", words)
        assert page.texts(IDS) == [found]
    page.open(write("other.html", "<p>Another page"))
    page.driver.back()
    assert (page["#search"].get_property("value"), page.texts(IDS)) == ("der verschluss", ["2"])


def test_a_check_is_clear_to_a_vendor(command, write, page, report, tmp_path):
    write("terms.csv", "source,target,forbidden\nbattery,Akku,\nbattery,Batterie,yes\n")
    for folder, target in (("app", "Die Batterie ist leer."), ("web", "")):
        (tmp_path / "job" / folder).mkdir(parents=True)
        write(f"job/{folder}/de.po", f'msgid "The battery is empty."\nmsgstr "{target}"\n')
    command("check", "job", "-g", "terms.csv", "--report", report)
    page.open(report)
    assert page.texts("td.place > small") == ["app/de.po, line 2", "web/de.po, line 2"]
    assert page.texts("#rows .badge") == ["violation", "forbidden word", "untranslated", "skipped"]
    assert page.texts("mark.wrong") == ["Batterie"]
    assert page.texts("#about dd")[2] == "terms.csv"
    assert page.texts("#about dt")[3] == "Date"
    assert page.texts(".chip") == ["All2", "With violations1", "Untranslated1"]
    assert page.texts("#save, .rulings button, .edit") == []


def test_users_text_stays_text(command, write, page, report):
    markup = "</script><img src=x onerror=document.title=1><!-- {{style}} (\\"
    entry = {"source": "lamp (", "target": markup}
    record = {"id": markup, "source": f"lamp ( {markup}", "draft": "<i>\ud800", "glossary": [entry]}
    command("check", write("a<b>.jsonl", json.dumps(record)), "--quick", "--report", report)
    page.open(report)
    assert page.texts(IDS) == [markup]
    assert page.texts(".bar-row .name") == [f"lamp ( → {markup}"]
    assert (page.driver.title, page.script("return document.querySelector('img')")) == ("redraft: a<b>.jsonl", None)


def test_japanese_changes_are_words_and_hebrew_runs_from_the_right(command, drafts, write, page, report):
    write("terms.csv", "en,ja,he\nbattery,電池,מצבר\n")
    japanese = drafts(("🙂 Remove the battery.", "🙂 バッテリーを取り外します。"), name="ja.jsonl", target_lang="ja")
    hebrew = drafts(("%s: remove the battery.", "%s: הסר את הסוללה."), name="he.jsonl", target_lang="he")
    command("edit", japanese, hebrew, "-g", "terms.csv", "-o", "out", "--min-confidence", 0, "--report", report)
    page.open(report)
    assert (page.texts(".text:lang(ja) del"), page.texts(".text:lang(ja) ins")) == (["バッテリー"], ["電池"])
    assert page.texts("mark.term") == ["battery", "battery"]
    text, code = page[".text:lang(he)"].rect, page[".text:lang(he) .code"].rect
    assert code["x"] + code["width"] == pytest.approx(text["x"] + text["width"], abs=2)


def test_what_is_copied_is_the_new_text(manual, page, report):
    manual("--report", report)
    page.open(report)
    page.fill("#search", "display.speed")
    page.click(".copy")
    assert page.clipboard() == 'Ihre Geschwindigkeit erscheint im <g id="1" ctype="bold">Bildschirm</g>.'
    page.fill("#search", "battery.remove")
    text = page[".translation .text"]
    left, top = 1 - text.size["width"] // 2, 6 - text.size["height"] // 2
    page.drag(text, (left, top), (-left, -top))
    page.press("c", holding=Keys.CONTROL)
    assert page.clipboard().strip() == "Entnehmen Sie den leeren Akku und laden Sie ihn in Innenräumen auf."


def test_printing_shows_all_that_the_filter_does(page, report, tmp_path):
    if not shutil.which("pdftotext"):
        pytest.skip("needs pdftotext")
    write_lamps(report, 160, terms=8)
    page.open(report)
    page.click("#file-filter option:last-child")
    (tmp_path / "report.pdf").write_bytes(page.printed())
    printed = subprocess.check_output(["pdftotext", "-layout", tmp_path / "report.pdf", "-"], text=True)
    assert {word for word in printed.split() if word[0] == "s" and word[1:].isdigit()} == {
        f"s{n}" for n in range(80, 160)
    }
    assert all("Translation" in sheet for sheet in printed.split("\f")[:-1])
    assert (printed.count(" of 20"), "Accept" in printed) == (8, False)
    assert len(page.texts(IDS)) < 80
    decorations = [page[name].value_of_css_property("text-decoration-line") for name in ("del", "ins")]
    assert decorations == ["line-through", "underline"]


def test_on_a_phone_nothing_is_cut_off_and_a_tag_shows_its_content(command, write, page, report):
    term = "emergency battery compartment ventilation flap"
    write("terms.csv", f"{term},Notbatteriefachbelüftungsklappenabdeckung\n")
    texts = f'<source>{term} <ph id="1">%1$s</ph></source><target>Klappe <ph id="1">%1$s</ph></target>'
    unit = f'<trans-unit id="1">{texts}</trans-unit>'
    write(
        "a.xlf",
        f'<xliff version="1.2"><file source-language="en" target-language="de"><body>{unit}</body></file></xliff>',
    )
    command("edit", "a.xlf", "-g", "terms.csv", "-o", "b.xlf", "--report", report)
    page.as_on_a_phone()
    page.open(report)
    assert page.too_wide() == []
    assert (page[".tag"].get_attribute("data-label"), page[".tag"].size["width"] > 20) == ("%1$s", True)


def test_ten_thousand_segments_by_keyboard(page, report):
    write_lamps(report, 10_000, terms=10)
    page.open(report)
    assert page.script("return document.querySelectorAll('*').length") < 3000
    page.press("j", "r")
    assert page.texts(".chip[value=rejected]") == ["Rejected1,000"]
    page.click("[value=segments]")
    page.press("n")
    assert (page.texts(f"tr:focus {IDS}"), page["#range"].text) == (["s60"], "Page 2 of 167")
    page.press("j" * 20, "k" * 12)
    assert page.is_in_sight("tr:focus")

    # The row has Edit, Copy, Accept and Reject, and then come Previous and Next.
    page.press(Keys.TAB * 6, Keys.ENTER)
    assert page.texts(f"tr:focus {IDS}") == ["s120"]
    page.press("/", "strahler 9999")
    assert page.texts(IDS) == ["s9999"]


def test_a_suggestion_for_a_further_occurrence_is_taken_as_a_correction(page, report):
    draft, output, whole = "Lampe an Lampe", "Spot an Lampe", "Spot an Spot"
    result = Result(draft, output, (TermResult("lamp", "Spot", Status.UNRESOLVED, suggestion=whole),))
    review = Review(result, alternatives_of(result, steps := (Step(output, "lamp"),), rerun=None))
    run = Run("edit", files=[FileOutcomes("a.xlf", Languages("en", "xx"))])
    run.note(run.files[0], Outcome(Unit("lamp to lamp", draft, id="1"), result, steps, review=review))
    write_report(report, run)
    page.open(report)
    assert page.texts(".suggestion ins") == ["Spot", "Spot"]
    page.click(".take")
    page.press(Keys.ENTER)
    assert json.loads(page.download("#save", "decisions.json"))["decisions"][0]["text"] == whole
