"""Of the faulty lines that the terminal finds, how many the workbench shows, and how soon.

    python benchmarks/diagnosis_in_browser.py FOLDER

Left out: the steps that need pandas, and a line that only raises, which comes with the verdict.
"""

import statistics
import sys
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from diagnosis import measure
from playwright.sync_api import sync_playwright

from bayeskata.course import built_in_course
from bayeskata.runner.session import in_session
from bayeskata.views.pdf import find_browser

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from playground_tab import Tab
from site_fixtures import mkdocs_build, served

# The seconds from the verdict to the lines, and their text; null after 4 s.
RUN = """async () => {
  const pause = () => new Promise((done) => setTimeout(done, 10));
  document.getElementById("run").click();
  do await pause(); while (document.querySelector("#app.running"));
  for (const start = performance.now(); performance.now() - start < 4000; await pause()) {
    const lines = document.querySelector(".suspects");
    if (lines) return [(performance.now() - start) / 1000, lines.textContent];
  }
  return null;
}"""


def is_searched_for(kata, attempt):
    if attempt.outcome != "faulty line" or kata.step(attempt.verdict.name).pandas:
        return False
    return attempt.verdict.suspects[0].mends or not attempt.verdict.chain


def seconds_to_the_line(tab, attempt):
    tab.write(attempt.source)
    tab.choose(attempt.verdict.name)
    seconds, shown = tab.page.evaluate(RUN) or (None, "")
    lines = attempt.source.split("\n")
    return seconds if any(lines[n - 1].strip() in shown for n in attempt.faulty) else None


def main(folder):
    course, results = built_in_course(), []
    with TemporaryDirectory() as site, sync_playwright() as playwright:
        built = mkdocs_build(course.root, "--site-dir", site, browser="true")
        assert built.returncode == 0, built.stdout
        with (
            served(Path(site)) as address,
            playwright.chromium.launch(executable_path=find_browser()) as browser,
        ):
            tab = Tab(browser.new_page(), address)
            for file in sorted(folder.glob("*.json")):
                kata = course.kata(file.stem)
                attempts = in_session([kata], partial(measure, file, kata, None))
                searched = filter(partial(is_searched_for, kata), attempts)
                tab.open(kata.name)
                results += [seconds_to_the_line(tab, attempt) for attempt in searched]
    times = [seconds for seconds in results if seconds is not None]
    median, ninth = statistics.median(times), statistics.quantiles(times, n=10)[-1]
    print(f"{len(times)} of {len(results)} lines: median {median:.2f} s, 9 in 10 {ninth:.2f} s")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
