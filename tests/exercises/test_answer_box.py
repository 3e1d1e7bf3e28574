"""The answer boxes, in a browser as wide as a phone, on a page opened from a folder."""

import json
import re
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

from bayeskata.course.settings import read_settings
from bayeskata.exact import decimal
from bayeskata.exercises import templates
from bayeskata.exercises.judge import judge
from bayeskata.handout import exercises
from bayeskata.handout.markup import to_html
from bayeskata.language import speaking

TABLE = json.loads(Path(__file__).with_name("answers.json").read_text("utf-8"))
ARITHMETIC = ["(0.8*0.4)/0.45", "0,8×0,4/0,45", "1 - 13/45", "1 − 13/45"]
JUDGE = """([cases, marking]) => {
    const words = JSON.parse(document.querySelector("[data-words]").dataset.words);
    return cases.map((typed) => judgeExercise(typed, marking, words));
}"""


@pytest.fixture
def lesson(page, course, tmp_path):
    def open_exercises(number, lang="en"):
        kata = course.kata(number)
        settings = replace(read_settings(course), katas=(kata,), languages=(lang,))
        with speaking(lang):
            html = '<!doctype html><meta charset="utf-8">' + to_html(
                exercises.section(kata, settings)
            )
        for name, content in (exercises.files(settings) | {"x/page.html": html.encode()}).items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_bytes(
                content if isinstance(content, bytes) else content.read_bytes()
            )
        page.set_viewport_size({"width": 360, "height": 640})
        page.goto((tmp_path / "x/page.html").as_uri())
        return page

    return open_exercises


def test_the_script_is_a_few_kilobytes():
    assert (exercises.HERE / "exercises.js").stat().st_size < 8_000


def test_the_table_of_typed_answers(lesson):
    page, marking = lesson(2), {"answer": TABLE["expected"], "wrong": []}
    for verdict in ("exact", "rounded", "wrong", "unreadable"):
        judged = page.evaluate(JUDGE, [TABLE[verdict], marking])
        for typed, (found, _) in zip(TABLE[verdict], judged, strict=True):
            assert found == ("unfinished" if typed in ARITHMETIC else verdict), typed


def test_the_script_says_what_the_library_says(lesson, course):
    page, rng = lesson(2), Random(0)
    for each in (t for kata in course.katas for t in templates(kata)):
        if (exercise := each.draw(1)).options:
            continue
        cases = ["1,000", "0", "12", "1e-2"]
        for value in [exercise.answer, *exercise.wrong.values()]:
            cases += [str(value), str(-value), f"{2 * value.p} / {2 * value.q}"]
            for places in range(5):
                near = float(value) + rng.choice([-1, 1]) / 10**places
                cases += [decimal(value, places).fr, f"{near:.{places}f}"]
                cases += [f"{100 * float(value):.{places}f}{unit}" for unit in ("", " %")]
        judged = page.evaluate(JUDGE, [cases, exercises.marking(exercise)])
        for typed, (verdict, message) in zip(cases, judged, strict=True):
            expected = judge(exercise, typed)
            after_first_sentence = str(expected.message).partition(". ")[2]
            assert verdict == expected.verdict, (typed, exercise.answer)
            assert " ".join(message.split()).endswith(after_first_sentence), (
                typed,
                exercise.answer,
            )


def test_a_student_errs_then_succeeds_then_asks_for_another(lesson, course):
    box = lesson(2, "fr").locator(".exercise").last
    exercise = templates(course.kata(2))[-1].draw(0)

    def verdict_on(typed):
        box.get_by_label("Votre réponse").fill(str(typed))
        box.get_by_label("Votre réponse").press("Enter")
        return " ".join(box.get_by_role("status").inner_text().split())

    mistake, value = next(iter(exercise.wrong.items()))
    assert mistake.message.fr in verdict_on(value)
    assert "Elle est exacte" in verdict_on(exercise.answer)
    assert not box.locator(".working").is_visible()

    statements = set()
    for _ in range(3):
        box.get_by_text("Correction", exact=True).click()
        box.get_by_role("button", name="Un autre").click()
        statements.add(box.locator(".statement").inner_text())
        assert not box.locator(".working").is_visible()
        assert box.get_by_role("status").text_content() == ""
        answer = re.search(r"Réponse\s: (\S+)", box.locator(".working").text_content())[1]
        assert "Elle est exacte" in verdict_on(answer)
    assert len(statements) == 3


def test_a_choice_is_made_with_buttons(lesson, course):
    exercise, place = next(
        (e, n) for n, t in enumerate(templates(course.kata(8))) if (e := t.draw(0)).options
    )
    box = lesson(8).locator(".exercise").nth(place)
    for option, label in exercise.options.items():
        box.get_by_role("button", name=str(label), exact=True).click()
        verdict = box.get_by_role("status").get_attribute("data-verdict")
        assert verdict == ("exact" if option == exercise.answer else "wrong")


def test_the_published_lesson_asks_for_another_one_from_a_folder(site, page):
    page.goto((site / "fr/08_d_separation.html").as_uri())
    for box in page.locator(".exercise").all():
        before = box.locator(".statement").inner_html()
        box.get_by_role("button", name="Un autre").click()
        assert box.locator(".statement").inner_html() != before
    assert page.locator(".exercise.live").count() >= 2
    assert page.evaluate("document.documentElement.scrollWidth") == 360
