"""The whole course, in Chromium."""

import gzip
import zipfile
from functools import cache

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from bayeskata.course import built_in_course

LESSONS = sorted(path.stem for path in built_in_course().root.glob("docs/lessons/[0-9]*.py"))
UNFOLD = """document.fonts.ready.then(async () => {
  document.querySelectorAll(".stepper .all").forEach((button) => button.click());
  document.querySelectorAll("details").forEach((details) => (details.open = true));
  await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
})"""
SIDEWAYS = "document.documentElement.scrollWidth - document.documentElement.clientWidth"


def serious(page):
    found = (
        Axe()
        .run(page, options={"preload": False, "resultTypes": ["violations"]})
        .response["violations"]
    )
    grave = (fault for fault in found if fault["impact"] in ("serious", "critical"))
    return [(fault["id"], node["html"][:200]) for fault in grave for node in fault["nodes"]]


@pytest.mark.slow
def test_every_page_fits_a_phone_and_a_lesson_is_light(site, site_url, page):
    loaded = []
    page.on("request", lambda request: loaded.append(request.url))
    gzipped = cache(lambda name: len(gzip.compress((site / name).read_bytes(), 6)))
    # The manual in French only, whose words are the longer.
    for path in [*site.glob("??/*.html"), *site.glob("fr/manual/*.html")]:
        loaded.clear()
        page.goto(f"{site_url}/{path.relative_to(site).as_posix()}")
        page.evaluate(UNFOLD)
        assert page.evaluate(SIDEWAYS) == 0, path
        if path.stem in LESSONS:
            names = {url.removeprefix(f"{site_url}/") for url in loaded if url.startswith("http")}
            assert "assets/math.woff2" in names
            assert sum(map(gzipped, names)) < 250_000
            assert path.stat().st_size < 130_000, path
            pictures = page.locator("article svg.picture[aria-label]")
            assert path.stem == "98_python" or pictures.count(), path


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "width", "scheme"),
    [
        ("en/index", 1280, "light"),
        ("fr/index", 360, "dark"),
        ("fr/02_bayes_theorem", 360, "light"),
        ("en/09_elimination", 1280, "dark"),
        ("fr/13_gaussian_bayes", 360, "dark"),
        ("en/manual/notebooks", 360, "light"),
    ],
)
def test_axe_finds_nothing_serious(site_url, page, name, width, scheme):
    page.set_viewport_size({"width": width, "height": 800})
    page.emulate_media(color_scheme=scheme)
    page.goto(f"{site_url}/{name}.html")
    page.evaluate(UNFOLD)
    assert serious(page) == []


def test_a_worked_example_goes_turn_by_turn_and_prints_whole(site_url, page):
    page.goto(f"{site_url}/en/02_bayes_theorem.html")
    turns = page.locator(".turn:visible")
    expect(turns).to_have_text(["Multiply each prior by its likelihood"])
    page.locator(".stepper").get_by_role("button", name="Next").click()
    expect(turns).to_have_text(["Add the products"])
    page.goto(f"{site_url}/en/02_bayes_theorem.html#read-the-result")
    expect(turns).to_have_text(["Read the result"])
    page.emulate_media(media="print")
    expect(turns).to_have_count(4)
    expect(page.get_by_text("The solution", exact=True)).to_be_hidden()


def test_a_lesson_is_whole_without_script(site_url, chromium):
    page = chromium.new_page(java_script_enabled=False)
    page.goto(f"{site_url}/fr/02_bayes_theorem.html")
    expect(page.locator(".turn:visible")).to_have_count(4)
    page.close()


def test_the_switch_keeps_the_page_and_the_section(site_url, page):
    page.goto(f"{site_url}/en/02_bayes_theorem.html#the-usual-trap")
    page.get_by_role("link", name="Français").click()
    expect(page.get_by_role("heading", name="Le piège classique")).to_be_in_viewport()
    expect(page.locator("html")).to_have_attribute("lang", "fr")
    expect(page.locator("#menu")).to_contain_text("Leçons")
    assert "/en/" not in page.locator("#menu").inner_html()


def test_the_zip_opens_from_a_folder_and_searches_without_accents(site, tmp_path, page):
    zipfile.ZipFile(site / "downloads/site.zip").extractall(tmp_path)
    page.goto((tmp_path / "handout/index.html").as_uri())
    page.get_by_role("link", name="Français").click()
    expect(page.locator("article")).not_to_contain_text("tout le site")
    expect(page.locator(".install code").first).to_contain_text(f"install {tmp_path.as_uri()}/")
    page.get_by_role("button", name="Rechercher").click()
    page.keyboard.type("erreur du procureur")
    expect(page.locator("#search li").first).to_contain_text("procureur")
    assert serious(page) == []
    page.get_by_role("searchbox").fill("medical textbooks")
    expect(page.locator("#search li")).to_have_count(0)
    page.get_by_role("button", name="Fermer").click()
    expect(page.locator("#search")).to_be_hidden()
    page.get_by_role("button", name="Rechercher").click()
    page.get_by_role("searchbox").fill("theoreme")
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text("Le théorème de Bayes")
    with page.expect_download() as download:
        page.get_by_role("link", name="Télécharger le notebook").click()
    name = download.value.suggested_filename
    assert download.value.path().read_bytes() == (site / "downloads" / name).read_bytes()


def test_the_map_leads_to_every_lesson(site_url, page, course):
    page.goto(f"{site_url}/")
    expect(page.locator(".map a")).to_have_count(len(LESSONS))
    expect(page.locator(".map path")).to_have_count(
        sum(len(k.manifest.requires) for k in course.katas)
    )


def test_the_figures_of_bayes_theorem(site):
    html = (site / "en/02_bayes_theorem.html").read_text("utf-8")
    for figure in ("32/45", "9/20", "2407/10000", "8/2407", "2100/2407", "299/2407", "1/6"):
        assert figure in html
    assert "<mfrac><mn>5</mn><mn>104</mn></mfrac>" in html
