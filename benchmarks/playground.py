"""A run in the page against cold `pytest`, on every kata's solution; and the wait for the first.

pytest loads no plugin but ours, and skips the steps that need pandas, as the page does.
"""

import json
import shutil
import sys
from pathlib import Path
from statistics import geometric_mean
from tempfile import TemporaryDirectory

from harness import Row, cold_pytest, report, seconds, side_by_side
from playwright.sync_api import sync_playwright

from bayeskata.course import Course, built_in_course
from bayeskata.views.pdf import find_browser
from bayeskata.workspace.install import install

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from playground_tab import Tab
from site_fixtures import mkdocs_build, served

# From the click to the drawn verdict, with none of Playwright's polling.
RUN = """() => new Promise((done) => {
  const box = document.querySelector(".playground");
  const ended = () => box.matches(".running") || done(box.querySelector(".status").textContent);
  box.querySelector("[data-action=run]").click();
  new MutationObserver(ended).observe(box, { attributeFilter: ["class"] });
})"""


def same_tests_cold(kata):
    skipped = " and ".join(f"not test_{step.name}" for step in kata.steps if step.pandas)
    return cold_pytest("-k", skipped, kata.folder, cwd=kata.folder.parents[1])


def times(tab, kata):
    """The page's first run, a warm run, and cold pytest."""

    def run():
        assert "solved" in tab.page.evaluate(RUN)

    tab.open(kata.folder.name).load(kata.file.name, kata.file.read_bytes())
    tab.says(".notice", "Loaded")
    first = seconds(run)
    tab.says(".network", "now works offline")
    return first, *side_by_side(run, same_tests_cold(kata), repeat=3)


def measure():
    course = built_in_course()
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        site, workspace = Path(folder, "site"), Path(folder, "workspace")
        built = mkdocs_build(course.root, "--site-dir", site, browser="true")
        assert built.returncode == 0, built.stdout
        files = json.loads((site / "playground" / "edition.json").read_bytes())["files"]
        install(workspace, course, "en")
        katas = Course(workspace).katas
        for kata in katas:
            shutil.copy(course.solution(kata), kata.file)
        same_tests_cold(katas[0])()

        with (
            served(site) as address,
            playwright.chromium.launch(executable_path=find_browser()) as browser,
        ):
            tab = Tab(browser.new_page(), address)
            found = {kata.name: times(tab, kata) for kata in katas}

    (ever, *firsts), warm, cold = zip(*found.values(), strict=True)
    worst = max(found, key=lambda name: found[name][1] / found[name][2])
    megabytes = sum(file["size"] for file in files) / 1e6
    mean = f"warm run, geometric mean of {len(found)} katas"
    return [
        Row(mean, geometric_mean(warm), "pytest", geometric_mean(cold), 1),
        Row(f"warm run, worst kata ({worst})", found[worst][1], "pytest", found[worst][2], 1),
        Row(f"first result ever, fetching {megabytes:.1f} MB from this machine", ever),
        Row("first result in another kata's page", geometric_mean(firsts)),
    ]


if __name__ == "__main__":
    report(measure())
