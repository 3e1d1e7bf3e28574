"""The template format, and the course's own templates over a few seeds."""

import os
import re
import subprocess
import sys
from collections import Counter

import pytest
from sympy import Rational, sqrt

from bayeskata.course import built_in_course
from bayeskata.document import html, text
from bayeskata.exact import fraction
from bayeskata.exercises import (
    YES_NO,
    Dice,
    Exercise,
    Table,
    exact_decimal,
    percent,
    slip,
    template,
    templates,
)
from bayeskata.exercises.judge import judge
from bayeskata.exercises.stress import stress
from bayeskata.language import LANGUAGES, Refusal, Text, speaking
from bayeskata.views import exercise as view

KATAS = pytest.mark.parametrize("kata", built_in_course().katas, ids=lambda kata: kata.name)
SLIP, OTHER_SLIP = slip("slip", en="A slip."), slip("other", en="Another slip.")
ASKED = [Text("?")]


def numeric(dice, **changes):
    n = dice.randint(1, 10**6)
    parts = {"statement": [Text(f"{n}?")], "answer": n, "working": ASKED, "wrong": {SLIP: -n}}
    return Exercise(**parts | changes)


@KATAS
def test_every_kata_has_two_or_three_sound_templates(kata):
    assert 2 <= len(templates(kata)) <= 3
    assert [str(p) for t in templates(kata) for p in stress(t, 40).problems] == []


@KATAS
def test_every_answer_and_every_mistake_is_recognised_as_it_is_shown(kata):
    for each in templates(kata):
        for seed, lang in enumerate(LANGUAGES * 2):
            exercise = each.draw(seed)
            with speaking(lang):
                typed = view.written(exercise, exercise.answer)
                assert judge(exercise, typed).verdict == "exact"
                assert typed in text.write(view.working(exercise), 1000)
                assert html.write([*view.question(exercise), *view.working(exercise)])
                for mistake, value in exercise.wrong.items():
                    judgement = judge(exercise, view.written(exercise, value))
                    assert (judgement.verdict, judgement.mistake) == ("wrong", mistake.name)
                    assert mistake.message.en and mistake.message.fr


def test_dice_roll_the_same_on_every_python():
    dice, cards = Dice("a seed"), list(range(5))
    dice.shuffle(cards)
    rolls = [cards, dice.choice("abcdef"), dice.randint(1, 100), dice.sample(range(50), 3)]
    assert rolls == [[1, 0, 4, 2, 3], "f", 68, [0, 12, 6]]


def test_no_variant_depends_on_the_order_of_a_set():
    command = [sys.executable, "-m", "bayeskata", "practice", "--print", "4"]
    first, second = (
        subprocess.check_output(command, env=os.environ | {"PYTHONHASHSEED": n}) for n in "12"
    )
    assert first == second


@KATAS
def test_templates_use_no_draw_that_changes_with_python(kata):
    class StrictDice(Dice):
        def getrandbits(self, bits):
            pytest.fail("this draw is not stable")

    for each in templates(kata):
        assert any(each.propose(StrictDice(seed)) for seed in range(500))
    source = (kata.folder / "exercises.py").read_text("utf-8")
    assert not re.search(r"^(import|from) (random|solutions)", source, re.MULTILINE)


def test_a_template_is_drawn_until_its_values_are_small_exact_and_apart():
    half = Rational(1, 2)
    proposals = iter(
        [
            None,
            Exercise(ASKED, Rational(1, 1000), ASKED),
            Exercise(ASKED, 0.5, ASKED),
            Exercise(ASKED, half, ASKED, {SLIP: sqrt(2)}),
            Exercise(ASKED, half, ASKED, {SLIP: Rational(1, 0)}),
            Exercise(ASKED, half, ASKED, {SLIP: half}),
            Exercise(ASKED, half, ASKED, {SLIP: Rational(501, 1000)}),
            Exercise(ASKED, half, ASKED, {SLIP: 3, OTHER_SLIP: Rational(3)}),
            *(Exercise([Text(f"P = {p}.")], half, ASKED) for p in ("1/2", "0.5", "50%")),
            Exercise(ASKED, 1023, ASKED, {SLIP: 1024}),
        ]
    )
    exercise, flaws = template()(lambda dice: next(proposals)).search(0)
    assert (fraction(exercise.answer), len(flaws)) == ("1023", 11)


def test_a_hopeless_template_is_refused_with_the_cause():
    with pytest.raises(Refusal, match="answer and slip are too close"):
        template()(lambda dice: Exercise(ASKED, 1, ASKED, {SLIP: 1})).draw(0)


def test_yes_and_no_are_balanced_however_the_template_leans():
    def mostly_yes(dice):
        return Exercise(ASKED, dice.random() < 0.9, ASKED, {SLIP: True, OTHER_SLIP: True}, YES_NO)

    drawn = [template()(mostly_yes).draw(seed) for seed in range(400)]
    assert 170 < Counter(exercise.answer for exercise in drawn)[True] < 230
    assert all(e.wrong == ({} if e.answer else {SLIP: True}) for e in drawn)


@pytest.mark.parametrize(
    ("propose", "problem"),
    [
        (lambda dice: numeric(dice, answer=dice.choice([1, 2])), "the answer is"),
        (lambda dice: numeric(dice, statement=ASKED), "only 1 different"),
        (lambda dice: numeric(dice, wrong={}), "no variant has a known mistake"),
        (lambda dice: numeric(dice, working=[]), "needs a statement and a working"),
        (lambda dice: numeric(dice, working=[Text("{total}")]), "unfilled field"),
        (lambda dice: numeric(dice, working=[Text("fine", "false_alarm")]), "false_alarm"),
        (lambda dice: numeric(dice, working=[Table("ab", ["a"])]), "unequal length"),
        (lambda dice: numeric(dice) if dice.random() < 0.01 else None, "draws to find"),
        (lambda dice: 1 / 0, "ZeroDivisionError"),
    ],
)
def test_stress_finds(propose, problem):
    assert stress(template()(numeric), 100).problems == []
    [found] = stress(template()(propose), 100).problems
    assert problem in str(found)


@pytest.mark.parametrize(
    ("typed", "verdict"),
    [(typed, "exact") for typed in ("Oui", "o", "a)")]
    + [(typed, "wrong") for typed in ("n", "b")]
    + [(typed, "unreadable") for typed in ("", "c", "peut-être")],
)
def test_a_choice_is_typed_by_name_or_by_letter(typed, verdict):
    with speaking("fr"):
        assert judge(Exercise(ASKED, True, ASKED, options=YES_NO), typed).verdict == verdict


def test_options_named_like_letters_get_no_letters():
    exercise = Exercise(ASKED, "B", ASKED, options={name: Text(name) for name in "BC"})
    assert [judge(exercise, t).verdict for t in "abc"] == ["unreadable", "exact", "wrong"]


def test_numbers_are_written_exactly():
    assert exact_decimal(Rational(-7, 20)) == Text("−0.35", "−0,35")
    assert exact_decimal(Rational(1, 3))["fr"] == "1/3"
    assert percent(Rational(1, 8)) == Text("12.5%", "12,5\N{NARROW NO-BREAK SPACE}%")


@pytest.mark.parametrize("page", ["exercises.md", "exercises.fr.md"])
def test_the_manuals_example_is_sound(course, page):
    manual = (course.root / "docs/manual" / page).read_text("utf-8")
    exec(re.search(r"```python\n(.*?)```", manual, re.DOTALL)[1], names := {})
    assert stress(list(names.values())[-1], 100).problems == []
