"""The answer boxes, in a browser as wide as a phone, on a page opened from a folder."""

import gzip
import json
import re
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest
from sympy import Rational

from bayeskata.course.settings import read_settings
from bayeskata.exact import decimal
from bayeskata.exercises import Checkpoint, Exercise, templates
from bayeskata.exercises.judge import judge, recognised
from bayeskata.exercises.spelling import written
from bayeskata.handout import exercises
from bayeskata.handout.markup import to_html
from bayeskata.language import LANGUAGES, speaking

TABLE = json.loads(Path(__file__).with_name("answers.json").read_text("utf-8"))
ARITHMETIC = ["(0.8*0.4)/0.45", "0,8×0,4/0,45", "1 - 13/45", "1 − 13/45"]
JUDGE = "([cases, marking]) => cases.map((given) => judgeExercise(given, marking))"

pytestmark = pytest.mark.slow


@pytest.fixture
def lesson(page, course, tmp_path):
    def open_exercises(number, lang="en"):
        kata = course.kata(number)
        settings = replace(read_settings(course), katas=(kata,), languages=(lang,))
        with speaking(lang):
            html = '<!doctype html><meta charset="utf-8">' + to_html(
                exercises.section(kata, settings)
            )
        for name, content in (
            exercises.files(settings) | {f"{lang}/page.html": html.encode()}
        ).items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_bytes(
                content if isinstance(content, bytes) else content.read_bytes()
            )
        page.set_viewport_size({"width": 360, "height": 640})
        page.goto((tmp_path / lang / "page.html").as_uri())
        return page

    return open_exercises


def another(box, name="Another one"):
    before = box.locator(".variant").element_handle()
    box.get_by_role("button", name=name).click()
    before.wait_for_element_state("hidden")


def test_the_script_is_a_few_kilobytes():
    assert len(gzip.compress((exercises.HERE / "exercises.js").read_bytes())) < 5_000


def test_the_table_of_typed_answers(lesson):
    page, marking = lesson(2), exercises.marking(Exercise([], Rational(TABLE["expected"]), []))
    for verdict in ("exact", "rounded", "wrong", "unreadable"):
        judged = page.evaluate(JUDGE, [[[typed] for typed in TABLE[verdict]], marking])
        for typed, (found, _) in zip(TABLE[verdict], judged, strict=True):
            assert found == ("unfinished" if typed in ARITHMETIC else verdict), typed


def spellings(value, rng):
    yield from (str(value), str(-value), f"{2 * value.p} / {2 * value.q}")
    yield from (f"{value.p}:{value.q}", f"{value.p} : {value.q - value.p}")
    for places in range(5):
        near = float(value) + rng.choice([-1, 1]) / 10**places
        yield from (decimal(value, places).fr, f"{near:.{places}f}", f"{float(value):.{places}f}")
        yield from (f"{100 * float(value):.{places}f}{unit}" for unit in ("", " %"))


def attempts(part, rng):
    """Each as the page gives it to its script, and as it is typed in a terminal."""
    values, keys = [part.answer, *recognised(part).values()], list(part.options)
    if part.kind == "number":
        usual = ["1,000", "21,714", "0", "12", "1e-2"]
        return [([t], t) for t in usual + [t for v in values for t in spellings(v, rng)]]
    if part.kind == "distribution":
        rows = [[str(value[key]) for key in keys][::way] for value in values for way in (1, -1)]
        rows += [[f"{float(v[k]):.{n}f}" for k in keys] for v in values for n in (1, 3)]
        return [(row, ";".join(row)) for row in rows]
    chosen = [*values, set(), set(keys)] if part.kind == "set" else keys
    ranks = (
        [n for n, key in enumerate(keys) if key == c or (part.kind == "set" and key in c)]
        for c in chosen
    )
    return [(given, written(part, c)) for given, c in zip(ranks, chosen, strict=True)]


@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_script_says_what_the_library_says(lesson, course, lang):
    page, rng = lesson(2, lang), Random(0)
    for part in (p for kata in course.katas for t in templates(kata) for p in t.draw(1).parts):
        with speaking(lang):
            given, typed = zip(*attempts(part, rng), strict=True)
            judged = page.evaluate(JUDGE, [given, exercises.marking(part)])
            for each, (verdict, message) in zip(typed, judged, strict=True):
                expected = judge(part, each)
                assert verdict == expected.verdict, (each, part.answer)
                if verdict != "unreadable":
                    after_first_sentence = str(expected.message).partition(". ")[2].split()
                    assert " ".join(message.split()).endswith(" ".join(after_first_sentence))


