"""Python in real Chromium. Starting it takes seconds, so each test goes a long way."""

import csv
import io
import zipfile

import pytest
from playground_tab import Tab
from site_fixtures import served

from bayeskata.document import html
from bayeskata.runner.session import in_session
from bayeskata.runner.student import LocalStudent
from bayeskata.views.results import explained

pytestmark = pytest.mark.slow

SLIP = """
def evidence(prior, likelihood):
    total = 1
    for p in joint(prior, likelihood).values():
        total += p
    return total
"""
HALVES = "def halve(x):\n    {}\n\ndef double(x):\n    return 2 * x\n"
PATIENT = """() => {
  const wait = setTimeout;
  window.setTimeout = (action, ms, ...rest) => wait(action, ms > 1000 ? 1e6 : ms, ...rest);
}"""
RUN_THEN_STOP = """() => {
  const [run, stop, status] = ["run", "stop", "status"].map((id) => document.getElementById(id));
  const watcher = new MutationObserver(() => {
    if (!status.textContent.startsWith("Running")) return;
    watcher.disconnect();
    stop.click();
  });
  watcher.observe(status, { childList: true });
  run.click();
}"""
# Both act on the verdict, before any news of the search for faulty lines can come.
RUN_AND_AWAIT_VERDICT = """
  const byId = (id) => document.getElementById(id);
  byId("run").click();
  await new Promise((judged) => new MutationObserver(() => byId("stop").hidden && judged())
    .observe(byId("stop"), { attributes: true }));
"""
RUN_THEN_HINT = f"""async () => {{ {RUN_AND_AWAIT_VERDICT}
  document.querySelector("[data-action=hint]").click();
  return document.activeElement.getBoundingClientRect().top;
}}"""
RUN_THEN_RUN = f"""async (insert) => {{ {RUN_AND_AWAIT_VERDICT}
  const {{ view }} = document.querySelector(".cm-content").cmTile;
  view.dispatch({{ changes: {{ from: 0, to: view.state.doc.length, insert }} }});
  window.judged = [];
  const {{ setItem }} = Storage.prototype;
  Storage.prototype.setItem = function (key, value) {{
    if (key.includes(" results ")) judged.push(JSON.parse(value).source);
    setItem.call(this, key, value);
  }};
  byId("run").click();
}}"""
# The text of the page's diagnosis, and that of the same box with other HTML in it.
BOTH_TEXTS = """(box, innerHTML) =>
  [box, Object.assign(box.cloneNode(), { innerHTML })].map((each) => each.textContent)"""


def in_terminal(kata, source):
    student = LocalStudent(kata.file, source=source.encode())

    def work(judge):
        [verdict] = judge.run(kata, student, steps=["evidence"])
        return judge.locate(kata, student, verdict, seconds=60)

    return in_session([kata], work)


