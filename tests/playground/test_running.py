"""Python in real Chromium. Starting it takes seconds, so each test goes a long way."""

import csv
import shutil

import pytest
from playground_tab import Tab
from site_fixtures import mkdocs_build, served
from small_course import append

from bayeskata.course import Course
from bayeskata.runner.session import run_kata
from bayeskata.runner.student import LocalStudent

pytestmark = pytest.mark.slow

POSTERIOR = "\ndef posterior(prior, likelihood):\n    {}\n"
HALVES = "def halve(x):\n    {}\n\ndef double(x):\n    return 2 * x\n"


def test_every_kata_goes_from_its_stub_to_its_solution(tab, course):
    for kata in course.katas:
        tab.open(kata.folder.name, lang=["en", "fr"][kata.number % 2])
        for source, status in [
            (None, "todo"),
            (course.solution(kata).read_text("utf-8"), "passed"),
        ]:
            due = {step.name: "elsewhere" if step.pandas else status for step in kata.steps}
            assert tab.run(source) == due, tab.page.inner_text(".playground")
            assert ("✓" if source else "NotImplementedError") in tab.text(".report")
    tab.open("01_joint_table").says("[data-status=elsewhere]", "runs on a computer")
    assert tab.text(".kataList").count("✓") == len(course.katas)


def test_a_mistake_a_loop_a_reload_no_network_and_a_grade(
    flaky_page, published, course, solution, cli, tmp_path
):
    kata = course.kata("bayes_theorem")
    mistaken = solution().decode() + POSTERIOR.format("return joint(prior, likelihood)")
    with served(published / "site") as address:
        tab = Tab(flaky_page, address).open()
        tab.says(".network", "The first run fetches about")
        tab.write(mistaken)
        tab.page.keyboard.press("Control+Enter")
        tab.says(".fetching", " MB of ")
        in_terminal = run_kata(kata, LocalStudent(kata.file, source=mistaken.encode()))
        assert tab.statuses() == in_terminal.statuses
        tab.says("li > details[open] > summary", "posterior wrong, not-normalised")
        assert str(in_terminal.step("posterior").message) in tab.text("li > details[open]")
        tab.press("hint")
        tab.says(".network", "works offline")

        looping = solution().decode() + POSTERIOR.format("while True: pass")
        statuses = tab.run(looping)
        assert statuses.pop("posterior") == "timeout"
        assert statuses["joint"] == "passed" and "todo" not in statuses.values()

    # The server is gone.
    tab.page.reload()
    tab.says("li > details[open]", "still running after")
    assert tab.source() == looping
    tab.open(lang="fr").says("li > details[open]", "tournait encore")
    assert tab.page.locator(".hint:visible").count() == 1
    assert set(tab.run(solution().decode()).values()) == {"passed"}
    tab.open("03_odds_form").write("# begun\n")

    tab.download(tmp_path / "class" / "Awa.zip")
    graded = cli("grade", "class", "--out", "marks", "--kata", "2", cwd=tmp_path)
    assert graded.returncode == 0, graded.stdout + graded.stderr
    with (tmp_path / "marks" / "grades.csv").open(encoding="utf-8-sig") as file:
        [row] = csv.DictReader(file)
    assert row["total"] == str(sum(step.points for step in kata.steps))


def test_code_that_misbehaves_costs_one_step(tab):
    tab.open("20_halves")
    markup = "<img src=x onerror=alert(1)>"
    tab.run(HALVES.format(f"print({markup!r}); return {markup!r}"))
    assert tab.page.text_content("[data-step=halve]").count(markup) == 2
    assert tab.page.locator(".playground img").count() == 0

    for body, status, words in [
        ("while True:\n        try: x += 1\n        except: pass", "timeout", "Go to line"),
        ("return halve(x)", "error", "calls itself without end"),
        ("return input()", "error", "waits for the keyboard"),
        ("import numpy", "error", "No module named 'numpy'"),
        ("return x / 2", "inexact", "a float"),
        ("return sum(range(10**15))", "timeout", "still running after"),  # it ends the worker
    ]:
        assert tab.run(HALVES.format(body)) == {"halve": status, "double": "passed"}
        tab.says("li > details[open]", words)

    endless = HALVES.format("pass") + "sum(range(10**15))\n"
    assert tab.run(endless) == {"halve": "timeout", "double": "timeout"}
    tab.press("run")
    tab.press("stop")
    tab.says(".status", "Stopped")
    assert tab.source() == endless


def test_a_broken_download_resumes_and_a_new_edition_arrives(flaky_page, published, tmp_path):
    root = shutil.copytree(published, tmp_path / "course", ignore=shutil.ignore_patterns("npm-*"))
    kata = Course(root).kata("halves")
    with served(root / "site") as address:
        fetched = []
        flaky_page.on("request", lambda request: fetched.append(request.url.partition("?")[0]))
        tab = Tab(flaky_page, address).open("20_halves")
        part = next((root / "site").glob("playground/python/wasm-*-03.bin"))
        content = part.read_bytes()
        part.write_bytes(b"<h1>Log in to use this network</h1>")
        work = HALVES.format("return x // 2")
        tab.run(work)
        tab.says(".status", "The connection failed")
        part.write_bytes(content)
        assert set(tab.run().values()) == {"passed"}
        parts = [url for url in fetched if url.endswith(".bin")]
        assert len(parts) == len(set(parts)) + 1
        tab.says(".network", "works offline")

        append(kata.test_file, "def test_halve_odd(kata):\n    assert kata.halve(1) * 2 == 1\n")
        kata.file.write_text("# Revised\n" + kata.file.read_text("utf-8"), "utf-8")
        (root / "docs" / "index.md").write_text("# Second term\n", "utf-8")
        append(root / "mkdocs.yml", "    katas: [2, 20]\n")
        built = mkdocs_build(root, browser="true")
        assert built.returncode == 0, built.stdout
        fetched.clear()
        tab.open("20_halves").says(".status", "have changed since")
        assert tab.source() == work
        tab.says(".newStub:visible", "# Revised")
        tab.says(".network", "works offline")
        assert tab.run()["halve"] == "wrong"
        assert all("/course-" in url for url in fetched if url.endswith(".bin"))
    tab.page.goto(f"{address}/")  # the server is gone, and this page was never visited
    tab.page.get_by_role("heading", name="Second term").wait_for()


def test_it_runs_where_the_browser_keeps_nothing(tab):
    """As on plain http, with storage turned off."""
    tab.page.add_init_script(
        "delete Navigator.prototype.serviceWorker; delete Navigator.prototype.storage;"
        "delete window.caches; Storage.prototype.setItem = () => { throw new Error() }"
    )
    tab.open("20_halves").says(".unsaved", "cannot store your work")
    tab.says(".network", "the browser keeps no offline copy")
    assert tab.run(HALVES.format("return x // 2")) == {"halve": "passed", "double": "passed"}