def test_a_student_errs_then_succeeds_then_asks_for_another(lesson, course):
    box = lesson(2, "fr").locator(".exercise").nth(2)
    exercise = templates(course.kata(2))[2].draw(0).parts[0]

    def verdict_on(typed):
        box.get_by_label("Votre réponse").fill(str(typed))
        box.get_by_label("Votre réponse").press("Enter")
        return " ".join(box.get_by_role("status").first.inner_text().split())

    mistake, value = next(iter(exercise.wrong.items()))
    assert mistake.message.fr in verdict_on(value)
    assert "Elle est exacte" in verdict_on(exercise.answer)
    assert not box.locator(".working").is_visible()

    statements = set()
    for _ in range(3):
        box.get_by_text("Correction", exact=True).click()
        another(box, "Un autre")
        statements.add(box.locator(".statement").inner_text())
        assert not box.locator(".working").is_visible()
        assert box.get_by_role("status").first.text_content() == ""
        answer = re.search(r"Réponse\s: (\S+)", box.locator(".working").text_content())[1]
        assert "Elle est exacte" in verdict_on(answer)
    assert len(statements) == 3


def test_a_choice_is_made_with_buttons(lesson, course):
    exercise, place = next(
        (e, n) for n, t in enumerate(templates(course.kata(8))) if (e := t.draw(0).parts[0]).options
    )
    box = lesson(8).locator(".exercise").nth(place)
    for option, label in exercise.options.items():
        box.get_by_role("button", name=str(label), exact=True).click()
        verdict = box.get_by_role("status").first.get_attribute("data-verdict")
        assert verdict == ("exact" if option == exercise.answer else "wrong")


def test_a_problem_takes_a_set_and_a_distribution(lesson, course):
    for number, place in ((8, 3), (2, 2)):
        part = templates(course.kata(number))[-1].draw(0).parts[place]
        box = lesson(number).locator(".exercise").last.locator(".part").nth(place)
        for key, label in part.options.items():
            field = box.get_by_label(str(label), exact=True)
            if part.kind == "set":
                field.set_checked(key in part.answer)
            else:
                field.fill(str(part.answer[key]))
        box.get_by_role("button", name="Check").click()
        assert box.get_by_role("status").inner_text() == "That is right."


def test_the_working_comes_a_step_at_a_time(lesson, course):
    working = templates(course.kata(2))[2].draw(0).parts[0].working
    [evidence] = (block.value for block in working if isinstance(block, Checkpoint))
    box = lesson(2).locator(".exercise").nth(2)
    steps, more = box.locator(".so-far"), box.get_by_role("button", name="One step")
    for _ in range(3):
        more.click()
    assert (steps.locator("table").count(), "Answer" in steps.inner_text()) == (0, False)
    steps.get_by_label("Your answer").fill(str(evidence))
    steps.get_by_role("button", name="Check").click()
    assert "It is exact" in steps.get_by_role("status").inner_text()
    more.click()
    more.click()
    assert "Answer" in steps.inner_text()
    assert more.is_disabled()


def test_another_language_and_back_keep_the_numbers_and_the_answer(lesson, page):
    def state():
        box = page.locator(".exercise").nth(2)
        typed = box.locator("input").input_value()
        numbers = re.findall(r"\d+", box.locator(".statement").inner_text())
        return numbers, typed, box.locator(".so-far .working-step").count()

    lesson(2, "fr")
    box = lesson(2).locator(".exercise").nth(2)
    first = state()
    another(box)
    box.locator("input").fill("3/8")
    box.get_by_role("button", name="One step").click()
    assert (drawn := state()) != first
    page.goto(page.url.replace("/en/", "/fr/"))
    assert state() == drawn
    page.go_back()
    assert state() == drawn


def test_the_published_lesson_asks_for_another_one_from_a_folder(site, page):
    page.goto((site / "fr/08_d_separation.html").as_uri())
    for box in page.locator(".exercise").all():
        before = box.locator(".statement").all_inner_texts()
        another(box, "Un autre")
        assert box.locator(".statement").all_inner_texts() != before
    assert page.locator(".exercise.live").count() == 6
    assert page.evaluate("document.documentElement.scrollWidth") == 360