def test_a_slip_then_every_kata_then_no_network_and_a_grade(
    laptop, published, course, solution, cli, tmp_path
):
    kata, workers = course.kata("bayes_theorem"), []
    laptop.on("worker", lambda worker: workers.append(worker))
    with served(published / "site") as address:
        tab = Tab(laptop, address).open()
        tab.says("#network", "The first run fetches about")
        slipped = solution().decode().replace("def evidence(", "def _unused(") + SLIP
        tab.write(slipped)
        tab.choose("joint")
        laptop.keyboard.press("Control+Enter")
        tab.says("#verdict", "evidence: wrong")
        line = slipped.split("\n").index("    total = 1") + 1
        laptop.get_by_role("button", name=f"Go to line {line}").click()
        assert tab.line() == line
        tab.sees("#statement h2", "#verdict", ".faulty.cm-activeLine", "#run")
        same = html.write(explained(kata, in_terminal(kata, slipped)))
        ours, theirs = laptop.locator("#diagnosis").evaluate(BOTH_TEXTS, same)
        assert ours == theirs
        laptop.wait_for_selector("#hints .spot", state="attached")
        tab.press("hint")
        tab.says("#hints > :visible", "total = 1")  # it starts from this failure
        laptop.press(".cm-content", "ControlOrMeta+Home")
        laptop.keyboard.press("Enter")
        tab.says("#verdict", "evidence: wrong")  # wherever the cursor goes
        laptop.get_by_role("button", name="Go to line").click()
        assert (tab.line(), tab.text(".faulty")) == (line + 1, "total = 1")
        tab.says("#network", "works offline")

        laptop.set_viewport_size({"width": 360, "height": 640})
        assert not laptop.is_visible("#network")
        tab.write("\n\n" + slipped)
        laptop.focus("#run")
        place = laptop.evaluate(RUN_THEN_HINT)
        laptop.wait_for_selector("#hints .spot", state="attached")
        assert laptop.locator("#hints > :focus").bounding_box()["y"] == pytest.approx(place, abs=1)
        laptop.set_viewport_size({"width": 360, "height": 330})
        tab.run(slipped.replace("total = 1", "return 7"))
        laptop.wait_for_selector(".typing")
        tab.sees("#verdict", ".call tr:not(.input)", ".call tr:last-child")
        laptop.set_viewport_size({"width": 360, "height": 640})
        assert set(tab.run(slipped + " x = 1\n").values()) == {"unrun"}
        assert laptop.locator("[data-mark='✗']").count() == 0
        assert tab.text("#standing") == "the file does not load"
        tab.my_work()
        tab.sees("#work .offline")
        laptop.set_viewport_size({"width": 1366, "height": 660})

        tab.write(slipped)
        laptop.evaluate(RUN_THEN_RUN, solution().decode())
        tab.says("#standing", "✓")
        assert set(laptop.evaluate("judged")) == {solution().decode()}  # the search was cancelled

        buffer = io.BytesIO()
        with zipfile.ZipFile(buffer, "w") as archive:
            for each in course.katas:
                archive.write(course.solution(each), each.file.name)
        tab.load("all.zip", buffer.getvalue())
        tab.says("#notice", "Loaded")
        tab.says(f"#katas li:nth-child({len(course.katas)})", "✓")
        assert tab.text("#katas").count("✓") == len(course.katas)
        tab.close()
        tab.open("joint_table").page.locator("[data-status=elsewhere]").first.click()
        tab.says("#diagnosis", "needs pandas")
        assert len(workers) == 1

    # The server is gone.
    tab.open(lang="fr").says("#standing", "✓")
    mistaken = "\ndef posterior(prior, likelihood):\n    return joint(prior, likelihood)\n"
    source = solution().decode().replace("def posterior(", "def _unused(") + mistaken
    assert tab.run(source)["posterior"] == "wrong"
    tab.says("#network", "Pas de connexion")
    assert "not-normalised" not in laptop.inner_text("#app")
    tab.write(solution().decode())
    tab.press("read")
    laptop.frame_locator("iframe").locator("h1").wait_for()

    tab.download(tmp_path / "class" / "Awa.zip")
    graded = cli("grade", "class", "--out", "marks", "--kata", "2", cwd=tmp_path)
    assert graded.returncode == 0, graded.stdout + graded.stderr
    with (tmp_path / "marks" / "grades.csv").open(encoding="utf-8-sig") as file:
        [row] = csv.DictReader(file)
    assert row["total"] == str(sum(step.points for step in kata.steps))


def test_code_that_misbehaves_costs_one_step_even_where_the_browser_keeps_nothing(laptop, address):
    laptop.add_init_script(  # as on plain http, with storage turned off
        "delete Navigator.prototype.serviceWorker; delete Navigator.prototype.storage;"
        "delete window.caches; Storage.prototype.setItem = () => { throw new Error() }"
    )
    workers = []
    laptop.on("worker", lambda worker: workers.append(worker))
    tab = Tab(laptop, address).open("halves")
    tab.says("#network", "the browser keeps no offline copy")
    markup = "<img src=x onerror=alert(1)>"
    tab.run(HALVES.format(f"print({markup!r}); return {markup!r}"))
    assert tab.text("#diagnosis").count(markup) >= 2
    assert laptop.locator("#app img").count() == 0

    for body, status, words in [
        ("while True:\n        try: print(x)\n        except: pass", "timeout", "still running"),
        ("return halve(x)", "error", "calls itself without end"),
        ("return input()", "error", "waits for the keyboard"),
        ("import numpy", "error", "numpy"),
        ("return x / 2", "inexact", "a float"),
        ("return [0] * 10**8 * 3", "error", "memory"),
    ]:
        assert tab.run(HALVES.format(body)) == {"halve": status, "double": "passed"}
        tab.says("#diagnosis", words)
        assert all(
            pre.bounding_box()["height"] < 200 for pre in laptop.locator("pre:visible").all()
        )

    endless = HALVES.format("return sum(range(10**15))")  # only ending the worker stops it
    assert tab.run(endless) == {"halve": "timeout", "double": "passed"}

    # Stop keeps the verdicts, and Python, which here may take as long as it needs to obey.
    laptop.evaluate(PATIENT)
    started = len(workers)
    tab.write(HALVES.format("while True: pass"))
    laptop.evaluate(RUN_THEN_STOP)
    tab.says("#status", "Stopped")
    assert tab.statuses()["double"] == "passed"
    assert tab.run(HALVES.format("return x // 2")) == {"halve": "passed", "double": "passed"}
    assert len(workers) == started
