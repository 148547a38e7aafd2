"""Deciding in the HTML report, and what the saved files do."""

import json

import pytest
from selenium.webdriver import Keys

from redraft.formats.language_choice import ANY_PAIR
from redraft.learning.corpus.reading import cleaned, open_corpus

LAMPS = [
    ("Clean the lamp.", "Reinigen Sie die Lampe."),
    ("The lamps are new.", "Die Lampen sind neu."),
    ("Put the lamp into the box.", "Legen Sie die Lampe in die Kiste."),
]
TERMS = "source,target,gender,plural,forbidden\nlamp,Spot,m,Spots,\nlamp,Lampe,,,yes\nbox,Karton,,,\n"


@pytest.fixture
def report(tmp_path):
    return tmp_path / "report.html"


@pytest.fixture
def lamps(command, drafts, write, report):
    """Edits the segments about lamps, and gives their outputs."""
    drafts(*LAMPS)
    write("terms.csv", TERMS)

    def edit(*options):
        done = command("edit", "drafts.jsonl", "--min-confidence", 0, *options, "-g", "terms.csv", "--report", report)
        return [json.loads(line)["output"] for line in done.stdout.splitlines()]

    return edit


def figures(page):
    return page.texts("#totals dd, .bar-row, .chip")


def correct(page, words, text):
    page.fill("#search", words)
    page.click(".edit")
    page.fill("#correction", text)
    page.press(Keys.ENTER)
    page.fill("#search", "")


def test_the_saved_decisions_give_the_text_and_the_figures_that_the_page_shows(lamps, page, report, write, command):
    lamps()
    page.open(report)
    page.click(".bar-row[value=lamp]")
    assert page.texts("#rows h3") == ["Lampe → Spot for lamp"]
    page.click(".heading .reject")
    page.click("#term-filter")
    assert page.texts("#totals dd")[:3] == [
        "0% → 25%of 4 uses",
        "1of 3; 1 term fixed",
        "33 terms not in place",
    ]
    assert page.texts(".chip") == ["All3", "To decide1", "Unresolved3", "Changed1", "Rejected3"]
    assert "--review decisions.json" in page["#pending"].text
    foreseen = figures(page)

    write("decisions.json", page.download("#save", "decisions.json"))
    outputs = lamps("--review", "decisions.json")
    assert outputs == [LAMPS[0][1], LAMPS[1][1], "Legen Sie die Lampe in den Karton."]
    page.script("localStorage.clear()")
    page.open(report)
    assert (figures(page), page["#pending"].text) == (foreseen, "")
    page.click("[value=segments]")
    assert page.texts("tr:last-child .badge") == ["unresolved", "changed", "rejected", "unresolved", "fixed"]

    # What the run has applied can be taken back.
    page.click("tr:last-child .reject")
    write("decisions.json", page.download("#save", "decisions.json"))
    assert lamps("--review", "decisions.json")[2] == "Legen Sie den Spot in den Karton."


def test_suggestions_come_first_and_are_accepted_by_keyboard(lamps, page, report, write):
    assert lamps("--min-confidence", 1) == [draft for _, draft in LAMPS]
    page.open(report)
    page.click("[value=segments]")
    assert page.texts(".suggestion ins") == ["den Spot", "Spots", "den Spot", "den Karton"]
    page.press("j", "a", "r", "a", "u", "u")
    assert page.texts("tr:focus td.place > b") == ["2"]
    page.press("j", "a")
    assert page.texts("#totals dd")[0] == "0% → 75%of 4 uses"
    write("decisions.json", page.download("#save", "decisions.json"))
    outputs = lamps("--min-confidence", 1, "--review", "decisions.json")
    assert outputs == ["Reinigen Sie den Spot.", LAMPS[1][1], "Legen Sie den Spot in den Karton."]


