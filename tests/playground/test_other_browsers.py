"""A short path through Firefox and WebKit: a lesson's maths, a figure, an exercise and a kata."""

import shutil
import subprocess
from contextlib import ExitStack
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.webdriver.support.ui import WebDriverWait
from site_fixtures import mkdocs_build, served

from bayeskata.exercises import templates

pytestmark = pytest.mark.slow

PATIENCE = 90
OVERFLOWING = """[...document.querySelectorAll(".formula.scroll")]
  .filter((box) => box.scrollWidth > box.clientWidth + 1 || box.scrollHeight > box.clientHeight + 9)
  .length"""
FRACTION = """[...document.querySelector(".formula.scroll mfrac").children]
  .map((part) => part.getBoundingClientRect().top)"""
WRITE = """const view = document.querySelector(".cm-content").cmTile.view;
view.dispatch({changes: {from: 0, to: view.state.doc.length, insert: arguments[0]}})"""


def program(name):
    return shutil.which(name) or pytest.skip(f"{name} is not installed")


def firefox(stack):
    options = webdriver.FirefoxOptions()
    options.add_argument("-headless")
    options.binary_location = program("firefox-esr")
    return webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver")))


def webkit(stack):
    service = webdriver.WebKitGTKService(program("WebKitWebDriver"))
    command = [program("Xvfb"), "-displayfd", "1", "-screen", "0", "1400x900x24"]
    screen = stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
    stack.callback(screen.terminate)
    service.env = {**service.env, "DISPLAY": f":{screen.stdout.readline().strip()}"}
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
    options.add_argument("--automation")
    return webdriver.WebKitGTK(options, service)


class Browser:
    def __init__(self, driver):
        self.driver = driver

    def until(self, condition):
        WebDriverWait(self.driver, PATIENCE).until(lambda _: self.value(condition), condition)

    def value(self, expression):
        return self.driver.execute_script(f"return {expression}")

    def find(self, selector):
        self.until(f"document.querySelector({selector!r})?.getClientRects().length")
        element = self.driver.find_element("css selector", selector)
        self.driver.execute_script("arguments[0].scrollIntoView({block: 'center'})", element)
        return element

    def run(self, source):
        self.driver.execute_script(WRITE, source.decode())
        self.find("#run").click()


@pytest.fixture(params=[firefox, webkit])
def browser(request, monkeypatch):
    monkeypatch.setenv("SE_OFFLINE", "true")
    with ExitStack() as stack:
        driver = request.param(stack)
        stack.callback(driver.quit)
        driver.set_window_size(1366, 800)
        yield Browser(driver)


@pytest.fixture(scope="module")
def with_a_lesson(published, course, tmp_path_factory):
    root = tmp_path_factory.mktemp("browsers") / "course"
    shutil.copytree(published, root, symlinks=True, ignore=shutil.ignore_patterns("site"))
    kata = course.kata(2)
    shutil.copy(course.lesson(kata), root / "docs/lessons")
    shutil.copy(kata.folder / "exercises.py", root / "katas" / kata.folder.name)
    built = mkdocs_build(root, browser="true")
    assert built.returncode == 0, built.stdout
    with served(root / "site") as address:
        yield address


def test_a_lesson_and_its_kata(browser, with_a_lesson, course, solution):
    browser.driver.get(f"{with_a_lesson}/fr/02_bayes_theorem.html")
    browser.until("document.fonts.status === 'loaded'")
    numerator, denominator = browser.value(FRACTION)
    assert numerator < denominator
    assert browser.value(OVERFLOWING) == 0

    browser.find(".live-figure .guesses button").click()
    assert "1/6" in browser.find(".live-figure .words").text
    browser.find(".live-figure input").send_keys(webdriver.Keys.ARROW_RIGHT)
    assert "1/6" not in browser.find(".live-figure .words").text

    answer = templates(course.kata(2))[0].draw(0).parts[0].answer
    browser.find(".exercise input").send_keys(f"{answer}{webdriver.Keys.ENTER}")
    browser.find(".exercise [data-verdict=exact]")

    browser.driver.get(f"{with_a_lesson}/fr/workbench.html#bayes_theorem")
    browser.find("#steps button")
    browser.run(solution("return sum(", "return 1 + sum("))
    browser.find("[data-step=evidence][data-status=wrong]")
    browser.find(".faulty")
    browser.run(solution())
    browser.until("!document.querySelector('[data-step]:not([data-status=passed]), .running')")
