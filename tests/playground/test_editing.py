"""The editor and a student's work, without starting Python."""

import io
import json
import zipfile

import pytest
from axe_playwright_python.sync_playwright import Axe
from playground_tab import Tab
from site_fixtures import served

from bayeskata.course.translation import translated

pytestmark = pytest.mark.slow

PATH = "katas/02_bayes_theorem/bayes_theorem.py"


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


@pytest.fixture
def stub(course):
    kata = course.kata("bayes_theorem")
    return {lang: translated(kata, kata.stub, lang) for lang in ("en", "fr")}


def test_reading_fetches_none_of_it_and_editing_no_python(tab):
    fetched = []
    tab.page.on("request", lambda request: fetched.append(request.url))
    tab.page.goto(f"{tab.address}/en/02_bayes_theorem.html")
    tab.page.get_by_role("button", name="Open the editor").scroll_into_view_if_needed()
    assert not [url for url in fetched if "/playground/" in url or "service-worker" in url]
    tab.open().write("x = 1\n")
    tab.says(".network", "MB")
    assert not [url for url in fetched if "/python/" in url]


def test_from_a_folder_the_page_says_why(page, published):
    page.goto((published / "site" / "fr" / "02_bayes_theorem.html").as_uri())
    assert page.get_by_text("ouverte depuis un dossier").is_visible()
    assert not page.locator(".playground button").is_visible()


def test_work_outlasts_a_reload_a_language_and_a_second_tab(tab, stub):
    assert tab.open().source() == stub["en"]
    assert tab.open(lang="fr").source() == stub["fr"]
    tab.write("# à moi\n")
    tab.says(".saved", "enregistré")
    assert tab.open().source() == "# à moi\n"
    other = Tab(tab.page.context.new_page(), tab.address).open()
    other.write("# newer\n")
    tab.says(".cm-content", "# newer")
    records = tab.page.evaluate("Object.entries(localStorage)")
    assert {json.loads(value)["format"] for key, value in records if "bayeskata" in key} == {1}


def test_two_courses_on_one_host_keep_apart(page, published, stub, tmp_path):
    for name in ("bayes", "bayes2"):
        (tmp_path / name).symlink_to(published / "site", target_is_directory=True)
    with served(tmp_path / "bayes") as address:
        Tab(page, address).open().write("# mine\n")
        second = Tab(page, f"{address}2").open()
        assert second.source() == stub["en"]
        second.write("# other\n")
        page.on("dialog", lambda dialog: dialog.accept())
        page.get_by_text("All my katas").click()
        second.press("erase")
        assert second.open().source() == stub["en"]
        assert Tab(page, address).open().source() == "# mine\n"


def test_a_reset_and_a_load_can_be_undone(tab, stub, tmp_path):
    tab.open("03_odds_form").write("# odds\n")
    tab.open().write("# première\n")
    saved = tab.download(tmp_path / "work.zip")
    with zipfile.ZipFile(saved) as archive:
        assert archive.namelist() == [PATH, "katas/03_odds_form/odds_form.py"]

    tab.press("reset")
    assert tab.source() == stub["en"]
    tab.press("undo")
    assert tab.source() == "# première\n"

    tab.write("# second\n")
    tab.load("work.zip", saved.read_bytes())
    tab.says(".notice", "Loaded: bayes_theorem.py.")
    assert tab.source() == "# première\n"
    tab.press("reset")
    tab.press("reset")
    tab.open().page.get_by_text("Earlier versions").click()
    tab.page.locator("li", has_text="before loading a zip").get_by_role("button").click()
    assert tab.source() == "# second\n"
    assert tab.open("03_odds_form").source() == "# odds\n"


def test_zips_as_people_make_them(tab):
    tab.open()
    workspace = {".bayeskata/stubs/bayes_theorem.py": "stub", f"__MACOSX/{PATH}": b"\xff"}
    for n, (name, pack) in enumerate(
        [
            ("Awa.zip", lambda text: zipped({f"Mes katas d’été/{PATH}": text} | workspace)),
            ("Awa.ZIP", lambda text: zipped({PATH.replace("/", "\\"): text.replace("\n", "\r\n")})),
            ("Bayes_Theorem.py", lambda text: text.encode("utf-8-sig")),
        ]
    ):
        tab.load(name, pack(f"# é {n}\n"))
        tab.says(".cm-content", f"# é {n}")
        assert tab.source() == f"# é {n}\n"

    tab.write("# mine\n")
    for content, cause in [
        (b"", "not a zip"),
        (zipped({PATH: "x = 1"})[:-30], "not a zip"),
        (zipped({"notes.py": ""}), "no file named after a kata"),
        (zipped({PATH: "é".encode("cp1252")}), "UTF-8"),
        (zipped({PATH: "a", f"old/{PATH}": "b"}), "several different"),
        (zipped({"odds_form.py": "a", PATH: " " * 300_000}), "limit of 0.2 MB"),
    ]:
        tab.load("<b>work.zip", content)
        tab.says(".notice", cause)
        assert tab.source() == "# mine\n"
    assert tab.page.locator(".notice b").count() == 0


@pytest.mark.parametrize(
    "obstacle",
    [
        "Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError') }",
        "localStorage[`bayeskata ${new URL('..', location)} file bayes_theorem`] = "
        "JSON.stringify({format: 2})",
    ],
    ids=["full", "written-by-a-newer-site"],
)
def test_the_page_says_when_work_is_not_stored(tab, obstacle, tmp_path):
    tab.open().page.evaluate(f"() => {{ {obstacle} }}")
    before = tab.page.evaluate("({...localStorage})")
    tab.write("# mine\n")
    tab.says(".unsaved", "cannot store your work")
    assert tab.text(".saved") == ""
    assert tab.page.evaluate("({...localStorage})") == before
    with zipfile.ZipFile(tab.download(tmp_path / "work.zip")) as archive:
        assert archive.read(PATH) == b"# mine\n"


def test_by_keyboard_alone(tab):
    page = tab.page
    page.goto(f"{tab.address}/en/02_bayes_theorem.html")
    page.get_by_role("button", name="Open the editor").press("Enter")
    page.wait_for_selector(".cm-focused")
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.type("def f(p):\nn = 1", delay=20)  # n and p are the theme's shortcuts
    page.keyboard.press("Tab")
    assert tab.source() == "def f(p):\n        n = 1"
    page.keyboard.press("Escape")
    page.keyboard.press("Tab")
    assert page.evaluate("document.activeElement.textContent") == "Run the tests"
    page.get_by_role("button", name="Show a hint").first.press("Enter")
    assert "Hint 1 of 3" in page.evaluate("document.activeElement.textContent")
    assert Axe().run(page, context=".playground").response["violations"] == []
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_by_touch(chromium, address):
    with chromium.new_context(has_touch=True, is_mobile=True) as context:
        tab = Tab(context.new_page(), address).open()
        tab.write("f")
        for name in ("(", ")", "Indent", "Indent", "Unindent"):
            tab.page.get_by_role("button", name=name, exact=True).tap()
        assert tab.source() == "    f()"
        assert tab.page.locator(".cm-focused").count() == 1


def test_stop_ends_a_download_that_hangs(tab):
    requests = []
    part = "**/python/course-*"
    tab.page.route(part, lambda route: requests.append(route))  # never answered
    tab.open().press("run")
    tab.says(".fetching", "Fetching Python")
    tab.press("stop")
    tab.page.get_by_text("Stopped.").wait_for(timeout=20_000)  # sooner than it would give up
    assert len(requests) == 1
