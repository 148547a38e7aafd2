"""Fixtures for the tests of pages: one headless browser for all, which is Chromium unless BROWSER is `firefox`."""

import base64
import os
import shutil

import pytest
from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

IS_FIREFOX = os.environ.get("BROWSER") == "firefox"
QUIET = (
    "headless disable-gpu disable-quic no-first-run disable-background-networking disable-component-update disable-sync"
)
WIDE, PHONE = (1280, 900), (390, 740)


def _chromium(downloads):
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium") or ""
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    for flag in [*QUIET.split(), *["no-sandbox"] * is_root]:
        options.add_argument(f"--{flag}")
    options.set_capability("goog:loggingPrefs", {"browser": "WARNING"})
    driver = webdriver.Chrome(options, webdriver.ChromeService(shutil.which("chromedriver")))
    driver.execute_cdp_cmd("Browser.setDownloadBehavior", {"behavior": "allow", "downloadPath": str(downloads)})
    return driver


def _firefox(downloads):
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr") or shutil.which("firefox") or ""
    options.add_argument("--headless")
    options.set_preference("browser.download.folderList", 2)
    options.set_preference("browser.download.dir", str(downloads))
    options.set_preference("browser.download.alwaysOpenPanel", False)
    return webdriver.Firefox(options, webdriver.FirefoxService(shutil.which("geckodriver")))


class Page:
    def __init__(self, driver, downloads):
        self.driver, self._downloads = driver, downloads

    def __getitem__(self, selector):
        return self.driver.find_element(By.CSS_SELECTOR, selector)

    def open(self, address):
        self.driver.get(address if isinstance(address, str) else address.as_uri())

    def script(self, body, *arguments):
        return self.driver.execute_script(body, *arguments)

    def texts(self, selector):
        """Of the elements that are shown."""
        shown = "[...document.querySelectorAll(arguments[0])].filter(one => one.checkVisibility())"
        return self.script(f"return {shown}.map(one => one.textContent)", selector)

    def click(self, selector):
        """In the middle of the window, where no bar covers it."""
        self.script("arguments[0].scrollIntoView({block: 'center'})", element := self[selector])
        element.click()

    def press(self, *keys, holding=None):
        actions = ActionChains(self.driver)
        (actions.key_down(holding).send_keys(*keys).key_up(holding) if holding else actions.send_keys(*keys)).perform()

    def drag(self, element, start, end):
        """The offsets are from its centre."""
        actions = ActionChains(self.driver).move_to_element_with_offset(element, *start).click_and_hold()
        actions.move_to_element_with_offset(element, *end).release().perform()

    def fill(self, selector, text):
        """As by pasting, since a driver can type neither tabs nor emoji."""
        paste = "arguments[0].value = arguments[1]; arguments[0].dispatchEvent(new Event('input'))"
        self.script(paste, self[selector], text)

    def until(self, condition):
        return WebDriverWait(self.driver, 90, 0.05).until(lambda _: condition())

    def download(self, selector, name):
        """The content of the file that a click saves."""
        self.click(selector)
        return self.downloaded(name)

    def downloaded(self, name):
        path = self._downloads / name
        self.until(lambda: path.exists() and path.stat().st_size)
        content = path.read_bytes()
        path.unlink()
        return content

    def clipboard(self):
        field = self.script("return document.body.appendChild(document.createElement('textarea'))")
        field.send_keys(Keys.CONTROL, "v")
        return self.script("arguments[0].remove(); return arguments[0].value", field)

    def printed(self):
        """As PDF. Chromium's driver would give up too early on a busy machine."""
        if IS_FIREFOX:
            return base64.b64decode(self.driver.print_page())
        return base64.b64decode(self.driver.execute_cdp_cmd("Page.printToPDF", {})["data"])

    def resize(self, size):
        if IS_FIREFOX:
            self.driver.set_window_size(*size)
        else:
            metrics = {"width": size[0], "height": size[1], "deviceScaleFactor": 1, "mobile": False}
            self.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)

    def as_on_a_phone(self):
        self.resize(PHONE)

    def is_in_sight(self, selector):
        """Whether its top is in the window, and nothing covers it."""
        body = """const box = arguments[0].getBoundingClientRect();
            return arguments[0].contains(document.elementFromPoint(box.left + box.width / 2, box.top + 4))"""
        return self.script(body, self[selector])

    def too_wide(self):
        """What sticks out of the window, or has text that is cut off."""
        return self.script("""return [...document.querySelectorAll('body *')]
            .filter(one => one.checkVisibility() && !one.closest('select, .preview, .drop'))
            .filter(one => one.getBoundingClientRect().right > innerWidth
                || one.scrollWidth > (one.clientWidth || Infinity) + 1)
            .map(one => one.outerHTML.slice(0, 80))""")


@pytest.fixture(scope="session")
def shared_page(tmp_path_factory):
    if not shutil.which("geckodriver" if IS_FIREFOX else "chromedriver"):
        pytest.skip("needs a browser and its driver")
    downloads = tmp_path_factory.mktemp("downloads")
    with (_firefox if IS_FIREFOX else _chromium)(downloads) as driver:
        yield Page(driver, downloads)


@pytest.fixture
def page(shared_page):
    shared_page.resize(WIDE)
    yield shared_page
    shared_page.script("try { localStorage.clear() } catch {}")
    if not IS_FIREFOX:
        # The browser logs each refused request, which the page has explained.
        assert [entry for entry in shared_page.driver.get_log("browser") if entry["source"] != "network"] == []
