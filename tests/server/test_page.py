"""The server's page in headless Chromium."""

from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

DROP = """
const [selector, name, text] = arguments, dataTransfer = new DataTransfer();
dataTransfer.items.add(new File([text], name));
document.querySelector(selector).parentNode.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
"""


class Page:
    def __init__(self, driver, server):
        self.driver = driver
        driver.get(str(server.base_url))
        self.until(lambda: self.texts("optgroup") or self["#error"].text)

    def __getitem__(self, selector):
        return self.driver.find_element(By.CSS_SELECTOR, selector)

    def until(self, condition):
        WebDriverWait(self.driver, 60, 0.05).until(lambda _: condition())

    def submit(self, form):
        self[f"#{form}-form button"].click()
        self.until(self[f"#{form}-form button"].is_enabled)

    def texts(self, selector):
        return [one.text for one in self.driver.find_elements(By.CSS_SELECTOR, selector)]


def test_a_pasted_segment_shows_its_changes_as_text(chromium, server):
    page = Page(chromium, server)
    page["#source"].send_keys("<img src=x> Close the window.")
    chromium.execute_script("arguments[0].value = '<img src=x> 🙂 Schließen Sie das Fenster.'", page["#draft"])
    page["#terms"].send_keys("window")
    page.submit("text")
    assert page["#error"].text == "Terms, line 1: write it as source = target."
    page["#terms"].send_keys(" = Dialog")
    page.submit("text")
    assert (page.texts("del"), page.texts("ins")) == (["das Fenster"], ["den Dialog"])
    assert not page.texts("#segments img")
    assert page["#segments .source"].text == "1 · <img src=x> Close the window."
    loaded = chromium.execute_script("return performance.getEntriesByType('resource').map(one => one.name)")
    assert all(name.startswith(str(server.base_url)) for name in loaded)


def test_a_language_is_chosen_and_a_doubtful_repair_is_only_suggested(chromium, multilingual_server):
    page = Page(chromium, multilingual_server)
    page["#target-lang [value=es]"].click()
    page["#source"].send_keys("Battery")
    page["#draft"].send_keys("Batería")
    page.submit("text")
    assert page.texts("ins") == ["Acumulador"]
    assert "fixed (confidence 0." in page["#segments .fixed"].text
    page["#min-confidence"].clear()
    page["#min-confidence"].send_keys("1")
    page.submit("text")
    assert (page.texts("ins"), page.texts(".suggestion")) == ([], ["Suggestion: Acumulador"])


def test_dropped_files_are_edited_and_downloaded_with_the_key(chromium, strict_server, examples, tmp_path):
    page = Page(chromium, strict_server)
    page["#key"].send_keys("sesame")
    for selector, name in {"#file": "manual.xlf", "#glossary": "terms.tbx"}.items():
        chromium.execute_script(DROP, selector, name, (examples / name).read_text(encoding="utf-8"))
    page.submit("file")
    assert any("Akku" in text for text in page.texts("ins")), page["#error"].text
    chromium.execute_cdp_cmd("Browser.setDownloadBehavior", {"behavior": "allow", "downloadPath": str(tmp_path)})
    page["#download"].click()
    page.until((tmp_path / "manual.xlf").exists)
    assert "den leeren Akku" in (tmp_path / "manual.xlf").read_text(encoding="utf-8")
    # The refusal without a key is in the log, which other tests expect to be empty.
    assert all("401" in entry["message"] for entry in chromium.get_log("browser"))
