"""A site that is published again, over a connection that fails."""

import shutil
from contextlib import contextmanager

import pytest
from playground_tab import Tab
from site_fixtures import served
from small_course import append

from bayeskata import playground
from bayeskata.course import Course
from bayeskata.course.settings import read_settings

pytestmark = pytest.mark.slow

WORK = "def halve(x):\n    return x // 2\n\ndef double(x):\n    return 2 * x\n"
STRICTER = "def test_halve_odd(kata):\n    assert kata.halve(1) * 2 == 1\n"


@pytest.fixture
def root(published, tmp_path):
    return shutil.copytree(published, tmp_path / "course", symlinks=True)


def republish(root, tests):
    append(Course(root).kata("halves").test_file, tests)
    site = root / "site"
    for part in site.glob("playground/python/course-*"):
        part.unlink()
    for uri, content in playground.files(read_settings(Course(root))).items():
        (site / uri).write_bytes(content if isinstance(content, bytes) else content.read_bytes())
    built = (path.relative_to(site).as_posix() for path in site.rglob("*.*"))
    playground.finish(site, [uri for uri in built if uri != "playground/edition.json"])


@contextmanager
def failing(root, pattern, instead=None):
    contents = {path: path.read_bytes() for path in (root / "site").glob(pattern)}
    assert contents
    for path in contents:
        path.write_bytes(instead) if instead else path.unlink()
    yield
    for path, content in contents.items():
        path.write_bytes(content)


def test_old_tests_never_pass_for_the_published_ones(laptop, root):
    with served(root / "site") as address:
        fetched = []
        laptop.on("request", lambda request: fetched.append(request.url.partition("?")[0]))
        tab = Tab(laptop, address).open("halves")
        with failing(root, "playground/python/wasm-*-03.bin", b"<h1>Log in to this network</h1>"):
            tab.run(WORK)
            tab.says("#status", "The connection failed")
        assert set(tab.run().values()) == {"passed"}
        parts = [url for url in fetched if url.endswith(".bin")]
        assert len(parts) == len(set(parts)) + 1  # it went on from where it had stopped
        tab.says("#network", "works offline")

        stub = Course(root).kata("halves").file
        stub.write_text("# Revised\n" + stub.read_text("utf-8"), "utf-8")
        republish(root, STRICTER)
        fetched.clear()
        for pattern, notice in [
            ("playground/edition.json", "tests may have changed"),
            ("playground/python/course-*", "new tests could not be fetched"),
        ]:
            with failing(root, pattern):
                if "python" in pattern:
                    tab.reload()
                assert tab.run()["halve"] == "passed"
                tab.says("#network", notice)
        tab.says("#standing", "untested")
        tab.sees("#changed")

        tab.press("run")  # in the tab that was left open
        tab.says("#verdict", "halve: wrong")
        tab.says("#standing", "1 of 2 steps")
        assert tab.source() == WORK
        tab.says("#new-stub:visible", "# Revised")
        assert all("/course-" in url for url in fetched if url.endswith(".bin"))


def test_a_first_visit_outlasts_a_new_edition_and_a_cut(laptop, root):
    republished = []

    def at_first_part(route):
        if not republished:
            republished.append(republish(root, STRICTER))
            (root / "site" / "assets" / "search-fr.js").unlink()  # the copy is cut there
        route.continue_()

    with served(root / "site") as address:
        laptop.context.route("**/python/*", at_first_part)
        tab = Tab(laptop, address).open("halves", "fr")
        tab.write(WORK)
        tab.press("fetch")
        tab.says("#network", "copie hors ligne est incomplète")
        assert republished
    tab.reload().press("read")  # the server is gone
    laptop.frame_locator("iframe").get_by_role("heading", name="Moitiés").wait_for()
    assert tab.run() == {"halve": "wrong", "double": "passed"}
