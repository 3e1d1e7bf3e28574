"""The workbench and a student's work, without starting Python."""

import io
import json
import zipfile
from pathlib import Path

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
    page, fetched = tab.page, []
    page.on("request", lambda request: fetched.append(request.url))
    page.goto(f"{tab.address}/en/index.html")
    assert page.get_attribute("#resume", "href").endswith("workbench.html")
    page.goto(f"{tab.address}/en/03_odds_form.html")
    assert not [url for url in fetched if "/playground/" in url or "service-worker" in url]
    page.click("#playground a")
    tab.says("#network", "MB")
    assert page.input_value("#kata") == "odds_form"
    tab.write("x = 1\n")
    assert not [url for url in fetched if "/python/" in url]


def test_a_page_that_cannot_run_says_why(address, published, page):
    page.goto((published / "site" / "fr" / "workbench.html").as_uri())
    assert "ouverte depuis un dossier" in page.inner_text("main")
    page.add_init_script("delete window.DecompressionStream")
    for name in ("workbench", "calculator"):
        page.goto(f"{address}/en/{name}.html")
        assert "Chrome or Edge 112, Firefox 114, Safari 16.4" in page.inner_text("main")
        assert not page.is_visible("#app")


def test_the_place_outlasts_the_lesson_and_a_reload(laptop, address, stub):
    tab = Tab(laptop, address).open()
    tab.choose("screening")
    lines = stub["en"].split("\n")
    start = next(n for n, line in enumerate(lines) if line.startswith("def screening"))
    line = lines.index("    raise NotImplementedError", start) + 1
    assert tab.line() == line
    tab.sees("#statement h2", ".cm-activeLine", "#run")
    laptop.keyboard.press("ArrowUp")

    tab.press("read")
    lesson = laptop.frame_locator("#lesson iframe")
    lesson.locator("#step-screening").scroll_into_view_if_needed()
    scrolled = lesson.locator("html").evaluate("page => page.scrollTop")
    tab.sees(".cm-activeLine")
    tab.press("read")
    tab.sees("#statement h2")
    tab.press("read")
    assert lesson.locator("html").evaluate("page => page.scrollTop") == scrolled > 0
    lesson.locator("#playground a").click()
    tab.sees("#statement h2")

    tab.reload().says("#statement h2", "screening(")
    assert tab.line() == line - 1
    tab.sees(".cm-activeLine")
    laptop.keyboard.press("ControlOrMeta+End")
    tab.says("#statement h2", "prevalence_needed(")


def test_work_outlasts_a_language_and_a_second_tab(tab, stub):
    assert tab.open().source() == stub["en"]
    assert tab.open(lang="fr").source() == stub["fr"]
    tab.write("# à moi\n")
    assert tab.open().source() == "# à moi\n"
    other = Tab(tab.page.context.new_page(), tab.address).open()
    other.write("# newer\n")
    tab.says(".cm-content", "# newer")


def test_work_stored_in_the_first_format_opens_whole(tab, published):
    records = json.loads(Path(__file__).with_name("stored-format-1.json").read_bytes())
    katas = json.loads((published / "site" / "playground" / "course-en.json").read_bytes())["katas"]
    records["results halves"]["tests"] = katas[-1]["tests"]  # as if only these had not changed
    records["results bayes_theorem"]["tests"] = "older"
    stored = {f"bayeskata {tab.address}/ {name}": json.dumps(r) for name, r in records.items()}
    tab.page.goto(f"{tab.address}/en/index.html")
    tab.page.evaluate("stored => { Object.assign(localStorage, stored) }", stored)

    tab.page.reload()
    tab.says("[data-kata=halves][data-progress=solved]", "1 of 1 steps ✓")
    tab.says("[data-kata=bayes_theorem]", "begun, untested Resume here")
    tab.page.get_by_role("link", name="Resume: 02").click()
    tab.says("#verdict", "evidence: wrong")
    assert tab.source() == records["file bayes_theorem"]["source"]
    assert list(tab.statuses().values())[:3] == ["passed", "wrong", "todo"]
    tab.says("#diagnosis", "you gave")
    assert tab.page.locator("#hints > :visible").count() == 1
    assert tab.open("halves", "fr").source() == records["file halves"]["source"]
    tab.choose("halve")
    tab.says("#verdict", "réussi")

    tab.my_work("reset")
    assert "✓" not in tab.text("#katas")
    tab.page.get_by_text("Versions précédentes").click()
    tab.page.locator("#versions li", has_text="bayes_theorem").get_by_role("button").click()
    assert tab.open().source() == "# première version\n"


