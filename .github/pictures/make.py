"""The README's pictures. Give it a site that was built with BAYESKATA_BROWSER=true."""

import sys
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

from bayeskata.course import built_in_course
from bayeskata.course.translation import translated
from bayeskata.views.pdf import find_browser

HERE = Path(__file__).parent
sys.path.append(str(HERE.parents[1] / "tests"))

from site_fixtures import served  # noqa: E402

JOINT = "return {h: prior[h] * likelihood[h] for h in prior}"
EVIDENCE = """total = 1
    for p in joint(prior, likelihood).values():
        total += p
    return total"""


def workbench(page: Page, address: str) -> None:
    kata = built_in_course().kata("bayes_theorem")
    attempt = translated(kata, kata.stub, "en")
    for body in (JOINT, EVIDENCE):
        attempt = attempt.replace("raise NotImplementedError", body, 1)
    page.set_viewport_size({"width": 1180, "height": 620})
    page.goto(f"{address}/en/workbench.html#{kata.name}/evidence")
    page.locator(".cm-content").click()
    page.keyboard.press("Control+A")
    page.keyboard.insert_text(attempt)
    page.locator("#run").click()
    page.locator("#diagnosis .suspects").wait_for(timeout=120_000)
    page.locator("[data-step=evidence]").click()
    page.screenshot(path=HERE / "workbench.png")


def figure(page: Page, address: str) -> None:
    page.set_viewport_size({"width": 360, "height": 620})
    page.goto(f"{address}/fr/02_bayes_theorem.html")
    page.locator(".live-figure .guesses button").last.click()
    page.locator(".live-figure .board").evaluate("board => board.scrollIntoView({block: 'end'})")
    page.screenshot(path=HERE / "figure.png")


if __name__ == "__main__":
    with served(Path(sys.argv[1]).resolve()) as address, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_browser())
        for take in (workbench, figure):
            take(browser.new_page(), address)
