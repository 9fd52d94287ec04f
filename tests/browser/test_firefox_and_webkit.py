"""The same short visits in Firefox and in WebKit, which Playwright can drive only in builds of its own."""

import os
import subprocess

import pytest
from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.browser.test_nothing_is_cut_off import CLIPPED, NINE_ROWS
from tests.programs import program
from tests.servers import free_port

# As over a school's network: WebKit forgets a click long before such an answer comes.
SLOW_SERVER = """const real = fetch
window.fetch = (...call) => real(...call).then((reply) => new Promise((done) => setTimeout(done, 1200, reply)))"""


def firefox(environment):
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr")
    # A proxy that is not there keeps Firefox's own requests on this computer.
    nowhere = f"127.0.0.1:{free_port()}"
    options.proxy = webdriver.Proxy({"httpProxy": nowhere, "sslProxy": nowhere})
    return webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver"), env=environment))


def webkit(environment):
    service = webdriver.WebKitGTKService(program("WebKitWebDriver"), env=environment)
    return webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service)


@pytest.fixture(scope="module")
def display():
    """A screen that no one sees, with a clipboard of its own."""
    command = [program("Xvfb"), "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1400x1000x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        yield f":{screen.stdout.readline().strip()}"
        screen.terminate()


@pytest.fixture(scope="module", params=[firefox, webkit])
def driver(request, display):
    """Given its driver's path, Selenium runs no manager, so it downloads and reports nothing."""
    with request.param(os.environ | {"DISPLAY": display, "GDK_BACKEND": "x11", "LANGUAGE": "en"}) as running:
        running.set_window_size(1300, 950)
        yield running


class Tab:
    def __init__(self, driver, root):
        self.driver, self.root = driver, root

    def open(self, path):
        self.driver.get(self.root + path)
        self.find(".avglens .content")
        self.run("window.faults = []; addEventListener('error', (event) => faults.push(event.message))")

    def run(self, script):
        return self.driver.execute_script(script)

    def until(self, holds):
        return WebDriverWait(self.driver, 30, 0.05).until(lambda _: holds())

    def find(self, selector):
        return self.until(lambda: self.driver.find_element(By.CSS_SELECTOR, selector))

    def text(self, selector):
        return self.find(selector).get_property("textContent")

    def style(self, selector, name):
        return self.find(selector).value_of_css_property(name)

    def pasted(self):
        self.run("document.body.insertAdjacentHTML('beforeend', '<textarea id=pasted></textarea>')")
        self.run("document.getElementById('pasted').focus()")
        ActionChains(self.driver).key_down(Keys.CONTROL).send_keys("v").key_up(Keys.CONTROL).perform()
        return self.until(lambda: self.find("#pasted").get_property("value"))


@pytest.fixture
def tab(driver, server):
    opened = Tab(driver, server.url)
    yield opened
    opened.run("sessionStorage.clear(); Storage.prototype.setItem = () => {}")  # the next test is a new visitor
    assert opened.run("return faults") == []


@pytest.mark.parametrize("host", ["server", "site"])
def test_an_edit_moves_the_report_the_picture_and_the_address(tab, site, host):
    if host == "site":
        tab.root = site
    tab.open("?example=photos")
    assert tab.text('[data-figure="macro.recall"]') == "0.42"
    tab.find('[data-cell="pred:0:3"]').click()
    tab.until(lambda: tab.text('[data-figure="macro.recall"]') == "0.67")
    tab.until(lambda: "+1/4" in tab.text("[data-picture]"))
    tab.until(lambda: "pred=0011,0011,1100" in tab.driver.current_url)


def test_pointing_shows_a_figure_and_lights_a_terms_cells(tab):
    tab.open("?example=photos")
    ActionChains(tab.driver).move_to_element(tab.find('[data-figure="samples.f1"]')).perform()
    tab.find('[data-picture="samples.f1"]')
    ActionChains(tab.driver).move_to_element(tab.find(".legend .key-fp")).perform()
    tab.until(lambda: tab.style('[data-cell="pred:1:3"]', "outline-style") == "solid")
    assert tab.style('[data-cell="pred:0:0"]', "outline-style") == "none"


def test_copy_as_fills_the_clipboard_though_the_text_comes_late(tab):
    tab.open("?example=photos")
    tab.run(SLOW_SERVER)
    tab.find("#copy-as-latex").click()
    tab.find('[data-copied="export"]:not([hidden])')
    assert r"\frac{5}{12}" in tab.pasted()


def test_without_the_clipboard_api_the_copy_button_copies(tab):
    tab.open("?example=films")
    tab.run("delete window.ClipboardItem")  # as on a plain-HTTP address
    tab.find("#copy-as-python").click()
    tab.find('[data-copy="export"]').click()
    assert "sklearn" in tab.pasted()


def test_glossary_words_are_dotted(tab):
    tab.open("learn?lesson=3")
    assert tab.style(".word", "text-decoration-line") == "underline"
    assert tab.style(".word", "text-decoration-style") == "dotted"


@pytest.mark.parametrize(
    "path", [NINE_ROWS, "check", "?example=rare&show=samples.f1&present=1"], ids=["nine rows", "check", "present"]
)
def test_nothing_is_cut_off(tab, path):
    tab.open(path)
    tab.until(lambda: tab.run("return document.fonts.status") == "loaded")
    assert tab.run(f"return (\n{CLIPPED})()") == []


@pytest.mark.parametrize("driver", [webkit], indirect=True)
def test_many_quick_edits_stay_under_the_history_limit(tab):
    tab.open("?example=photos")
    tab.driver.set_script_timeout(120)
    tab.driver.execute_async_script("""(async () => {
      for (let flip = 0; flip < 131; flip++) {
        document.querySelector('[data-cell="pred:0:0"]').click()
        await new Promise((done) => setTimeout(done, 70))
      }
    })().then(arguments[0])""")
    tab.until(lambda: "pred=1010,0011,1100" in tab.driver.current_url)