def test_two_courses_on_one_host_keep_apart(laptop, published, stub, tmp_path):
    page = laptop
    for name in ("bayes", "bayes2"):
        (tmp_path / name).symlink_to(published / "site", target_is_directory=True)
    with served(tmp_path / "bayes") as address:
        Tab(page, address).open().write("# mine\n")
        second = Tab(page, f"{address}2").open()
        assert second.source() == stub["en"]
        second.write("# other\n")
        page.on("dialog", lambda dialog: dialog.accept())
        second.my_work("erase")
        assert second.reload().source() == stub["en"]
        assert Tab(page, address).open().source() == "# mine\n"


def test_a_reset_and_a_load_can_be_undone(tab, stub, tmp_path):
    tab.open("odds_form").write("# odds\n")
    tab.open().write("# première\n")
    saved = tab.download(tmp_path / "work.zip")
    with zipfile.ZipFile(saved) as archive:
        assert archive.namelist() == [PATH, "katas/03_odds_form/odds_form.py"]

    tab.page.dblclick("[data-action=reset]")
    assert tab.source() == stub["en"]
    tab.press("undo")
    assert tab.source() == "# première\n"

    tab.write("# second\n")
    tab.load("work.zip", saved.read_bytes())
    tab.says("#notice", "Loaded: bayes_theorem.py.")
    assert tab.source() == "# première\n"
    tab.press("reset")
    tab.reload().my_work()
    tab.page.get_by_text("Earlier versions").click()
    tab.page.locator("li", has_text="before loading").get_by_role("button").click()
    assert tab.source() == "# second\n"
    assert tab.open("odds_form").source() == "# odds\n"


def test_erased_work_comes_back_in_no_tab(tab, stub):
    tab.open().write("# secret\n")
    tab.my_work("reset")
    undo = tab.page.locator("[data-action=undo]").evaluate("button => button.outerHTML")
    other = Tab(tab.page.context.new_page(), tab.address).open()
    other.page.on("dialog", lambda dialog: dialog.accept())
    other.my_work("erase")
    tab.page.wait_for_selector("[data-action=undo]", state="detached")
    tab.page.locator("#notice").evaluate("(notice, undo) => notice.innerHTML = undo", undo)
    tab.press("undo")  # as in a tab that was asleep
    tab.close()
    tab.page.press(".cm-content", "ControlOrMeta+z")
    assert tab.source() == stub["en"]
    assert "secret" not in tab.page.evaluate("JSON.stringify(localStorage)")


def test_a_starting_file_never_replaces_work(tab, stub, tmp_path):
    tab.open().my_work("download")
    tab.says("#notice", "nothing to download")
    tab.open("odds_form").write("# odds\n")
    with zipfile.ZipFile(tab.open().download(tmp_path / "work.zip")) as archive:
        assert PATH not in archive.namelist()

    tab.write("# solved\n")
    older = 'def joint(p, l):\n    """Once."""\n    # Yours.\n    raise NotImplementedError\n'
    for n, source in enumerate([stub["en"], stub["fr"], older, ""]):
        tab.load("work.zip", zipped({PATH: source, "odds_form.py": f"# {n}"}))
        tab.says("#notice", "Loaded: odds_form.py. Undo Your work on bayes_theorem.py is kept")
        assert tab.source() == "# solved\n"
        tab.close()
    begun = stub["fr"].replace("raise NotImplementedError", "return {}", 1)
    tab.load("work.zip", zipped({PATH: begun}))
    tab.says("#notice", "Loaded: bayes_theorem.py")


