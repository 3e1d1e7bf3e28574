"""The joint table, odds, sequential update and decisions, as students and readers meet them."""

import re
from statistics import fmean, pstdev

import mpmath
import pytest

from bayeskata import weather
from bayeskata.handout.execute import execute
from bayeskata.handout.notebooks import to_markdown
from bayeskata.language import speaking
from bayeskata.runner.session import in_session
from bayeskata.runner.student import LocalStudent

FIGURES = {
    "joint_table": "0.320 0.105 0.025 0.080 0.245 0.225 9/20 32/45 7/30 1/18 200",
    "odds_form": "8/3 8/7 64/21 13/60 48/13 2/3 32/13 32/45",
    "sequential_update": "2/5 32/45 896/985 8512/8601 448/1249",
    "decisions": "2/7 5/14 9/14 0.322 47/10 271/45",
}
# Each is appended to the solution, and replaces some of its steps.
OTHER_WAYS = {
    "joint_table": """
from collections import Counter
from fractions import Fraction

def table_from_counts(counts):
    if not any(counts.values()):
        raise ValueError
    return {c: Fraction(counts[c], sum(counts.values())) for c in sorted(counts)}

def marginal(table, axis):
    totals = Counter()
    for cell in table:
        totals[cell[axis]] += table[cell]
    return totals

def are_independent(t):
    return all(t[a, b] * t[c, d] == t[a, d] * t[c, b] for a, b in t for c, d in t)
""",
    "odds_form": """
from sympy import Dummy, solve

def update_by_ratio(p, ratio):
    return p * ratio / (p * ratio + 1 - p)

def distribution_from_odds(duels):
    p = {h: Dummy() for pair in duels for h in pair}
    laws = [p[a] - odds * p[b] for (a, b), odds in duels.items()]
    found = solve([*laws, sum(p.values()) - 1], list(p.values()))
    if len(found) < len(p):
        raise ValueError
    return {h: found[p[h]] for h in p}
""",
    "sequential_update": """
def belief_history(prior, likelihoods):
    return tuple(
        normalise({h: prior[h] * prod(row[h] for row in likelihoods[:n]) for h in prior})
        for n in range(len(likelihoods) + 1)
    )

def chance_to_convince(prior, positive, h, target, tries):
    waiting, total = [prior], 0
    for _ in range(tries + 1):
        done = [w for w in waiting if w[h] >= target * sum(w.values())]
        total += sum(sum(w.values()) for w in done)
        results = positive, likelihood_of_absence(positive)
        waiting = [{k: w[k] * r[k] for k in w} for w in waiting if w not in done for r in results]
    return total
""",
    "decisions": """
def ml_choice(likelihood):
    return max((p, h) for h, p in likelihood.items())[1]

def map_choice(prior, likelihood):
    return ml_choice({h: prior[h] * likelihood[h] for h in prior})

def cheapest_action(belief, costs):
    return ml_choice({action: -expectation(belief, row) for action, row in costs.items()})

def cost_after_reading(belief, costs, sensor):
    joints = [{h: belief[h] * row[h] for h in belief} for row in sensor.values()]
    return sum(min(expectation(joint, row) for row in costs.values()) for joint in joints)
""",
}
# A step, a passage of the solution, what a student wrote instead, and the mistake to name.
SLIPS = {
    "joint_table": [
        ("marginal", "totals.get(cell[axis], 0) + p", "p", "last-cell-wins"),
        ("conditional", "p / total for", "p for", "joint-for-conditional"),
        ("are_independent", "return all(p", "return any(p", "one-cell-suffices"),
        (
            "ask_table",
            "/ total for cell in kept",
            "/ total for cell in table",
            "marginal-over-marginal",
        ),
    ],
    "odds_form": [
        ("posterior_odds", "prior[h] / prior[rival]", "to_odds(prior[h])", "rivals-mixed"),
        ("ratio_against_rest", "rest[other] *", "prior[other] *", "rest-not-normalised"),
        ("update_by_ratio", "to_odds(probability) *", "probability *", "probability-as-prior-odds"),
    ],
    "sequential_update": [
        ("belief_history", "beliefs[-1].items()", "prior.items()", "prior-reused"),
        ("after_findings", "in findings\n", "in set(findings)\n", "duplicates-dropped"),
        ("chance_of_next", "belief[h] * coming", "prior[h] * coming", "marginal-independence"),
    ],
    "decisions": [
        ("bayes_error", "1 - sum(max(", "sum(min(", "min-for-many-classes"),
        ("best_plan_cost", "price + later", "later", "price-forgotten"),
        (
            "best_plan_cost",
            "min(_cost_now(belief, costs), price + later)",
            "price + later",
            "always-tests",
        ),
    ],
}


@pytest.mark.parametrize("name", FIGURES)
def test_the_lesson_shows_every_figure(course, name):
    notebooks = execute(course.lesson(course.kata(name)), course, ("en", "fr"))
    for lang, mark in ("en", "."), ("fr", ","):
        with speaking(lang):
            page = re.sub(r"\\frac\{(\d+)\}\{(\d+)\}", r"\1/\2", to_markdown(notebooks[lang]))
        shown = re.findall(r"\d+(?:[/.,]\d+)?", re.sub(r"<[^>]*>", " ", page))
        assert set(FIGURES[name].replace(".", mark).split()) <= set(shown), lang


def test_the_bayes_error_of_humidity_is_the_area_under_the_lower_curve():
    groups = [weather.column("humidity_percent", play=play) for play in ("yes", "no")]
    bells = [(len(days) / 14, fmean(days), pstdev(days)) for days in groups]
    area = mpmath.fp.quad(
        lambda x: min(prior * mpmath.fp.npdf(x, *bell) for prior, *bell in bells), range(0, 201, 10)
    )
    assert round(area, 3) == 0.322


@pytest.mark.parametrize("name", FIGURES)
def test_other_ways_pass_and_slips_are_named_on_any_seed(course, name):
    kata = course.kata(name)
    solution = course.solution(kata).read_text("utf-8")

    def work(judge):
        def results(source, **options):
            return list(judge.run(kata, LocalStudent(kata.file, source=source.encode()), **options))

        for seed in (1, 2):
            passed = results(solution + OTHER_WAYS[name], seed=seed)
            assert [(s.name, s.status) for s in passed] == [(s.name, "passed") for s in kata.steps]
            for step, right, wrong, mistake in SLIPS[name]:
                (result,) = results(solution.replace(right, wrong), seed=seed, steps=[step])
                assert result.mistake == mistake
        return "finished"

    assert in_session([kata], work) == "finished"
