"""The server's page in a browser."""

import os

import openpyxl
import pytest
from selenium.webdriver import Keys

DROP = """
const [target, files] = arguments, dataTransfer = new DataTransfer();
for (const [name, text] of files) dataTransfer.items.add(new File([text], name));
target.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
"""
LAMP = "source,draft\nClean the lamp.,Reinigen Sie die Lampe.\n"


@pytest.fixture
def form(page, server):
    page.open(str(server.base_url))
    page.until(lambda: page.texts("#named label"))
    page.fill("[name=min_confidence]", "0")
    return page


def drop(page, selector, *files):
    page.script(DROP, page[selector], files)


def choose(page, selector, *paths):
    page[selector].send_keys("\n".join(map(str, paths)))


def submit(page):
    page.click("#start")
    page.until(page["#start"].is_enabled)
    return page.texts("#messages li")


def paste(page, source, draft):
    page.click("#mode-segment")
    page.fill("#source", source)
    page.fill("#draft", draft)


def test_a_pasted_segment_takes_an_uploaded_glossary_and_is_copied_clean(form, server):
    paste(form, "<img src=x> 🙂 Close the window.", "<img src=x> 🙂 Schließen Sie das Fenster.")
    drop(form, "#terms", ("terms.csv", "window,Dialog\n"))
    assert submit(form) == []
    assert (form.texts("del"), form.texts("ins")) == (["das Fenster"], ["den Dialog"])
    form.click("#copy")
    assert form.clipboard() == "<img src=x> 🙂 Schließen Sie den Dialog."
    form.click(".reject")
    assert form.texts("#clean .text") == ["<img src=x> 🙂 Schließen Sie das Fenster."]
    loaded = form.script("return performance.getEntriesByType('resource').map(one => one.name)")
    assert all(name.startswith(str(server.base_url)) for name in loaded)


def test_typed_terms_have_the_syntax_of_tables_and_hold_for_files(form):
    drop(form, "body", ("a.csv", LAMP))
    for terms, words in [
        ("term = Benennung\nlamp = Strahler|Leuchte", ["den Strahler"]),
        ("lamp = Spot (n)", ["das Spot"]),
        ("English\tGerman\tGender\nlamp\tSpot\tm\n", ["den Spot"]),
    ]:
        form.fill("#terms", terms)
        assert (submit(form), form.texts("ins")) == ([], words)
    form.fill("#terms", "lamp = Strahler\nbox")
    assert submit(form) == ["Typed terms, line 2: write it as source = target"]


def test_the_first_glossary_is_preferred(form):
    drop(form, "#files-area", ("a.csv", LAMP))
    drop(form, "#terms", ("b.csv", "lamp,Leuchte\n"), ("c.csv", "lamp,Strahler\n"))
    form.click("#glossary-list li:last-child .first")
    assert (submit(form), form.texts("ins")) == ([], ["den Strahler"])


def test_several_files_are_reviewed_together_and_downloaded_with_the_decisions(form, examples):
    drop(form, "#files-area", ("manual.xlf", (examples / "manual.xlf").read_text(encoding="utf-8")), ("a.csv", LAMP))
    form.fill("#terms", "lamp = Strahler")
    submit(form)
    assert form.texts("#outputs b") == ["manual.xlf", "a.csv"]
    form.fill("#search", "trips.saved")
    form.click(".bar-row[value=trip]")
    form.click(".segment .reject")
    form.click("#term-filter")
    form.fill("#search", "lamp")
    form.click(".edit")
    form.fill("#correction", "Putzen Sie den Strahler, bitte.")
    form.press(Keys.ENTER)
    assert form.texts(".terms .badge") == ["unchecked"]

    manual = form.download("#download", "manual.xlf").decode()
    assert "{Ein Ausflug wurde gesichert.} other {# Ausflüge wurden gesichert.}" in manual
    assert "den leeren Akku" in manual
    assert form.downloaded("a.csv") == b'source,draft\nClean the lamp.,"Putzen Sie den Strahler, bitte."\n'
    assert form.texts(".terms .badge") == ["fixed"]
    drop(form, "#files-area", ("b.csv", LAMP))
    assert form.texts("#result") == []


