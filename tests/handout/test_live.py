"""Figures to play with: the table that Python writes, and the page that looks it up."""

import json
import re
from html import unescape

import pytest

from bayeskata.handout.beside import collecting
from bayeskata.handout.execute import execute
from bayeskata.handout.lesson import Text, choices, live, slider
from bayeskata.handout.live import MAX_CASES
from bayeskata.handout.markup import to_html
from bayeskata.handout.notebooks import to_markdown
from bayeskata.language import Refusal, speaking
from bayeskata.views.pictures import bars


def tables(files):
    scripts = (data.decode() for uri, data in files.items() if "/cases-" in uri)
    return [json.loads(script.partition("=")[2].rstrip(";")) for script in scripts]


def built(output, lang="en"):
    with collecting() as files, speaking(lang):
        output.markdown()
    (table,) = tables(files)
    return table


def case(table, rank):
    """Its pictures, its choices and its words."""
    return ["".join(table["pieces"][n] for n in part) for part in table["cases"][rank]]


def test_the_cases_run_through_each_state_then_each_slider():
    def draw(state, a, b):
        return [choices("", {"on": {"state": min(state + 1, 2)}}), Text(f"{state}{a}{b}")]

    a, b = slider("a", "xy", "y", str), slider("b", "uvw", "u", str)
    table = built(live(draw, state=0, a=a, b=b, predict="?"))
    assert [case(table, n)[2] for n in range(len(table["cases"]))] == [
        f"<p>{state}{a}{b}</p>" for state in range(3) for a in "xy" for b in "uvw"
    ]
    assert [re.findall(r'data-to="(\d)"', case(table, n)[1]) for n in (0, 6, 12)] == [
        ["1"],
        ["2"],
        ["2"],
    ]
    assert table["sliders"] == [["a", ["x", "y"], 1], ["b", ["u", "v", "w"], 0]]


def test_each_case_is_drawn_once_and_written_in_each_language():
    calls = []

    def draw(n):
        calls.append(n)
        return [bars({"x": n / 2}, alt="bar"), Text("**one**", "**un**")]

    figure = live(draw, n=slider("n", [1, 3], 1), predict="?", still=[])
    english, french = built(figure), built(figure, "fr")
    assert calls == [1, 3]
    assert ">1.5<" in case(english, 1)[0]
    assert ">1,5<" in case(french, 1)[0]
    assert case(french, 1)[2] == "<p><strong>un</strong></p>"


def test_a_notebook_gets_the_still_figure_and_computes_no_other_case():
    figure = live(
        lambda n: bars({"x": 1 / n}, alt="the start"), n=slider("n", [0, 1], 1), predict="Why?"
    )
    html = figure._repr_html_()
    assert "the start" in html
    assert "Why?" in html
    assert not re.search("<script|<button", html)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: live(lambda n: choices("", {"more": {"n": n + 1}}), n=0, predict="?"), "2,000"),
        (lambda: live(lambda n: n, n=slider("n", range(MAX_CASES + 1), 0), predict="?"), "2,000"),
        (lambda: live(lambda n: choices("", {"x": {"m": 1}}), n=0, predict="?"), "sets m"),
        (lambda: live(lambda n: n, n=[], predict="?"), "tuple"),
        (lambda: slider("size", [1, 2], 3), "size"),
    ],
)
def test_a_figure_that_cannot_be_built_says_why(make, cause):
    with speaking("en"), pytest.raises(Refusal, match=cause):
        built(make())


@pytest.mark.parametrize("page", ["writing-lessons.md", "writing-lessons.fr.md"])
def test_the_lesson_in_the_manual_runs(course, tmp_path, page):
    manual = (course.root / "docs/manual" / page).read_text("utf-8")
    lesson = tmp_path / "lesson.py"
    lesson.write_text("\n".join(re.findall(r"```python\n(.*?)```", manual, re.DOTALL)), "utf-8")
    with collecting() as files:
        html = to_html(to_markdown(execute(lesson, course, ("en",))["en"]))
    coins, taps = tables(files)
    assert [len(coins["cases"]), len(taps["cases"])] == [11, 4]
    assert ">0.884<" in case(coins, 5)[0]
    assert ">0.919<" in case(coins, 6)[0]
    assert unescape(html).count('class="live-figure"') == 2


# Each lesson's moves, as the names of buttons or as (slider, key), and what is then on show.
PLAYS = {
    "02_bayes_theorem": ([("False alarms", "ArrowLeft")], "1/3"),
    "04_sequential_update": (["no"], "Malaria 8/55"),
    "05_bouki": (["(2, 1)", "(3, 1)", "(2, 2)"], "Found! He is in (3, 2)"),
    "07_enumeration": (["Chills", "Test"], "P(Disease = malaria | e) = 380/411"),
    "08_d_separation": (["Rain", "Health"], "open: observing Health opens the collider at Income"),
    "09_elimination": (["Temperature", "Net", "Season", "Disease"], "Total: 36."),
    "12_laplace_smoothing": ([("α", "End")], "With sun: yes"),
    "13_gaussian_bayes": ([("Prior of “no”", "End")], "the answer is no"),
    "14_decisions": ([("Cost of untreated malaria", "End")], "For Fatou: treat"),
}


def said(page):
    words = page.locator(".board .words").inner_text()
    return " ".join(words.replace("\N{WORD JOINER}", "").split())


@pytest.mark.slow
@pytest.mark.parametrize("name", PLAYS)
def test_each_figure_is_played_by_keyboard_from_a_folder(site, page, name):
    page.goto((site / "en" / f"{name}.html").as_uri())
    assert page.locator(".board").count() == 0
    page.locator(".guesses button").first.press("Enter")
    start, (moves, expected) = said(page), PLAYS[name]
    board = page.locator(".board")
    for move in moves:
        role, label, key = ("button", move, "Enter") if isinstance(move, str) else ("slider", *move)
        board.get_by_role(role, name=label, exact=True).first.press(key)
        assert page.locator(".board :focus").count() == 1
    assert expected in said(page)
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    board.locator(".restart").click()
    assert said(page) == start != ""
    page.emulate_media(media="print")
    assert page.locator(".still .picture").is_visible()
    assert not board.is_visible()
    assert not page.locator(".guesses").is_visible()


@pytest.mark.slow
def test_the_cases_come_when_reached_and_again_if_the_network_failed(site_url, chromium):
    with chromium.new_context(has_touch=True, viewport={"width": 360, "height": 740}) as phone:
        page, asked = phone.new_page(), []
        page.on("request", lambda request: asked.append(request.url))
        page.goto(f"{site_url}/en/07_enumeration.html", wait_until="networkidle")
        assert not [url for url in asked if re.search("/(cases|slides)-", url)]
        phone.set_offline(True)
        with page.expect_request(re.compile("/cases-")):
            page.locator(".live-figure").scroll_into_view_if_needed()
        page.locator(".guesses button").first.tap()
        page.locator(".guesses [role=alert]").wait_for()
        assert page.locator(".still .picture").is_visible()
        phone.set_offline(False)
        page.locator(".guesses button").first.tap()
        page.locator(".stage").get_by_role("button", name="Season").tap()
        assert "P(Chills = yes | e) = 9/20" in said(page)
