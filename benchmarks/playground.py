"""The workbench: the first Run against a warm one, a warm one against cold `pytest`, and the
download. Every figure in the browser is taken again with its CPU slowed four times.

A first Run comes after 8 s of typing, with Python already stored. pytest loads no plugin but ours,
and skips the steps that need pandas, as the page does.
"""

import json
import shutil
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from statistics import geometric_mean, median
from tempfile import TemporaryDirectory
from threading import Event, Thread

import psutil
from harness import Row, cold_pytest, report, side_by_side
from playwright.sync_api import sync_playwright

from bayeskata.course import Course, built_in_course
from bayeskata.views.pdf import find_browser
from bayeskata.workspace.install import install

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from playground_tab import Tab
from site_fixtures import mkdocs_build, served

FIRST, FURTHER = "bayes_theorem", ("odds_form", "enumeration")
TYPING_SECONDS = 8
SLICE_SECONDS = 0.005
SLIP = "def evidence(prior, likelihood):\n    return 1 + sum(joint(prior, likelihood).values())\n"

# The seconds from the click to the drawn verdict, and to a faulty line if one is awaited.
RUN = """async (faulty) => {
  const start = performance.now();
  const until = (selector) => new Promise((done) => {
    const look = () => document.querySelector(selector) && done((performance.now() - start) / 1000);
    new MutationObserver(look).observe(document.body, { subtree: true, attributes: true });
    look();
  });
  document.getElementById("run").click();
  const verdict = await until("#app:not(.running)");
  return faulty ? (await until(".faulty")) - verdict : verdict;
}"""


@contextmanager
def slowed(times):
    """Chromium's own throttling leaves workers out, so its renderers are paused from outside."""
    over = Event()

    def throttle():
        renderers, listed = [], 0
        while not over.wait(SLICE_SECONDS):
            with suppress(psutil.Error):
                if time.monotonic() > listed + 1:
                    ours, listed = psutil.Process().children(recursive=True), time.monotonic()
                    renderers = [p for p in ours if "--type=renderer" in " ".join(p.cmdline())]
            for action in (psutil.Process.suspend, psutil.Process.resume):
                for renderer in renderers:
                    with suppress(psutil.Error):
                        action(renderer)
                time.sleep(SLICE_SECONDS * (times - 1) * (action is psutil.Process.suspend))

    thread = Thread(target=throttle if times > 1 else None)
    thread.start()
    try:
        yield
    finally:
        over.set()
        thread.join()


def run(tab):
    seconds = tab.page.evaluate(RUN)
    assert "solved" in tab.text("#status"), tab.text("#app")
    return seconds


def first_and_warm(tab, kata):
    tab.open(kata.name).write(kata.file.read_text("utf-8"))
    tab.page.wait_for_timeout(1000 * TYPING_SECONDS)
    return run(tab), median(run(tab) for _ in range(3))


def rows(tab, course, times):
    note = f", CPU slowed {times} times" * (times > 1)
    tab.page.goto("about:blank")
    with slowed(times):
        first, warm = first_and_warm(tab, kata := course.kata(FIRST))
        tab.write(kata.file.read_text("utf-8").replace("def evidence(", "def _unused(") + SLIP)
        tab.choose("evidence")
        line = tab.page.evaluate(RUN, True)
        further = [first_and_warm(tab, course.kata(name)) for name in FURTHER]
    firsts, warms = map(geometric_mean, zip(*further, strict=True))
    goal = 2 if times == 1 else None  # slowed, Python takes longer to start than the typing lasts
    return [
        Row(f"first Run on the first kata{note}", first, "a warm Run", warm, goal),
        Row(f"first Run on a further kata{note}", firsts, "a warm Run", warms, 2),
        Row(f"from the verdict to the faulty line{note}", line, "the time allowed", 3, 1),
    ]


def against_pytest(tab, kata):
    skipped = " and ".join(f"not test_{step.name}" for step in kata.steps if step.pandas)
    cold = cold_pytest("-k", skipped, kata.folder, cwd=kata.folder.parents[1])
    tab.open(kata.name).write(kata.file.read_text("utf-8"))
    run(tab)
    return median(run(tab) for _ in range(3)), *side_by_side(cold, repeat=3)


def measure():
    built_in = built_in_course()
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        site, workspace = Path(folder, "site"), Path(folder, "workspace")
        built = mkdocs_build(built_in.root, "--site-dir", site, browser="true")
        assert built.returncode == 0, built.stdout
        files = json.loads((site / "playground" / "edition.json").read_bytes())["files"]
        install(workspace, built_in, "en")
        course = Course(workspace)
        for kata in course.katas:
            shutil.copy(built_in.solution(kata), kata.file)

        with (
            served(site) as address,
            playwright.chromium.launch(executable_path=find_browser()) as browser,
        ):
            tab = Tab(browser.new_page(viewport={"width": 1366, "height": 660}), address)
            tab.open(FIRST).write(course.kata(FIRST).file.read_text("utf-8"))
            ever = run(tab)
            tab.says("#network", "now works offline")
            found = [*rows(tab, course, 1), *rows(tab, course, 4)]
            pairs = [against_pytest(tab, course.kata(name)) for name in (FIRST, *FURTHER)]

    warm, cold = map(geometric_mean, zip(*pairs, strict=True))
    megabytes = sum(file["size"] for file in files) / 1e6
    return [
        *found,
        Row(f"warm Run, geometric mean of {len(pairs)} katas", warm, "pytest", cold, 1),
        Row(f"first result ever, fetching {megabytes:.1f} MB from this machine", ever),
    ]


if __name__ == "__main__":
    report(measure())