def test_zips_as_people_make_them(tab):
    tab.open()
    workspace = {".bayeskata/stubs/bayes_theorem.py": "stub", f"__MACOSX/{PATH}": b"\xff"}
    for n, (name, pack) in enumerate(
        [
            ("Awa.zip", lambda text: zipped({f"Mes katas d’été/{PATH}": text} | workspace)),
            ("Awa.ZIP", lambda text: zipped({PATH.replace("/", "\\"): text.replace("\n", "\r\n")})),
            ("Awa.zip", lambda text: zipped({"bayes_theorem - Copie.py": "old", PATH: text})),
            ("Bayes_Theorem.py", lambda text: text.encode("utf-8-sig")),
            ("bayes_theorem (1).py", str.encode),
            ("bayes_theorem-2.py", str.encode),
        ]
    ):
        tab.load(name, pack(f"# é {n}\n"))
        tab.says(".cm-content", f"# é {n}")
        assert tab.source() == f"# é {n}\n"

    tab.write("# mine\n")
    for content, cause in [
        (b"", "not a zip"),
        (zipped({"notes.py": ""}), "no file named after a kata"),
        (zipped({PATH: "x = 1"})[:-30], "not a zip"),
        (zipped({PATH: "é".encode("cp1252")}), "UTF-8"),
        (zipped({PATH: "a", f"old/{PATH}": "b"}), "several different"),
        (zipped({"odds_form.py": "a", PATH: " " * 300_000}), "limit of 0.2 MB"),
    ]:
        tab.load("<b>work.zip", content)
        tab.says("#notice", cause)
        assert tab.source() == "# mine\n"
    assert tab.page.locator("#notice b").count() == 0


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
    tab.write("# mine\n")
    tab.sees("#unsaved")
    assert "# mine" not in tab.page.evaluate("JSON.stringify(localStorage)")
    with zipfile.ZipFile(tab.download(tmp_path / "work.zip")) as archive:
        assert archive.read(PATH) == b"# mine\n"


def test_by_keyboard_alone(laptop, address):
    tab = Tab(laptop, address).open()
    laptop.keyboard.press("ControlOrMeta+a")
    laptop.keyboard.type("def f(p):\nn = 1", delay=20)
    laptop.keyboard.press("Tab")
    assert tab.source() == "def f(p):\n        n = 1"
    laptop.keyboard.press("Escape")
    laptop.keyboard.press("Tab")
    assert laptop.evaluate("document.activeElement.textContent") == "Run the tests"
    laptop.get_by_role("button", name="Show a hint").press("Enter")
    assert "Hint 1 of 3" in laptop.evaluate("document.activeElement.textContent")
    assert Axe().run(laptop).response["violations"] == []


def test_by_touch_with_the_keyboard_up(chromium, address):
    phone = {"has_touch": True, "is_mobile": True, "viewport": {"width": 360, "height": 320}}
    with chromium.new_context(**phone) as context:
        tab = Tab(context.new_page(), address).open(lang="fr")
        tab.write("\n" * 40 + "f")
        tab.page.wait_for_selector(".typing")
        tab.sees(".cm-activeLine", "#run", *(f"[data-symbol='{sign}']" for sign in "():_=*/"))
        for name in ("(", ")", "Indenter", "Indenter", "Désindenter", "Voir un indice"):
            tab.page.get_by_role("button", name=name, exact=True).tap()
        assert tab.source().endswith("\n    f()")
        assert tab.page.locator(".cm-focused").count() == 1
        tab.sees(".cm-activeLine", "#run")
        assert tab.page.evaluate("document.documentElement.scrollWidth") == 360


def test_stop_ends_a_download_that_hangs(tab):
    tab.page.add_init_script("delete Navigator.prototype.serviceWorker")  # it hides requests
    requests = []
    tab.page.route("**/python/course-*", lambda route: requests.append(route))  # never answered
    tab.open().press("run")
    tab.says("#network", "Fetching Python")
    tab.press("stop")
    tab.says("#status", "Stopped.")
    tab.page.get_by_text("The download stopped.").wait_for(timeout=20_000)  # it gives up at 30 s
    assert len(requests) == 1
