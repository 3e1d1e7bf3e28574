"""Finding one's way in the site: the reader's place, the menu, search and paper."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.slow

TOP = "(node) => Math.round(node.getBoundingClientRect().top)"


def search(page, words):
    page.get_by_role("searchbox").fill(words)
    return page.locator("#search li")


def test_the_turn_survives_a_change_of_language_and_back(site_url, page):
    page.goto(f"{site_url}/en/09_elimination.html")
    for _ in range(3):
        page.locator(".stepper .next").first.click()
    turn = page.locator(".turn:visible").first
    before = turn.evaluate(TOP)
    page.get_by_role("link", name="Français").click()
    expect(page.locator("html")).to_have_attribute("lang", "fr")
    expect(page.locator(".stepper .place").first).to_have_text("4 / 5")
    expect(turn).to_be_in_viewport()
    assert page.url.endswith(".html")
    page.go_back()
    expect(page.locator(".stepper .place").first).to_have_text("4 / 5")
    assert abs(turn.evaluate(TOP) - before) < 3


def test_an_exercise_keeps_its_place_its_numbers_and_its_answer(site_url, page):
    page.goto(f"{site_url}/en/02_bayes_theorem.html")
    page.locator(".stepper .all").first.click()
    box = page.locator(".exercise").nth(2)
    first = box.locator(".statement").first.inner_text()
    box.locator(".another").click()
    expect(box.locator(".statement").first).not_to_have_text(first)
    box.locator("input").first.fill("3/7")
    drawn, before = box.locator(".statement").first.inner_text(), box.evaluate(TOP)
    page.get_by_role("link", name="Français").click()
    expect(page.locator("html")).to_have_attribute("lang", "fr")
    expect(box.locator("input").first).to_have_value("3/7")
    expect(box).to_be_in_viewport(ratio=0.5)
    page.go_back()
    expect(box.locator(".statement").first).to_have_text(drawn, use_inner_text=True)
    expect(box.locator("input").first).to_have_value("3/7")
    assert abs(box.evaluate(TOP) - before) < 3


def test_back_returns_from_a_link_within_the_page(site_url, page):
    page.goto(f"{site_url}/en/02_bayes_theorem.html")
    page.get_by_role("link", name="Go to the kata").click()
    expect(page.locator("#kata")).to_be_in_viewport()
    page.go_back()
    expect(page.locator("h1")).to_be_in_viewport()
    page.go_forward()
    expect(page.locator("#kata")).to_be_in_viewport()


def test_the_drawer_opens_by_keyboard_and_is_out_of_tabs_way_when_shut(site_url, page):
    page.set_viewport_size({"width": 1100, "height": 800})
    page.goto(f"{site_url}/en/02_bayes_theorem.html")
    expect(page.locator("#menu a:visible")).to_have_count(0)
    opener = page.get_by_role("button", name="Menu")
    opener.press("Enter")
    expect(page.locator("#menu [aria-current]")).to_be_focused()
    page.keyboard.press("Tab")
    expect(page.locator("#menu a:focus")).to_contain_text("3. ")
    page.keyboard.press("Escape")
    expect(opener).to_be_focused()
    expect(page.locator("#menu a:visible")).to_have_count(0)


def test_search_takes_plurals_and_quotes_and_puts_the_definition_first(site_url, page):
    page.goto(f"{site_url}/en/index.html")
    page.get_by_role("button", name="Search").click()
    hit = search(page, "“explaining away”").first.locator("a").get_attribute("href")
    for one, many in [
        ("probability", "probabilities"),
        ("hypothesis", "hypotheses"),
        ("net", "nets"),
    ]:
        assert search(page, one).all_inner_texts() == search(page, many).all_inner_texts() != []
    page.goto(f"{site_url}/en/{hit}")
    term = page.locator(f"[id='{hit.partition('#')[2]}'] ~ * strong", has_text="explaining away")
    assert term.count()


@pytest.mark.parametrize("start", ["index", "09_elimination"])
def test_a_hit_inside_a_turn_opens_that_turn(site_url, page, start):
    page.goto(f"{site_url}/en/{start}.html")
    for _ in range(2):
        page.get_by_role("button", name="Search").click()
        search(page, "eliminate season").filter(has_text="› Eliminate Season").first.click()
        expect(page.locator("#eliminate-season")).to_be_in_viewport()
        page.locator(".stepper .back").first.click()


def test_search_says_when_its_index_fails_and_tries_again(site_url, chromium):
    page = chromium.new_page()
    page.clock.install()
    page.route("**/search-fr.js", lambda route: route.abort(), times=1)
    page.goto(f"{site_url}/fr/index.html")
    page.get_by_role("button", name="Rechercher").click()
    hits = search(page, "réseaux bayésiens")
    expect(page.locator("#search p")).to_contain_text("n’est pas arrivé")
    page.clock.fast_forward(5000)
    expect(hits.first).to_contain_text("réseau")
    page.close()


def test_the_dark_theme_prints_as_the_light_one_with_no_copy_icon(site_url, page):
    inks = """() => [...document.querySelectorAll("article *")]
        .map((node) => getComputedStyle(node).color)"""
    page.emulate_media(color_scheme="dark")
    page.goto(f"{site_url}/en/02_bayes_theorem.html")
    expect(page.locator("body")).to_have_attribute("data-md-color-scheme", "slate")
    expect(page.locator(".md-code__button").first).to_be_attached()
    page.add_style_tag(content="* { transition: none !important }")
    page.emulate_media(media="print")
    expect(page.locator(".md-code__button:visible")).to_have_count(0)
    dark = set(page.evaluate(inks))
    page.evaluate("document.body.dataset.mdColorScheme = 'default'")
    assert dark == set(page.evaluate(inks))


def test_a_formula_is_centred_or_else_scrolls_from_its_start(site_url, page):
    margins = """(boxes) => boxes.map((box) => {
        const [outer, inner] = [box, box.firstChild].map((node) => node.getBoundingClientRect());
        return [inner.left - outer.left, outer.right - inner.right];
    })"""
    page.goto(f"{site_url}/en/09_elimination.html")
    found = page.locator("article > div.formula").evaluate_all(margins)
    assert any(left > 10 for left, _ in found)
    assert all(left == pytest.approx(max(right, 0), abs=1) for left, right in found)


def test_the_page_for_a_wrong_address_speaks_both_languages(site):
    html = (site / "404.html").read_text("utf-8")
    assert all(words in html for words in ("Page introuvable", "Page not found", "/fr/index.html"))
