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
    Checkpoint,
    Derivation,
    Dice,
    Exercise,
    NetworkCase,
    Problem,
    Table,
    Template,
    exact_decimal,
    percent,
    slip,
    template,
    templates,
)
from bayeskata.exercises.judge import judge
from bayeskata.exercises.spelling import written
from bayeskata.exercises.stress import stress
from bayeskata.inference import cheikh, fatou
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
def test_every_kata_has_three_templates_for_a_seed_to_pick_and_all_are_sound(kata):
    assert sum(not each.by_name for each in templates(kata)) == 3
    assert [str(p) for t in templates(kata) for p in stress(t, 25).problems] == []


@KATAS
def test_every_answer_and_every_mistake_is_recognised_as_it_is_shown(kata):
    for each in templates(kata):
        for seed, lang in enumerate(LANGUAGES * 2):
            with speaking(lang):
                for part in each.draw(seed).parts:
                    check_part(part)


def check_part(part):
    assert judge(part, written(part, part.answer)).verdict == "exact"
    whole, stepwise = view.working(part), [b for step in view.steps(part) for b in step.blocks]
    assert text.write(stepwise).split() == text.write(whole).split()
    assert html.write([*view.asked("a", part), *whole])
    for mistake, value in part.wrong.items():
        judgement = judge(part, written(part, value))
        assert (judgement.verdict, judgement.mistake) == ("wrong", mistake.name)
        assert mistake.message.en and mistake.message.fr


@KATAS
def test_each_plain_exercise_with_a_number_to_find_has_one_on_the_way(kata):
    parts = (each.draw(0).parts[0] for each in templates(kata) if not each.by_name)
    for part in (part for part in parts if part.kind == "number"):
        assert any(isinstance(block, Checkpoint) for block in part.working)


def test_dice_roll_the_same_on_every_python():
    dice, cards = Dice("a seed"), list(range(5))
    dice.shuffle(cards)
    rolls = [cards, dice.choice("abcdef"), dice.randint(1, 100), dice.sample(range(50), 3)]
    assert rolls == [[1, 0, 4, 2, 3], "f", 68, [0, 12, 6]]


def test_no_variant_depends_on_the_order_of_a_set():
    command = [sys.executable, "-m", "bayeskata", "practice", "--print", "2"]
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
    problem, flaws = template()(lambda dice: next(proposals)).search(0)
    assert (fraction(problem.parts[0].answer), len(flaws)) == ("1023", 11)


def test_a_hopeless_template_is_refused_with_the_cause():
    with pytest.raises(Refusal, match="answer and slip are too close"):
        template()(lambda dice: Exercise(ASKED, 1, ASKED, {SLIP: 1})).draw(0)


def test_yes_and_no_are_balanced_however_the_template_leans():
    def mostly_yes(dice):
        return Exercise(ASKED, dice.random() < 0.9, ASKED, {SLIP: True, OTHER_SLIP: True}, YES_NO)

    drawn = [template()(mostly_yes).draw(seed).parts[0] for seed in range(400)]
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
    exec("".join(re.findall(r"```python\n(.*?)```", manual, re.DOTALL)), names := {})
    found = [value for value in names.values() if isinstance(value, Template)]
    assert [stress(each, 40).problems for each in found] == [[], []]


@pytest.mark.parametrize("answer", [True, False])
def test_a_question_whose_answer_never_changes_is_asked_all_the_same(answer):
    fixed = template()(lambda dice: Exercise(f"{dice.random()}?", answer, ASKED, options=YES_NO))
    assert {fixed.draw(seed).parts[0].answer for seed in range(20)} == {answer}
    assert max(len(fixed.search(seed)[1]) for seed in range(20)) == 50
    shown = template()(lambda dice: Exercise("Is it 1/2 or 1/3?", Rational(1, 2), ASKED))
    assert shown.draw(0).parts[0].answer == Rational(1, 2)


def test_a_derivation_explains_a_query_and_refuses_what_it_cannot():
    posterior = fatou().query("Disease", {"Chills": "yes"})
    assert "40/71" in text.write(view.blocks([Derivation(posterior)]))
    for result in (dict(posterior), posterior["flu"]):
        with pytest.raises(Refusal, match="Derivation"):
            Derivation(result)


@pytest.mark.parametrize(
    ("follows", "cause"), [(lambda a: a + 1, "gives 2 from"), (lambda b: b, "an earlier part")]
)
def test_a_part_must_follow_from_earlier_ones(follows, cause):
    parts = [Exercise(ASKED, 1, ASKED), Exercise(ASKED, 3, ASKED, follows=follows)]
    with pytest.raises(Refusal, match=cause):
        template()(lambda dice: Problem([], parts)).draw(0)


@pytest.mark.parametrize(
    ("typed", "verdict"),
    [(t, "exact") for t in ("Été, Wifi", "{wifi ; ete}", "w é", "Été et Wifi")]
    + [(t, "wrong") for t in ("none", "∅", "{}", "Wifi", "Sleep time, Wifi")]
    + [(t, "unreadable") for t in ("Rain", "s", "Wifi, ?")],
)
def test_a_set_is_typed_by_names_in_any_order(typed, verdict):
    options = {name: name for name in ("Été", "Wifi", "Sleep time", "Sales")}
    assert judge(Exercise(ASKED, {"Été", "Wifi"}, ASKED, options=options), typed).verdict == verdict


@pytest.mark.parametrize(
    ("typed", "verdict"),
    [(t, "exact") for t in ("1/3;2/3", "1 / 3, 2/3", "(1/3 2/3)", "dry = 2/3 ; wet = 1/3")]
    + [("0,33 ; 2/3", "rounded"), ("0.3; 0.67", "coarse"), ("2/3; 1/3", "wrong")]
    + [(t, "unreadable") for t in ("1/3", "1/3; 2/3; 0", "wet=1/3; wet=2/3", "1/3; x")],
)
def test_a_distribution_is_typed_in_order_or_by_names(typed, verdict):
    exercise = Exercise(ASKED, {"wet": Rational(1, 3), "dry": Rational(2, 3)}, ASKED)
    assert judge(exercise, typed).verdict == verdict


def test_a_network_case_gives_the_engines_answers_with_their_working():
    case, seen = NetworkCase("cheikh"), {"Complaint": "yes"}
    parts = {
        "7/20": case.probability({"Jam": "yes"}),
        "21/100": case.probability({"Rain": "yes", "Jam": "yes"}),
        "1586/7841": case.probability({"Puncture": "yes"}, seen),
        "3/5 ; 2/5": case.posterior("Rain", {"Jam": "yes"}),
        "Rain, Puncture, Late": case.blanket("Jam"),
        "no": case.separated("Jam", "Puncture", "Complaint"),
        "10": case.parameters(),
    }
    for answer, part in parts.items():
        assert written(part, part.answer) == answer
        assert judge(part, answer).verdict == "exact"
    assert "7841/40000" in text.write(view.working(parts["1586/7841"]))
    varied = [NetworkCase(cheikh(), Dice(seed)).network for seed in range(20)]
    assert len({network.probability(seen) for network in varied}) > 15