def test_warnings_and_errors_speak_of_the_page(form, write, examples, tmp_path):
    workbook = openpyxl.Workbook()
    workbook.active.append(["source", "draft"])
    workbook.active.append(["The door", "Die Tür"])
    workbook.create_sheet("Notes").append(["To do", "Nothing"])
    workbook.save(tmp_path / "sheets.xlsx")
    others = [write("scan.png", b"\x89PNG\r\n\x1a\n\0\0"), write("empty.csv", ""), examples / "terms.tbx"]
    choose(form, "#file", tmp_path / "sheets.xlsx", *others)
    form.click("#named input")
    assert submit(form) == [
        "scan.png: is a picture; export XLIFF from your translation tool, or put sources and translations into an "
        "XLSX table",
        "terms.tbx: is a termbase, not a bilingual file; add it under Glossary",
        "sheets.xlsx, sheet 'Notes': has no header for this pair; choose it under Columns",
        "No glossary was given. Add a file or type some terms under Glossary",
        "empty.csv: has no segments; choose a file with sources and their translations",
    ]

    choose(form, "#glossary", glossary := write("terms.csv", "en,de\ndoor,Tür\nlamp,\n"))
    assert "terms.csv, line 3: no source or no target term; rows left out: 1" in submit(form)
    write("terms.csv", "en,de\ndoor,Pforte\n")
    os.utime(glossary, (1, 1))
    # Firefox reads the new content, and Chromium refuses to.
    changed = ["terms.csv: has changed since you chose it, or cannot be read; choose it again"]
    assert submit(form) == changed or form.texts("ins") == ["Pforte"]
    choose(form, "#glossary", glossary)
    submit(form)
    assert form.texts("ins") == ["Pforte"]


def test_unknown_headings_open_a_chooser(form):
    drop(form, "#files-area", ("a.csv", "Nr,Vorlage,Fassung\n1,Clean the lamp.,Reinigen Sie die Lampe.\n"))
    drop(form, "#terms", ("b.csv", "Nr,Wort,Soll\n1,lamp,Strahler\n"))
    for area in ("#file-list", "#glossary-list"):
        [message] = submit(form)
        assert message.endswith("choose two under Columns")
        form.click(f"{area} .source [value='1']")
        form.click(f"{area} .target [value='2']")
    assert (submit(form), form.texts("ins"), form.texts(".chip[value=all]")) == ([], ["den Strahler"], ["All1"])


def test_on_a_phone_the_progress_the_result_and_an_error_are_in_sight(form):
    form.as_on_a_phone()
    assert (len(submit(form)), form.is_in_sight("#errors")) == (1, True)
    drop(form, "#files-area", ("a.csv", LAMP))
    form.script("""window.said = []; const text = document.getElementById('progress-text');
        const note = () => said.push(text.checkVisibility() && text.textContent);
        new MutationObserver(note).observe(text, {childList: true})""")
    assert submit(form) == ["a.csv: no term of the glossary occurs in the source"]
    assert "a.csv: 0 of 1 segments" in form.script("return said")
    assert (form.is_in_sight("#outputs li"), form.too_wide()) == (True, [])


def test_stopping_keeps_the_files_that_are_done(form):
    rows = "".join(f"Clean lamp {number}.,Reinigen Sie Lampe {number}.\n" for number in range(20_000))
    drop(form, "#files-area", ("a.csv", LAMP), ("long.csv", f"source,draft\n{rows}"))
    form.fill("#terms", "lamp = Strahler")
    form.click("#start")
    form.until(lambda: " of 20,000 segments" in form["#progress-text"].text)
    form.click("#stop")
    form.until(form["#start"].is_enabled)
    assert (form.texts("#messages li"), form.texts("#outputs b")) == (["Stopped at long.csv."], ["a.csv"])


def test_a_language_is_chosen(page, multilingual_server):
    page.open(str(multilingual_server.base_url))
    page.until(lambda: page.texts("#named label"))
    page.click("#target-lang [value=es]")
    page.fill("[name=min_confidence]", "1")
    paste(page, "Battery", "Batería")
    [warning] = submit(page)
    assert warning.startswith("german: names no language")
    assert page.texts(".suggestion ins") == ["Acumulador"]
    page.click(".accept")
    assert page.texts("#clean .text") == ["Acumulador"]


def test_each_fault_of_a_key_has_its_message(page, strict_server):
    page.open(str(strict_server.base_url))
    page.until(lambda: page["#key-status"].text == "Enter the server's API key.")
    for key, message in (("open", "This key is wrong."), ("s€same", "This is not the key: a key has only ASCII")):
        page.press(key, Keys.ENTER)
        page.until(lambda message=message: page["#key-status"].text.startswith(message))
    page.press("sesame", Keys.ENTER)
    page.until(lambda: not page.texts("#key-form"))
    drop(page, "#files-area", ("a.csv", LAMP * 30_000))
    assert submit(page) == [
        "a.csv: 1.5 MB is more than the 1 MB that this server takes at once; split the largest file"
    ]


def test_an_app_s_files_find_their_source_among_them_or_are_given_it(form, write):
    source, german = '{"a": "Remove the battery."}', '{"a": "Entnehmen Sie die Batterie."}'
    drop(form, "body", ("de.json", german))
    assert submit(form) == ["de.json: its source file, in en, is missing; add it under Source file"]
    drop(form, "body", ("en.json", source))
    assert (submit(form), form.texts("#outputs b")) == ([], ["de.json"])
    assert form.download("#download", "de.json").decode() == german.replace("die Batterie", "den Akku")
    form.click("#file-list li:last-child .remove")
    choose(form, ".source-file", write("de.json", source))
    assert form.texts("#file-list .source") == ["Source file: de.json"]
    form["#source-lang"].send_keys("English")
    assert (submit(form), form.texts("ins")) == ([], ["den Akku"])
