"""The calculator: its Python alone, then its page."""

import re
from base64 import b64encode
from html import unescape
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from playground_tab import Tab
from site_fixtures import served

from bayeskata.playground.calculator import NETWORKS
from bayeskata.playground.inside.calculate import calculate

TWIN_TESTS = Path(__file__).parents[1] / "engine" / "cases" / "twin-tests.bif"
TABLE = [["ill", "1%", "99%"], ["well", "99%", "5%"]]


def shown(lang="en", **form):
    return unescape(re.sub(r"<[^>]*>", " ", calculate(lang, **form)["html"]))


@pytest.mark.parametrize("lang", ["en", "fr"])
def test_each_network_answers_its_first_question(lang):
    for name, (_, question, given) in NETWORKS.items():
        form = {"network": name, "question": question[lang], "given": given[lang]}
        page = calculate(lang, source="network", **form)["html"]
        assert "<svg" in page and "working" in page and "refusal" not in page


def test_a_table_may_have_blank_rows_and_observations():
    blanks = [[*row, " "] for row in TABLE] + [[""] * 4]
    assert "1/6" in shown(source="table", table=TABLE)
    assert shown(source="table", table=blanks) == shown(source="table", table=TABLE)


@pytest.mark.parametrize(
    "form",
    [
        {"source": "table", "table": [TABLE[0], TABLE[0]]},
        {"source": "table", "table": [["", "", ""]]},
        {"source": "table", "table": [TABLE[0], ["well", "99%", ""]]},
        {"source": "table", "table": [[*row[:2], ""] for row in TABLE]},
        {"source": "network", "network": "fatou", "question": "<b>=x"},
        {"source": "file", "question": "A"},
        {"source": "file", "file": {"name": "<b>.bif", "content": b64encode(b"\0").decode()}},
    ],
)
def test_bad_input_is_refused_in_words(form):
    page = calculate("en", **form)["html"]
    assert 'class="refusal"' in page and "<b>" not in page


@pytest.mark.slow
def test_a_question_its_link_and_no_network(chromium, published):
    phone = {"has_touch": True, "is_mobile": True, "viewport": {"width": 360, "height": 640}}
    with chromium.new_context(**phone) as context:
        page = context.new_page()
        with served(published / "site") as address:
            tab = Tab(page, address)
            page.goto(f"{address}/fr/calculator.html")
            page.fill("[name=given]", "Frissons=oui, Saison=pluies")
            page.fill("[name=answer]", "0,711")
            page.click("#calculate")
            tab.says(".answer", "32/45")
            assert page.locator(".verdict.rounded, #result svg, .working").count() == 3
            assert page.evaluate("document.documentElement.scrollWidth") == 360
            assert Axe().run(page).response["violations"] == []
            links = {page.url: "32/45"}
            tab.says("#network", "hors ligne.")

        page.check("[value=table]")  # the server is gone
        assert tab.text("#result") == ""
        tab.press("addColumn")
        for row, likelihood in enumerate(["0,99", "1/20"], 1):
            page.get_by_label(re.compile(f"E2.*ligne {row}")).fill(likelihood)
        page.click("#calculate")
        tab.says(".answer", "99/124")
        links[page.url] = "99/124"

        page.check("[value=file]")
        accented = "// Été\n" + TWIN_TESTS.read_text("utf-8")
        file = {"name": "tests.bif", "mimeType": "text/plain", "buffer": accented.encode("cp1252")}
        page.set_input_files("#file", file)
        tab.says("#variables", "Second")
        page.fill("[name=question]", "Ill=yes")
        page.fill("[name=given]", "First=pos, Second=pos")
        page.click("#calculate")
        tab.says(".answer", "64/145")
        links[page.url] = "64/145"

        page.reload()
        tab.says(".answer", "64/145")
        for link, answer in links.items():
            page.goto(link)
            tab.says(".answer", answer)
        page.goto(link[:-10])
        tab.says("#status", "tronqué")