def test_decisions_survive_the_group_s_buttons_a_second_tab_and_a_rerun(lamps, page, report, write):
    def rejected():
        return page.texts("tr.segment:has(.reject[aria-pressed=true]) td.place > b")

    lamps()
    page.open(report)
    page.fill("#search", "clean")
    page.click(".segment .reject")
    page.fill("#search", "")
    page.click(".bar-row[value=lamp]")
    for ruling in ("accept", "reject", "accept", "accept"):
        page.click(f".heading .{ruling}")
    assert rejected() == ["1"]
    page.click("#undo")
    assert sorted(rejected()) == ["1", "2", "3"]
    page.click(".heading .accept")

    first = page.driver.current_window_handle
    page.driver.switch_to.new_window("tab")
    page.open(report)
    page.click(".bar-row[value=box]")
    page.click(".segment .reject")
    page.driver.close()
    page.driver.switch_to.window(first)
    page.until(lambda: page.texts(".chip[value=rejected]") == ["Rejected2"])

    # The edit for "box" becomes another one, and those for "lamp" stay the same.
    write("terms.csv", TERMS.replace("Karton", "Behälter"))
    lamps()
    page.driver.refresh()
    page.click("#term-filter")
    assert rejected() == ["1"]
    assert page.texts("#totals dd")[3] == "11 of 4 decisions left"


def test_a_correction_keeps_its_markup_and_its_length_limit(manual, page, report, write, tmp_path):
    manual("--report", report)
    page.open(report)
    refusals = {
        "display.speed": {"Im ⟦1⟧Display.": "⟦2⟧ is missing", "Im ⟦2⟧Display⟦1⟧.": "⟦2⟧ has moved"},
        "trips.saved": {"{count, plural, one {Eine Tour.} other {Touren.}}": "# is missing"},
        "menu.display": {"Bildschirm dimmen": "The text is 3 characters over the length limit"},
    }
    for name, faults in refusals.items():
        page.fill("#search", name)
        page.click(".edit")
        for text, fault in faults.items():
            page.fill("#correction", text)
            page.press(Keys.ENTER)
            assert page["#fault"].text.startswith(fault)
        page.press(Keys.ESCAPE)
        page.until(lambda: not page.texts("dialog"))
    correct(page, "display.speed", "Ihr Tempo & mehr steht auf dem ⟦1⟧Display⟦2⟧.")
    correct(page, "menu.display", "Bildschirm aus")
    assert page.texts("#totals dd")[0] == "11% → 66%of 9 uses; 2 in corrections not yet checked"

    manual("--review", write("decisions.json", page.download("#save", "decisions.json")), "--report", report)
    edited = (tmp_path / "edited.xlf").read_text(encoding="utf-8")
    assert '>Ihr Tempo &amp; mehr steht auf dem <g id="1" ctype="bold">Display</g>.<' in edited
    assert ">Bildschirm aus<" in edited
    page.open(report)
    assert page.texts("#totals dd")[0] == "11% → 77%of 9 uses"


def test_decisions_teach_the_glossary_and_become_training_data(lamps, page, report, write):
    lamps()
    page.open(report)
    page.click(".bar-row[value=lamp]")
    page.click(".heading .reject")
    page.click("#term-filter")
    correct(page, "kiste", "Legen Sie die Lampe in den Behälter.")
    page.click("#teach")
    learned = write("learned.csv", page.download("#save-glossary", "learned.en-de.csv"))
    examples = write("reviewed.jsonl", page.download("#save-examples", "reviewed.jsonl"))

    assert "lamp,Spot,preferred,,m,Spots" in learned.read_text(encoding="utf-8")
    reviewed = [LAMPS[0][1], LAMPS[1][1], "Legen Sie die Lampe in den Behälter."]
    assert lamps("-g", learned) == reviewed
    triplets = [(one.source, one.draft, one.reference) for one in cleaned(open_corpus(examples, ANY_PAIR))]
    assert triplets == [(*pair, reference) for pair, reference in zip(LAMPS, reviewed, strict=True)]
